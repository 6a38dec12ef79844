from dataclasses import replace

import numpy as np
import pytest

from lexsem.errors import InputError, UnknownWordWarning
from lexsem.nasari import KINDS, Nasari, Pages, TermCounts, incidence, specificity

WORD_VECTORS = {"wade": [2, 0, 0], "marsh": [1, 1, 0], "lift": [0, 0, 3], "cable": [0, 1, 1]}


@pytest.fixture(scope="module")
def vectors(keyed):
    return keyed(WORD_VECTORS, list(WORD_VECTORS.values()))


@pytest.fixture(scope="module")
def model(tiny_senses, vectors):
    return Nasari(threshold=0.1, centre=False).fit(*tiny_senses, vectors)


def test_lexical_weights_are_the_specificities_of_the_weighted_sub_corpus(tiny_senses):
    model = Nasari(threshold=0.3).fit(*tiny_senses)
    texts = tiny_senses[1].texts
    reference = dict(zip(texts.terms, texts.counts.sum(axis=0), strict=True))
    own, hypernym = {"heron": 1, "marsh": 1, "wade": 2}, ["bird", "feather", "wing", "egg"]
    counts = own | dict.fromkeys(hypernym, 0.85)
    scores = {w: specificity(25, 4 + 4 * 0.85, reference[w], f).item() for w, f in counts.items()}
    expected = {word: score for word, score in scores.items() if score >= 0.3}
    assert 0 < len(expected) < len(counts)
    assert model.vector("heron").to_dict() == pytest.approx(expected)
    assert model.vector("heron").is_monotonic_decreasing


def test_a_page_linked_twice_counts_once_at_its_larger_weight(tiny_senses):
    inventory, pages = tiny_senses
    twice = Pages(pages.texts, {"own": pages.links["own"], "related": 2 * pages.links["own"]})
    once = Nasari(threshold=0.3, weights={"own": 1}).fit(inventory, pages)
    assert Nasari(threshold=0.3).fit(inventory, twice).vector("heron").equals(once.vector("heron"))


def test_unified_vectors_pool_two_siblings_under_their_hypernym(tiny_senses):
    settings = {"threshold": 0.1, "weights": {"own": 1}}
    model = Nasari(**settings).fit(*tiny_senses)
    # crane and heron occur once each; with "bird" they have five tokens in all the pages
    assert model.vector("crane.bird", "unified").to_dict() == {
        "bird": pytest.approx(specificity(25, 5, 5, 2).item())
    }
    assert model.vector("heron", "unified").empty
    strict = Nasari(**settings, require_own_lemma=True).fit(*tiny_senses)
    assert strict.vector("crane.bird", "unified").empty


@pytest.mark.parametrize("centre", [False, True])
def test_embedded_vectors_are_harmonic_means_that_skip_unknown_words(tiny_senses, vectors, centre):
    model = Nasari(threshold=0.1, centre=centre).fit(*tiny_senses, vectors)
    table = {word: np.array(vector, float) for word, vector in WORD_VECTORS.items()}
    if centre:
        unit = {word: vector / np.linalg.norm(vector) for word, vector in table.items()}
        mean = (3 * unit["wade"] + 2 * unit["marsh"] + 3 * unit["lift"] + 2 * unit["cable"]) / 10
        table = {word: (v - mean) / np.linalg.norm(v - mean) for word, v in unit.items()}
    ranks = {w: r for r, w in enumerate(model.vector("heron").index, 1) if w in table}
    assert max(ranks.values()) > len(ranks)
    expected = sum(table[w] / r for w, r in ranks.items()) / sum(1 / r for r in ranks.values())
    np.testing.assert_allclose(model.embedded_[4], expected, atol=1e-6)


@pytest.mark.parametrize("kind", ["lexical", "combined", "embedded"])
def test_maxsim_names_the_senses_that_it_chose(model, kind):
    table = model.similarity([("Crane", "Wading bird"), ("crane", "winch")], kind=kind)
    assert table.sense1.tolist() == ["crane.bird", "crane.machine"]
    assert table.score[0] == model.compare(["crane.bird"], ["heron"], kind).iloc[0, 0]


def test_combined_is_the_mean_for_each_pair_of_senses(model):
    pair = ["crane.bird"], ["bird"]
    lexical, unified, combined = (model.compare(*pair, kind).iloc[0, 0] for kind in KINDS[:3])
    assert lexical != unified and combined == pytest.approx((lexical + unified) / 2)


def test_a_shared_sense_scores_one_across_languages(model):
    row = model.similarity([("GRU\u0301A", "crane")], ("es", "en")).iloc[0]
    assert (row.score, row.sense1, row.sense2) == (1, "crane.machine", "crane.machine")


@pytest.mark.parametrize("kind", KINDS)
def test_a_word_without_vectors_keeps_an_empty_row(model, kind):
    with pytest.warns(UnknownWordWarning, match="xyzzy.*void"):
        table = model.similarity(
            [("xyzzy", "crane"), ("crane", "crane"), ("crane", "void")], kind=kind
        )
    assert table.score.isna().tolist() == table.sense1.isna().tolist() == [True, False, True]


