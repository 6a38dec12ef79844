import numpy as np
import pandas as pd
import pytest
from nltk.translate import AlignedSent, IBMModel1

from lexsem.multiview import encode
from lexsem.topics import BilingualLDA, count_cosine_lexicon, links, model_one_lexicon
from lexsem.topics.counts import pair_counts
from lexsem.topics.lexicon import BilingualLexicon
from lexsem.topics.links import Entries, estimate_tension, link_entries
from lexsem.vocabulary import Vocabulary

ALIKE = [np.arange(9)] * 2


def _fit(source, target):
    return BilingualLDA(n_topics=2, n_chains=1, min_count=1).fit(source, target)


@pytest.fixture(scope="module")
def corpus():
    rng = np.random.default_rng(0)
    bags = [[rng.integers(9, size=rng.integers(7)).astype(str) for _ in "st"] for _ in range(40)]
    return encode(bags, [Vocabulary(map(str, range(9)))] * 2)


@pytest.mark.parametrize("short", [0, 120])
def test_links_equal_the_dense_formula(corpus, short, monkeypatch):
    """With `short` at 0 every pair is a bag of words; otherwise each token has its own entry."""
    monkeypatch.setattr(links, "SHORT", short)
    a, b = (pair_counts(corpus, side).toarray() for side in (0, 1))
    roots = (a, b) if short else (np.sqrt(a), np.sqrt(b))
    found = roots[0] @ roots[1].T
    for _ in range(links.ROUNDS):
        weights = (found + np.eye(9)) / np.sqrt(np.outer(a.sum(axis=1), b.sum(axis=1)))
        claims = roots[0][:, None, :] * weights[:, :, None]  # source word, target word, pair
        shares = claims / np.maximum(claims.sum(axis=0), 1e-300)
        found = (roots[1] * shares).sum(axis=2)
    ours, theirs = (Entries.of(corpus, side) for side in (0, 1))
    linked, table = link_entries(ours, theirs, ALIKE, 0).tocoo(), np.zeros(shares.shape)
    places = ours.words[linked.col], theirs.words[linked.row], theirs.pairs[linked.row]
    np.add.at(table, places, linked.data)
    kept = shares / (np.maximum(a, 1)[:, None] if short else 1) > 0.02
    np.testing.assert_allclose(table, b * shares * kept, rtol=1e-5)


def test_no_word_has_more_links_than_tokens(corpus):
    linked = BilingualLexicon.learn(corpus, 0, ALIKE, 2.0, np.ones(9, bool)).links.sum(axis=1)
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


def _translations(shuffle):
    """Word sN translates to tN, in place unless the target side is shuffled."""
    rng = np.random.default_rng(0)
    rows = [rng.choice(40, 12, replace=False) for _ in range(150)]
    order = rng.permutation if shuffle else list
    return [[f"s{n}" for n in row] for row in rows], [[f"t{n}" for n in order(row)] for row in rows]


@pytest.mark.parametrize(("shuffle", "least", "most"), [(False, 10, 20), (True, 0, 0.3)])
def test_word_order_counts_only_where_the_pairs_follow_it(shuffle, least, most):
    sides = _translations(shuffle)
    corpus = encode(list(zip(*sides, strict=True)), list(map(Vocabulary.from_documents, sides)))
    assert least <= estimate_tension(corpus, [np.arange(40), -1 - np.arange(40)]) <= most


@pytest.mark.parametrize(
    ("shuffle", "spanish", "english"),
    [
        (False, ["uno", "dos"], ["one", "two"]),
        (True, ["teléfono", "música"], ["music", "telephone"]),
    ],
)
def test_order_or_spelling_parts_two_words_that_always_come_together(shuffle, spanish, english):
    source, target = _translations(shuffle)
    found = _fit([*source, *[spanish] * 3], [*target, *[english] * 3]).translate(spanish, top=2)
    assert found.translation[::2].tolist() == english[:: -1 if shuffle else 1]
    assert (found.score[::2].to_numpy() > 2 * found.score[1::2].to_numpy()).all()


def test_model_one_equals_nltks():
    source, target = (side[:20] for side in _translations(shuffle=True))
    reference = IBMModel1(list(map(AlignedSent, target, source)), 5).translation_table
    ours = model_one_lexicon(source, target, source[0], top=3)
    expected = [reference[t][w] for w, t in zip(ours.word, ours.translation, strict=True)]
    assert ours.score.tolist() == pytest.approx(expected, rel=1e-6)


def test_function_words_and_phrases_get_translations_but_no_topics():
    source = [["el", "medio", "ambiente"], ["el", "gato"], ["un", "gato"], ["un", "medio"]] * 5
    target = [["the", "environment"], ["the", "cat"], ["a", "cat"], ["a", "means"]] * 5
    more = {"function_words": [{"el"}, {"the"}], "phrases": [{("medio", "ambiente"): "m. a."}, {}]}
    model = BilingualLDA(n_topics=2, n_chains=1).fit(source, target, **more)
    words = ["el", "m. a.", "medio"]
    assert model.translate(words, top=1).translation.tolist() == ["the", "environment", "means"]
    assert model.word_counts(words).tolist() == [10, 5, 10]
    assert model.source_.counts[model.source_vocabulary_.encode(words)].sum(axis=1).tolist() == [
        0,
        0,
        10,
    ]


def test_a_short_list_of_translations_is_the_top_of_a_long_one(planted_pairs):
    model = BilingualLDA(n_topics=4, n_chains=1, n_sweeps=20).fit(*planted_pairs)
    words = model.source_vocabulary_.words
    whole = model.translate(words, top=20).query("rank <= 2").reset_index(drop=True)
    pd.testing.assert_frame_equal(model.translate(words, top=2), whole)
