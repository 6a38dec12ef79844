"""The one normalisation of spelling: for text before it is tagged, and for matching words."""

import html
import re
import unicodedata
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from functools import cached_property, lru_cache
from typing import NamedTuple

import regex

from lexsem.text import compose, fold

_IRREGULAR = regex.compile(
    r"(?P<entity>&(?:[a-zA-Z]{2,8}|#\d{2,6}|#x[0-9a-fA-F]{2,5});)"
    r"|(?P<hyphen> @-@ |[\u2010\u2011])"  # the first is the Moses tokeniser's
    r"|(?P<apostrophe>(?<=\p{L})[’‘´`′](?=\p{L})|(?<=[^\W\d]s)’(?=\s\p{L})|ʼ)"
    # Persian and the Indic scripts are spelled with joiners, so they keep theirs.
    r"|(?P<unseen>\x1b\[[\d;]{0,9}m|[\p{Cf}--[\u200c\u200d]]|(?<![\u0600-\u0dff])[\u200c\u200d]|\u0640)"
    r"|(?P<control>[\p{Cc}--[\t\n]]|\p{Cs})"
    r"|(?P<ligature>[ĳĲſ\ufb00-\ufdf1\ufe70-\ufefc])"
    r"|\P{M}\p{M}+|[\u1100-\u11ff]+",
    regex.VERSION1,
)
# All but the commonest letters and marks that need nothing. This pattern is far quicker.
_SUSPECT = re.compile(
    r"[^\t\n -%'-?A-_a-~\xa0-\xac\xae-\xb3\xb5-\u0131\u0134-\u017e\u0370-\u0482–—“”\u4e00-\u9fff]+"
)
_REPLACEMENTS = {"hyphen": "-", "apostrophe": "'", "unseen": "", "control": " "}
_PERSIAN = str.maketrans("كيى", "کیی")
_VARIANTS = str.maketrans(
    {"œ": "oe", "’": "'", "‘": "'", "ţ": "ț", "\u200c": "", "\u200d": "", "\u0307": ""}
    | dict.fromkeys(map(chr, range(0x64B, 0x653)), "")  # Arabic's optional vowels
)
_OWN_VARIANTS = {"ru": ("ё", "е"), "ro": ("ş", "ș"), "en": ("æ", "ae"), "fr": ("æ", "ae")}


class Normalised(NamedTuple):
    """A normalised `text`, and its `edits`: (start, end) in it, then (start, end) in the source."""

    text: str
    edits: list[tuple[int, int, int, int]]

    def source_span(self, start: int, end: int) -> tuple[int, int]:
        """Where `text[start:end]` stands in the source."""
        return self._character(start)[0], self._character(end - 1)[1]

    def _character(self, at: int) -> tuple[int, int]:
        before = bisect_right(self.edits, at, key=lambda edit: edit[0])
        _, end, source_start, source_end = self.edits[before - 1] if before else (0, 0, 0, 0)
        if at < end:
            return source_start, source_end
        return source_end + at - end, source_end + at - end + 1


def normalise(text: str, language: str = "") -> Normalised:
    """Compose accents, open ligatures and escapes, drop what is invisible, and use plain marks."""
    parts, edits, copied, shift = [], [], 0, 0
    for match in _irregularities(text):
        if (plain := _replacement(match)) != match[0]:
            start, end = match.span()
            parts += [text[copied:start], plain]
            edits.append((start + shift, start + shift + len(plain), start, end))
            copied, shift = end, shift + len(plain) - (end - start)
    joined = "".join([*parts, text[copied:]])
    return Normalised(joined.translate(_PERSIAN) if language == "fa" else joined, edits)


def lower_case(word: str, language: str = "") -> str:
    """Like `fold`, but Turkish I is the capital of ı, and İ that of i."""
    word = compose(word).replace("İ", "i")
    return fold(word.replace("I", "ı") if language in ("tr", "az") else word)


@lru_cache(maxsize=2**18)
def spelling_key(word: str, language: str = "") -> str:
    """The same for all the ways of typing one word. English also does without its accents."""
    key = lower_case(normalise(word).text, language)
    if key.isascii():
        return key
    key = key.translate(_VARIANTS).replace(*_OWN_VARIANTS.get(language, ("", "")))
    if language == "en":
        return regex.sub(r"(?<=[a-z])\p{M}+", "", unicodedata.normalize("NFD", key))
    return key if language == "ar" else key.translate(_PERSIAN)


class Respeller:
    """From a word as it was typed to the spelling that it has among `words`, if it has one."""

    def __init__(self, words: Iterable[str], language: str = "") -> None:
        self._words, self._language = words, language

    def __call__(self, word: str) -> str:
        if self._language not in ("tr", "az") and word in self._words:
            return word
        keys = (spelling_key(word, code) for code in (self._language, self._language or "tr"))
        return next((self._by_key[key] for key in keys if key in self._by_key), word)

    @cached_property
    def _by_key(self) -> dict[str, str]:
        # Backwards, so that the commonest spelling wins.
        key = spelling_key.__wrapped__
        return {key(word, self._language): word for word in reversed(list(self._words))}


def _irregularities(text: str) -> Iterator["regex.Match[str]"]:
    done = 0
    for suspect in _SUSPECT.finditer(text):
        start, end = suspect.span()
        for match in _IRREGULAR.finditer(text, max(start - 2, 0), end + 12):  # room for an escape
            if match.start() < end and match.end() > start and match.start() >= done:
                done = match.end()
                yield match


def _replacement(match: "regex.Match[str]") -> str:
    if match.lastgroup == "entity":
        return normalise(plain).text if (plain := html.unescape(match[0])) != match[0] else plain
    if match.lastgroup == "ligature":
        return unicodedata.normalize("NFKC", match[0])
    return _REPLACEMENTS.get(match.lastgroup or "", compose(match[0]))
