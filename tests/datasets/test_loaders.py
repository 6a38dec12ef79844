from collections import Counter

import pytest
from scipy.stats import kendalltau
from wordfreq import zipf_frequency

from lexsem.datasets import omw_dictionary
from lexsem.datasets.annotation import find_occurrences
from lexsem.datasets.induction.senseval import load_senseval
from lexsem.datasets.relations.word_similarity import load_simlex_nouns, load_wordsim
from lexsem.datasets.word_vectors import load_vectors
from lexsem.errors import UnknownWordWarning


def test_simlex_nouns_share_no_pair_with_the_development_set():
    simlex, wordsim = (
        {frozenset(pair) for pair in zip(t.word1, t.word2, strict=True)}
        for t in (load_simlex_nouns(), load_wordsim())
    )
    assert len(simlex) == 666 and len(wordsim) > 300 and not simlex & wordsim
    assert {"wife", "husband"} in simlex and {"go", "come"} not in simlex
    assert not {frozenset(p) for p in [("car", "automobile"), ("rooster", "voyage")]} & wordsim


@pytest.mark.needs("en_core_web_lg")
def test_occurrences_are_found_when_inflected_and_every_text_keeps_its_row():
    with pytest.warns(UnknownWordWarning, match="No 'Line' in"):
        found = find_occurrences(["Two  LINES crossed a line.", "", "An outline."], "Line", "en")
    assert found[0].excerpt(1) == "Two [LINES] crossed" and found[1:] == [None, None]


@pytest.mark.needs("senseval", "en_core_web_lg")
def test_senseval_targets_and_tags_line_up():
    occurrences, senses = load_senseval("interest")
    assert {o.tokens[o.position].lemma for o in occurrences} == {"interest"}
    assert Counter(senses).most_common(1) == [("interest_6", 1252)] and len(senses) == 2368
    assert occurrences[0].excerpt(1) == "in [interest] rates"


@pytest.mark.needs("en_core_web_lg", "es_core_news_md")
@pytest.mark.parametrize(
    ("language", "dog", "cat"), [("en", "dog", "cat"), ("es", "perro", "gato")]
)
def test_vectors_are_distinct_lower_case_and_in_frequency_order(language, dog, cat):
    vectors = load_vectors(language, 10_000)
    words = vectors.index_to_key
    assert len(words) == len({row.tobytes() for row in vectors.vectors}) == 10_000
    assert all(word == word.lower() for word in words)
    assert kendalltau(range(10_000), [zipf_frequency(w, language) for w in words]).statistic < -0.4
    assert cat in dict(vectors.most_similar(dog))


def test_omw_dictionary_keeps_only_reachable_translations(tiny_senses):
    assert omw_dictionary(tiny_senses[0], "es", ["grúa", "x"], {"crane"}) == {"grúa": {"crane"}}
    assert omw_dictionary(tiny_senses[0], "es", ["grúa"], {"winch"}) == {}
