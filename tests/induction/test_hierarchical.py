import itertools

import numpy as np
import pytest
from sklearn.metrics import homogeneity_score

from lexsem.induction import HierarchicalSenseModel
from lexsem.induction.hierarchical import draw_weights
from lexsem.induction.sampler import SenseChain
from lexsem.multiview import encode, log_joint
from lexsem.vocabulary import Vocabulary


def test_the_sampler_visits_the_posterior_with_the_weights_integrated_out(distance_from):
    corpus = encode([(["a", "a"], ["x"]), (["b"], ["y"])], [Vocabulary("ab"), Vocabulary("xy")])
    alpha, gamma, beta = 3.0, 2.0, 0.5  # with two senses, τ is then uniform on (0, 1)
    weights = (np.arange(60) + 0.5) / 60
    posterior = [
        sum(np.exp(log_joint(corpus, z, 2, alpha * np.array([t, 1 - t]), beta)) for t in weights)
        for z in map(np.array, itertools.product(range(2), repeat=5))
    ]
    chain = SenseChain(corpus, 2, alpha / 2, beta, False, np.random.default_rng(0))
    assert distance_from(np.array(posterior), chain, lambda: chain.run(1), 2, 20_000) > 0.1

    def advance():
        chain.run(1)
        draw_weights(chain, alpha, gamma)

    assert distance_from(np.array(posterior), chain, advance, 2, 40_000) < 0.025


def test_unused_senses_are_dropped_and_new_items_use_the_learned_weights(planted_senses):
    items, labels = planted_senses
    model = HierarchicalSenseModel(n_sweeps=1000).fit(items)
    assert 3 <= len(model.shares_) <= 5 and homogeneity_score(labels, model.labels_) > 0.95
    assert model.prior_[0] > model.prior_[-1] and model.prior_.sum() <= model.alpha
    assert model.theta_.sum(axis=1) == pytest.approx(1)
    assert (model.predict(items[:30]) == model.labels_[:30]).mean() > 0.9