def test_nearest_leaves_out_the_sense_itself_and_the_unrelated(model):
    assert set(model.nearest("heron", kind="lexical").sense) == {"bird", "crane.bird"}
    assert model.nearest("void").empty


def test_mistakes_are_explained(model, tiny_senses):
    inventory, pages = tiny_senses
    for message, mistake in {
        "must be a pair": lambda: model.similarity(("ox", "ax")),
        "'en', 'es'": lambda: model.similarity([("a", "b")], ("de", "en")),
        "two language codes": lambda: model.similarity([("a", "b")], "es"),
        "no sense 'crane'": lambda: model.nearest("crane"),
        "with word vectors": lambda: Nasari().fit(*tiny_senses).nearest("bird", kind="embedded"),
        "weight in": lambda: Nasari(weights={"own": 2}).fit(*tiny_senses),
        "7 senses and 1 pages": lambda: Nasari().fit(inventory, Pages([["a"]], pages.links)),
        "list of words": lambda: Pages(["a page"], pages.links),
        "Hyperlinks need": lambda: Pages(pages.texts, pages.links, incidence([[0]], 1)),
        "weighting must be": lambda: Nasari(weighting="idf").fit(*tiny_senses),
        "one entry for each": lambda: replace(inventory, glosses=[]),
        "sense number 9": lambda: replace(inventory, lexicons={"en": {"a": [9]}}),
    }.items():
        with pytest.raises(InputError, match=message):
            mistake()


def test_lexicon_entries_match_however_they_were_typed(tiny_senses):
    inventory = replace(tiny_senses[0], lexicons={"en": {"Wading Bird": [4], "wading_bird": [3]}})
    assert inventory.senses("wading bird") == [4, 3]


def test_tf_idf_keeps_every_term_and_cosine_uses_the_weights(tiny_senses):
    model = Nasari(weighting="tf-idf", measure="cosine", weights={"own": 1}).fit(*tiny_senses)
    heron, crane = model.vector("heron"), model.vector("crane.bird")
    idf = np.log(7 / 2)
    assert heron.to_dict() == pytest.approx({"wade": 2 * idf, "heron": idf, "marsh": idf})
    cosine = (heron * crane).sum() / np.linalg.norm(heron) / np.linalg.norm(crane)
    assert model.compare(["heron"], ["crane.bird"], "lexical").iloc[0, 0] == pytest.approx(cosine)


def test_blocks_of_any_size_give_the_same_vectors(model, tiny_senses, vectors, monkeypatch):
    monkeypatch.setattr("lexsem.nasari.subcorpora._BLOCK_ENTRIES", 600)
    blocked = Nasari(**model.get_params()).fit(*tiny_senses, vectors)
    assert (blocked.lexical_.weights != model.lexical_.weights).nnz == 0
    assert (blocked.unified_.weights != model.unified_.weights).nnz == 0


def test_maxsim_is_the_same_across_batches(model, monkeypatch):
    pairs = [("crane", "heron"), ("winch", "crane"), ("crane", "crane")] * 3
    whole = model.similarity(pairs)
    monkeypatch.setattr("lexsem.nasari.base._WORD_PAIRS", 2)
    monkeypatch.setattr("lexsem.nasari.base._SENSE_PAIRS", 3)
    assert model.similarity(pairs).equals(whole) and model.similarity([]).empty


def test_a_new_text_joins_the_reference_corpus_for_its_own_specificity(model):
    texts = model.vectorise([["wade"] * 9 + ["unheard"], []])  # the pages have "wade" three times
    _, [weight] = texts.lexical.entries(0)
    assert weight == pytest.approx(specificity(25 + 9, 9, 3 + 9, 9))
    for kind in ("lexical", "embedded"):
        scores = model.score_texts(texts, [[0], [1]], model.rows(["heron", "winch"]), kind)
        assert scores[0, 0] > scores[0, 1] and np.isnan(scores[1]).all()


def test_keyed_vectors_put_senses_and_words_in_one_space(model):
    keyed = model.keyed_vectors()
    assert "void" not in keyed and keyed.most_similar("wade", topn=1)[0][0] in ("heron", "bird")
    expected = model.compare(["heron"], ["crane.bird"]).iloc[0, 0]
    assert keyed.similarity("heron", "crane.bird") == pytest.approx(expected)


def test_without_a_taxonomy_the_default_score_is_not_halved(tiny_senses):
    flat = replace(tiny_senses[0], hypernyms=[[]] * 7)
    weights = TermCounts.of([{"a": 2.0, "b": 1.0}] * 7)
    for model in (
        Nasari(threshold=0.1).fit(flat, tiny_senses[1]),
        Nasari().fit_lexical(flat, weights),
    ):
        assert model.similarity([("heron", "heron")]).score[0] == 1


def test_a_second_fit_forgets_the_first(tiny_senses, vectors, keyed):
    model = Nasari(threshold=0.1, centre=False).fit(*tiny_senses, vectors)
    model.nearest("heron")
    model.fit(*tiny_senses, keyed(WORD_VECTORS, 5 * vectors.vectors))
    assert model.compare(["heron"], ["heron"]).iloc[0, 0] == 1
