import itertools

import numpy as np
import pytest

from lexsem.induction.sampler import SenseChain, estimate_theta
from lexsem.multiview import encode
from lexsem.vocabulary import Vocabulary

# Unequal layers, a one-token layer and an empty one
ITEMS = [(["a", "a", "b"], ["x"], []), (["b"], [], ["p"])]
VOCABULARIES = [Vocabulary("ab"), Vocabulary("x"), Vocabulary("p")]
ALPHA, BETA = 0.4, 0.3


def _chain(uniform, items=ITEMS, frozen=None):
    rng = np.random.default_rng(0)
    return SenseChain(encode(items, VOCABULARIES), 2, ALPHA, BETA, uniform, rng, frozen)


def _stationary_under_uniform_weights():
    """Uniform weights have no posterior, so solve for the fixed point of the paper's update."""
    tokens = [(i, j, f) for i, item in enumerate(ITEMS) for j, bag in enumerate(item) for f in bag]
    states = list(itertools.product(range(2), repeat=len(tokens)))

    def weight(at, state, sense):
        item, layer, feature = tokens[at]
        rest = [(*tokens[k], s) for k, s in enumerate(state) if k != at]
        in_layer = [f for _, j, f, s in rest if (j, s) == (layer, sense)]
        phi = (in_layer.count(feature) + BETA) / (len(in_layer) + len(VOCABULARIES[layer]) * BETA)
        bags = [[s for i, j, _, s in rest if (i, j) == (item, each)] for each in range(3)]
        votes = [bag.count(sense) / len(bag) if bag else 0.5 for bag in bags]
        return phi * (sum(map(len, bags)) * np.mean(votes) + ALPHA)

    sweep = np.eye(len(states))
    for at in range(len(tokens)):
        step = np.zeros_like(sweep)
        for (row, state), sense in itertools.product(enumerate(states), range(2)):
            step[row, states.index((*state[:at], sense, *state[at + 1 :]))] = weight(
                at, state, sense
            )
        sweep = sweep @ (step / step.sum(axis=1, keepdims=True))
    return np.linalg.matrix_power(sweep, 1000)[0]


def test_size_weights_sample_the_enumerated_posterior(enumerate_joint, distance_from):
    chain = _chain(uniform=False)
    posterior = enumerate_joint(ITEMS, 2, ALPHA, BETA)
    assert distance_from(posterior, chain, lambda: chain.run(1), 2) < 0.02


def test_uniform_weights_follow_the_papers_update_and_not_the_posterior(
    enumerate_joint, distance_from
):
    chain = _chain(uniform=True)
    assert distance_from(_stationary_under_uniform_weights(), chain, lambda: chain.run(1), 2) < 0.02
    posterior = enumerate_joint(ITEMS, 2, ALPHA, BETA)
    assert distance_from(posterior, chain, lambda: chain.run(1), 2) > 0.05


def test_a_new_item_is_sampled_from_its_posterior_under_fixed_senses(distance_from):
    counts = np.array([[5, 1], [0, 3], [2, 0], [1, 1]], np.int32)
    totals = np.array([[5, 4], [2, 0], [1, 1]], np.int32)
    phi = (counts[:2] + BETA) / (totals[0] + 2 * BETA)
    posterior = np.outer(phi[0], phi[1]) * (ALPHA + np.eye(2))
    chain = _chain(False, [(["a", "b"], [], [])], (counts, totals))
    assert distance_from(posterior.ravel(), chain, lambda: chain.run(1), 2) < 0.01
    assert counts.tolist() == [[5, 1], [0, 3], [2, 0], [1, 1]]


def test_theta_by_hand():
    counts = np.array([[[3, 1], [0, 2], [0, 0]], [[0, 0]] * 3])
    uniform, size = estimate_theta(counts, 0.5, True), estimate_theta(counts, 0.5, False)
    assert uniform[0, 0] == pytest.approx((6 * (3 / 4 + 0 + 1 / 2) / 3 + 0.5) / 7)
    assert size[0].tolist() == uniform[1].tolist() == size[1].tolist() == [0.5, 0.5]
