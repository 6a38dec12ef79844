import tracemalloc

import numpy as np
import pytest

from lexsem.multiview import encode
from lexsem.topics.sampler import TopicChain, gather_repeats
from lexsem.vocabulary import Vocabulary


def _corpus(documents):
    return encode(documents, [Vocabulary.from_documents(s) for s in zip(*documents, strict=True)])


@pytest.mark.parametrize(
    ("documents", "n_topics"),
    [
        ([(["a", "a", "b"], ["x"]), (["c"], ["x"])], 2),
        ([(["a", "a"], []), (["a"], ["x"]), ([], [])], 3),
        ([(["a", "a", "a", "b"], []), (["a"], ["x"])], 2),  # a run shares one sum
        ([(["a"], ["x"])], 11),  # more topics than one block of the search
    ],
)
def test_samples_follow_the_enumerated_posterior(
    documents, n_topics, enumerate_joint, distance_from
):
    chain = TopicChain(_corpus(documents), n_topics, 0.4, 0.3, np.random.default_rng(0))
    posterior = enumerate_joint(documents, n_topics, 0.4, 0.3)
    assert distance_from(posterior, chain, chain.sweep, n_topics) < 0.025


def test_the_search_of_all_topics_crosses_their_groups():
    """Two lone tokens share a topic with a known probability, and each topic is as likely."""
    n_topics, alpha = 70, 0.02
    chain = TopicChain(_corpus([(["a"], ["x"])]), n_topics, alpha, 0.3, np.random.default_rng(0))
    samples = np.array([(chain.sweep(), chain.assignments.copy())[1] for _ in range(60_000)])
    together = np.mean(samples[:, 0] == samples[:, 1])
    assert together == pytest.approx((1 + alpha) / (1 + n_topics * alpha), abs=0.01)
    assert np.bincount(samples[:, 0]) / len(samples) == pytest.approx(1 / n_topics, rel=0.25)


def test_gathering_repeats_keeps_each_bag():
    corpus = _corpus([(["a", "b", "a"], ["x"]), (["b", "a"], ["y", "x", "y", "y"])])
    assert gather_repeats(corpus).words.tolist() == [0, 0, 1, 1, 0, 1, 0, 0, 0, 1]


def test_memory_follows_the_tokens_and_not_the_topics():
    rng = np.random.default_rng(0)
    corpus = _corpus([tuple(rng.integers(5000, size=(2, 50)).astype(str)) for _ in range(1000)])

    def peak(n_topics):
        tracemalloc.start()
        TopicChain(corpus, n_topics, 0.1, 0.01, rng).sweep()
        size = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return size

    peak(2)  # compile
    assert peak(10_000) < 1.5 * peak(100)


def test_that_check_notices_a_wrong_prior(enumerate_joint, distance_from):
    documents = [(["a", "a", "b"], ["x"]), (["c"], ["x"])]
    chain = TopicChain(_corpus(documents), 2, 0.4, 0.5, np.random.default_rng(0))
    assert distance_from(enumerate_joint(documents, 2, 0.4, 0.3), chain, chain.sweep, 2) > 0.04


def test_sparse_bookkeeping_equals_a_recount(planted_pairs):
    corpus = gather_repeats(_corpus(list(zip(*planted_pairs, strict=True))))
    chain = TopicChain(corpus, 40, 0.5, 0.5, np.random.default_rng(0))
    for _ in range(10):
        chain.sweep()
    for word, recount in enumerate(chain.word_topic_counts().toarray()):
        slots = chain._slots[chain._first_slot[word] :][: chain._n_used[word]]
        assert sorted(slots.tolist()) == [[k, recount[k]] for k in np.flatnonzero(recount)]
