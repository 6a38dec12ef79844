import itertools

import numpy as np

from lexsem.multiview import encode, estimate_phi, log_joint
from lexsem.vocabulary import Vocabulary


def test_encoding_keeps_empty_documents_in_place_and_views_apart():
    documents = [(["a", "?"], ["a"]), ([], []), (["b"], ["c", "a"])]
    corpus = encode(documents, [Vocabulary("ab"), Vocabulary("ca")])
    assert corpus.bounds.tolist() == [[0, 1, 2], [2, 2, 2], [2, 3, 5]]
    assert corpus.stacked_words().tolist() == [0, 3, 1, 2, 3]
    assert np.array_equal(corpus.locate_tokens(), [[0, 0, 2, 2, 2], [0, 1, 0, 1, 1]])


def test_log_joint_equals_the_chain_rule(enumerate_joint):
    documents = [(["a", "a"], ["x"]), (["b"], ["y", "z"])]
    corpus = encode(documents, [Vocabulary("ab"), Vocabulary("xyz")])
    states = itertools.product(range(3), repeat=6)
    ours = [log_joint(corpus, np.array(z), 3, 0.3, 0.1) for z in states]
    np.testing.assert_allclose(np.exp(ours), enumerate_joint(documents, 3, 0.3, 0.1))


def test_phi_is_the_smoothed_share_within_each_topic():
    np.testing.assert_allclose(
        estimate_phi(np.array([[3, 0], [0, 0]]), 0.5), [[3.5 / 4, 0.5], [0.5 / 4, 0.5]]
    )


def test_taking_documents_equals_encoding_them_alone():
    documents = [(["a", "b"], ["x"]), ([], []), (["b"], ["x", "x"])]
    vocabularies = [Vocabulary("ab"), Vocabulary("x")]
    taken = encode(documents, vocabularies).take(np.array([2, 1, 0]))
    for ours, expected in zip(taken, encode(documents[::-1], vocabularies), strict=True):
        assert ours.tolist() == expected.tolist()
