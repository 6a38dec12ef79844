"""English text to the terms of WordNet's glosses, by WordNet's own morphology.

Glosses are fragments, which taggers read badly, and this is fifty times as fast on articles.
"""

import re
from collections import Counter
from functools import lru_cache
from typing import Any

from lexsem.text import fold

_WORD = re.compile(r"[^\W\d_]+(?:-[^\W\d_]+)*")


class EnglishTerms:
    """Finds nouns, verbs and adjectives. With `names`, any word that WordNet lacks is kept too."""

    def __init__(self, reader: Any, names: bool = False) -> None:
        from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS

        self._reader, self._names = reader, names
        self._tagged: Counter[str] = Counter()
        as_noun: Counter[str] = Counter()
        for key, count in tag_counts(reader).items():
            lemma, _, code = key.partition("%")
            self._tagged[lemma] += count
            as_noun[lemma] += count * code.startswith("1")
        # That list holds some plain nouns; a word that WordNet often tags as a noun is kept.
        self._stop_words = {w for w in ENGLISH_STOP_WORDS if 2 * as_noun[w] <= self._tagged[w]}
        self.of_word = lru_cache(500_000)(self._of_word)

    def __call__(self, text: str) -> list[str]:
        return [term for word in self.words(text) for term in self.of_word(word)]

    @staticmethod
    def words(text: str) -> list[str]:
        return _WORD.findall(fold(text))

    def _of_word(self, word: str) -> tuple[str, ...]:
        if word in self._stop_words or len(word) < 2:
            return ()
        forms = (self._reader.morphy(word, pos) for pos in "nva")
        best = max(filter(None, forms), key=self._tagged.__getitem__, default=None)
        if best and best not in self._stop_words:
            return (best,)
        if "-" in word:
            return tuple(term for part in word.split("-") for term in self.of_word(part))
        return (word,) if self._names and not best and not self._reader.morphy(word, "r") else ()


def tag_counts(reader: Any) -> dict[str, int]:
    """How often each sense key was tagged in the concordances behind WordNet, SemCor above all."""
    with reader.open("cntlist.rev") as lines:
        return {key: int(count) for key, _, count in map(str.split, lines)}
