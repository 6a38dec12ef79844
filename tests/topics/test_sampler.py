import numpy as np
import pytest

from lexsem.multiview import encode
from lexsem.topics.sampler import Chain
from lexsem.vocabulary import Vocabulary


def _corpus(documents):
    return encode(documents, [Vocabulary.from_documents(s) for s in zip(*documents, strict=True)])


@pytest.mark.parametrize(
    ("documents", "n_topics"),
    [
        ([(["a", "a", "b"], ["x"]), (["c"], ["x"])], 2),
        ([(["a", "a"], []), (["a"], ["x"]), ([], [])], 3),
        ([(["a"], ["x"])], 11),  # more topics than one block of the search
    ],
)
def test_samples_follow_the_enumerated_posterior(
    documents, n_topics, enumerate_joint, distance_from
):
    chain = Chain(_corpus(documents), n_topics, 0.4, 0.3, np.random.default_rng(0))
    posterior = enumerate_joint(documents, n_topics, 0.4, 0.3)
    assert distance_from(posterior, chain, chain.sweep, n_topics) < 0.025


def test_that_check_notices_a_wrong_prior(enumerate_joint, distance_from):
    documents = [(["a", "a", "b"], ["x"]), (["c"], ["x"])]
    chain = Chain(_corpus(documents), 2, 0.4, 0.5, np.random.default_rng(0))
    assert distance_from(enumerate_joint(documents, 2, 0.4, 0.3), chain, chain.sweep, 2) > 0.04


def test_sparse_bookkeeping_equals_a_recount(planted_pairs):
    chain = Chain(
        _corpus(list(zip(*planted_pairs, strict=True))), 40, 0.5, 0.5, np.random.default_rng(0)
    )
    for _ in range(10):
        chain.sweep()
    for word, recount in enumerate(chain.word_topic_counts().toarray()):
        slots = chain._slots[chain._first_slot[word] :][: chain._n_used[word]]
        assert sorted(slots.tolist()) == [[k, recount[k]] for k in np.flatnonzero(recount)]
