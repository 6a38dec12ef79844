"""Tokens for a language with no pipeline: split by a pattern, and lemmatised by simplemma."""

import runpy
from collections.abc import Mapping
from functools import cache, lru_cache
from importlib.util import find_spec
from itertools import chain
from pathlib import Path

import regex

from lexsem.nlp.spelling import lower_case
from lexsem.text import Token, fold

_LETTERS = r"[\w\u200c\u200d]+"
_WHOLE = r"https?://\S*[\w/]|\b[\w.+-]{1,64}@\w[\w.-]*\w|\d+(?:[.,:]\d+)+"
# Where an apostrophe belongs: l'eau is l' and eau, it's is it and 's, and м'яч is one word.
_WORDS = {
    **dict.fromkeys(["ca", "fr", "ga", "it"], rf"{_LETTERS}(?:'(?=\w))?"),
    "en": rf"\w+?(?=(?i:n't)\b)|(?i:n't)\b|(?:(?<=\w)')?{_LETTERS}",
    "uk": rf"{_LETTERS}(?:'\w+)*",
}


def dictionary_languages() -> frozenset[str]:
    from simplemma.strategies.dictionaries.dictionary_factory import SUPPORTED_LANGUAGES

    return SUPPORTED_LANGUAGES


def dictionary_tokens(text: str, language: str) -> list[Token]:
    return list(chain.from_iterable(map(_tokens(language).__getitem__, text.split())))


@lru_cache(maxsize=2**18)
def dictionary_form(word: str, language: str) -> str:
    import simplemma

    if not word or language not in dictionary_languages():
        return fold(word)
    if word.isupper() or language == "tr":  # the dictionary has German nouns with their capital
        word = word.capitalize() if language == "de" else lower_case(word, language)
    return lower_case(simplemma.lemmatize(word, language), language)


def listed_lemma(word: str, language: str) -> str | None:
    """A bare look-up, which is ten times as quick as `dictionary_form`."""
    entries = _entries(language)
    return entries.get(word) or entries.get(word.lower()) or entries.get(word.capitalize())


@cache
def stop_words(language: str) -> frozenset[str]:
    """spaCy's list, if it has one. Its file is run alone, since importing spaCy takes seconds."""
    package = find_spec("spacy")
    assert package and package.origin
    path = Path(package.origin).parent / "lang" / language / "stop_words.py"
    return frozenset(runpy.run_path(str(path))["STOP_WORDS"] if path.is_file() else ())


@lru_cache(maxsize=1)
def _entries(language: str) -> Mapping[str, str]:
    from simplemma.strategies import DEFAULT_DICTIONARY_FACTORY

    listed = language in dictionary_languages()
    return DEFAULT_DICTIONARY_FACTORY.get_dictionary(language) if listed else {}


@cache
def _pattern(language: str) -> "regex.Pattern[str]":
    word = _WORDS.get(language, rf"(?:(?<=\w)')?{_LETTERS}")
    return regex.compile(rf"{_WHOLE}|{word}|\.{{2,}}|\S")


class _Tokens(dict[str, list[Token]]):
    """The tokens of each string between spaces, found once."""

    def __init__(self, language: str) -> None:
        self._language = language

    def __missing__(self, chunk: str) -> list[Token]:
        if len(self) > 2**19:
            self.clear()
        tokens = self[chunk] = list(map(self._token, _pattern(self._language).findall(chunk)))
        return tokens

    def _token(self, word: str) -> Token:
        is_stop = lower_case(word, self._language) in stop_words(self._language)
        return Token(word, dictionary_form(word, self._language), is_stop=is_stop)


_tokens = lru_cache(maxsize=2)(_Tokens)
