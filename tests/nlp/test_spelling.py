import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lexsem.nlp.spelling import Respeller, normalise, spelling_key


@pytest.mark.parametrize(
    ("language", "one", "other"),
    [
        ("es", "país", unicodedata.normalize("NFD", "PAÍS")),
        ("en", "office", "o\ufb03\u00adc\u200be\u200e"),
        ("en", "cafe", "Café"),
        ("en", "green", "\x1b[32mgreen\x1b[0m"),
        ("en", "cat's", "cat’s"),
        ("fr", "cœur", "coeur"),
        ("tr", "ılık", "ILIK"),
        ("tr", "iki", "İKİ"),
        ("fa", "کیف", "كيف"),
    ],
)
def test_two_spellings_of_one_word(language, one, other):
    assert spelling_key(one, language) == spelling_key(other, language)
    assert Respeller({"x": 0, one: 1}, language)(other) == one


@pytest.mark.parametrize(("language", "one", "other"), [("es", "año", "ano"), ("tr", "sık", "sik")])
def test_different_words_stay_apart(language, one, other):
    assert spelling_key(one, language) != spelling_key(other, language)


def test_persian_keeps_its_joiners_and_an_ampersand_is_no_escape():
    for text in ("می\u200cرود", "R&D; AT&T"):
        assert normalise(text).text == text


@given(
    st.lists(
        st.sampled_from(["a", "e\u0301", "\ufb01", "b\u00adc", "&amp;", "d’e", "猫"]), min_size=1
    )
)
def test_each_word_is_found_again_in_the_source(words):
    source = " ".join(words)
    plain, start = normalise(source), 0
    for word, tidy in zip(words, plain.text.split(" "), strict=True):
        assert source[slice(*plain.source_span(start, start + len(tidy)))] == word
        start += len(tidy) + 1
