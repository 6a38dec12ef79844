"""That the comparison is fair. The timings themselves come from `lexsem reproduce`."""

import numpy as np
import pytest

from lexsem.errors import MissingDataError
from lexsem.experiments.topics import sampler_peers, sampler_speed
from lexsem.multiview import encode
from lexsem.vocabulary import Vocabulary


@pytest.fixture(scope="module")
def corpus(planted_pairs):
    return encode(
        [*zip(*planted_pairs, strict=True), ([], [])],
        list(map(Vocabulary.from_documents, planted_pairs)),
    )


def test_mallets_totals_and_likelihoods_are_not_taken_for_sweeps():
    log = "0 is not null\n1 is not null\nData loaded.\n900 500\t1400\t-1.9E7\n250 "
    assert sampler_peers.mallet_seconds(log).tolist() == [0.9, 0.5, 0.25]


def test_missing_peers_are_named_with_their_remedy(monkeypatch):
    monkeypatch.setenv("PATH", "")
    with pytest.raises(MissingDataError, match="conda-forge mallet"):
        sampler_peers.require_peers()


def test_gensims_topics_line_up_with_the_tokens(corpus, monkeypatch):
    monkeypatch.setattr(sampler_peers, "ALPHA_SUM", 0.1)
    sampler = sampler_peers.gensim_sampler(corpus, 8)
    for _ in range(10):
        sampler.sweep()
    z, pairs = sampler.assignments(), corpus.locate_tokens()[0]
    assert len(set(z)) >= 4 and np.mean((z[1:] == z[:-1])[pairs[1:] == pairs[:-1]]) > 0.6


def test_the_goal_is_the_likelihood_of_mallets_sample(corpus, monkeypatch):
    noise = np.random.default_rng(0).integers(4, size=len(corpus.words))
    monkeypatch.setattr(sampler_peers, "run_mallet", lambda *_: (np.full(50, 100.0), noise))
    samplers = {
        "lexsem": sampler_peers.lexsem_sampler,
        "stuck": lambda *_: sampler_peers.Sampler(list, lambda: np.arange(len(noise)) % 4),
    }
    monkeypatch.setattr(sampler_speed, "_SAMPLERS", samplers)
    rows = {(r.system, r.metric): r.value for r in sampler_speed.compare_samplers(corpus, 4)}
    assert rows["MALLET", "seconds a sweep"] == 100 and rows["lexsem", "sweeps"] == 50
    assert rows["lexsem", "last log-likelihood"] > rows["MALLET", "last log-likelihood"]
    assert np.isnan(rows["stuck", "seconds to the goal"])
    assert not np.isnan(rows["lexsem", "seconds to the goal"])
