import numpy as np
import pytest

from lexsem.multiview import encode
from lexsem.topics import BilingualLDA, count_cosine_lexicon
from lexsem.topics.counts import pair_counts
from lexsem.topics.lexicon import BilingualLexicon
from lexsem.topics.links import link_words
from lexsem.vocabulary import Vocabulary


def _fit(source, target):
    return BilingualLDA(n_topics=2, n_chains=1, min_count=1).fit(source, target)


@pytest.fixture(scope="module")
def corpus():
    rng = np.random.default_rng(0)
    bags = [[rng.integers(9, size=rng.integers(7)).astype(str) for _ in "st"] for _ in range(40)]
    return encode(bags, [Vocabulary(map(str, range(9)))] * 2)


def test_links_equal_the_dense_formula(corpus):
    source, target = (pair_counts(corpus, side) for side in (0, 1))
    a, b = source.toarray(), target.toarray()
    affinity = np.sqrt(a / a.sum(axis=1)[:, None]) @ np.sqrt(b / b.sum(axis=1)[:, None]).T
    claims = a[:, None, :] * affinity[:, :, None] ** 8  # source word, target word, pair
    shares = claims / np.maximum(claims.sum(axis=0), 1e-300)
    links, found = link_words(source, target), np.zeros(shares.shape)
    words, pairs = (index[links.entry] for index in source.tocoo().coords)
    found[words, links.target, pairs] = links.tokens
    np.testing.assert_allclose(found, b * shares * (shares > 0.02))


def test_no_word_has_more_links_than_tokens(corpus):
    linked = BilingualLexicon.learn(corpus, 0).links.sum(axis=1)
    tokens = pair_counts(corpus, 0).sum(axis=1)
    assert (linked <= tokens + 1e-4).all() and linked.sum() > 0.3 * tokens.sum()


def test_a_companion_loses_to_the_translation():
    """ "medio" mostly stands beside "ambiente", which accounts for "environment"."""
    pairs = [("medio ambiente", "environment")] * 7 + [("medio", "means")] * 3
    pairs += [("ambiente", "environment")]
    source, target = ([text.split() for text in side] for side in zip(*pairs, strict=True))
    assert count_cosine_lexicon(source, target, ["medio"], min_count=1).translation[0] != "means"
    assert _fit(source, target).translate("medio").translation[0] == "means"


def test_with_ample_evidence_scores_are_shares_of_a_words_uses_in_either_direction():
    model = _fit([["a"]] * 400 + [["b"]] * 400, [["x"]] * 300 + [["y"]] * 100 + [["z"]] * 400)
    assert model.translate("a", top=2).score.tolist() == pytest.approx([0.75, 0.25], abs=0.01)
    assert model.reversed().translate("y", top=1).score[0] == pytest.approx(1, abs=0.02)


def test_a_word_without_links_gets_candidates_but_no_score():
    model = _fit([["lone"], ["a"]], [[], ["x", "y"]])
    assert model.translate("lone").score.tolist() == [0, 0]
    assert not _fit([["a"], []], [[], ["x"]]).lexicon_.links.nnz


def test_neighbours_are_counted_within_a_pair_and_only_if_repeated():
    source = [["big", "a", "end"], ["big", "a"], ["end", "big", "a"], ["a", "secret"]]
    model = _fit(source, [["x"]] * 4)
    words = model.source_vocabulary_
    table = model.lexicon_.beside(words.row("a"), np.array([0])).toarray().reshape(2, -1)
    assert np.argwhere(table).tolist() == [[0, words.row("big")]] and 1.5 < table.sum() <= 3
