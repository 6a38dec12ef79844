"""The words of one language, each with its senses."""

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from typing import Any, Self

import numpy as np

from lexsem.errors import InputError
from lexsem.nlp.spelling import spelling_key
from lexsem.text import fold

_PARTS = ("terms", "starts", "entries")
Senses = Sequence[int] | Mapping[int, int]


@lru_cache(maxsize=2**17)
def term(word: str) -> str:
    """The spelling under which words are listed: lower case, with `_` inside multiwords."""
    return "_".join(fold(word).split())


class Lexicon(Mapping[str, list[int]]):
    """term → its senses, the commonest first where that is known.

    It is held in flat arrays, since a dictionary of half a million lists takes a second to load.

    Attributes:
        terms: (V,) in alphabetical order.
        starts: (V + 1,) where each term's entries begin.
        entries: (n, 2) a sense, and how often the term was seen to mean it.
    """

    def __init__(self, terms: Sequence[str], starts: np.ndarray, entries: np.ndarray) -> None:
        self.terms, self.starts, self.entries = terms, starts, entries
        self._recent: dict[str, list[Any]] = {}

    @classmethod
    def of(cls, words: Mapping[str, Senses]) -> "Lexicon":
        """From each word's list of senses, or its counts by sense. Spellings are merged."""
        if isinstance(words, Lexicon):
            return words
        merged: dict[str, Counter[int]] = defaultdict(Counter)
        for word, senses in words.items():
            counts = senses if isinstance(senses, Mapping) else dict.fromkeys(senses, 0)
            merged[term(word)].update(counts)
        terms = sorted(word for word, senses in merged.items() if senses)
        entries = np.array([entry for word in terms for entry in merged[word].items()])
        if entries.size and entries.dtype.kind not in "iu":
            raise InputError("A lexicon lists senses by their positions, and counts whole uses.")
        starts = np.cumsum([0, *(len(merged[word]) for word in terms)], dtype=np.int32)
        return cls(terms, starts, entries.astype(np.int32).reshape(-1, 2))

    def counted(self, word: str) -> dict[int, int]:
        """The count of each sense of `word`, in order; empty if it is unknown."""
        return dict(self._remembered(term(word)))

    def having(self, wanted: np.ndarray) -> np.ndarray:
        """(V,) whether each term has any of the senses that are `wanted` (S,)."""
        return np.diff(np.r_[0, np.cumsum(wanted[self.entries[:, 0]])][self.starts]) > 0

    def state(self, name: str) -> dict[str, Any]:
        return {f"{name}.{part}": getattr(self, part) for part in _PARTS}

    @classmethod
    def restore(cls, state: Mapping[str, Any], name: str) -> Self:
        return cls(*(state[f"{name}.{part}"] for part in _PARTS))

    def _remembered(self, key: str) -> list[Any]:
        if (entries := self._recent.get(key)) is None:
            if len(self._recent) > 2**17:
                self._recent = {}
            entries = self._recent[key] = self._entries(key).tolist()
        return entries

    def _entries(self, key: str) -> np.ndarray:
        at = bisect_left(self.terms, key)
        if at == len(self.terms) or self.terms[at] != key:
            return self.entries[:0]
        return self.entries[self.starts[at] : self.starts[at + 1]]

    def __getitem__(self, key: str) -> list[int]:
        if not (entries := self._remembered(key)):
            raise KeyError(key)
        return [sense for sense, _ in entries]

    def __contains__(self, key: object) -> bool:
        return isinstance(key, str) and bool(self._remembered(key))

    def __iter__(self) -> Iterator[str]:
        return iter(self.terms)

    def __len__(self) -> int:
        return len(self.terms)


class AnySpelling(Lexicon):
    """A view of `lexicon` in which every spelling of a word has the senses of all of them."""

    def __init__(self, lexicon: Lexicon, language: str) -> None:
        super().__init__(lexicon.terms, lexicon.starts, lexicon.entries)
        self._language, self._variants = language, defaultdict[str, list[str]](list)
        for word in self.terms:
            if (not word.isascii() or "-" in word) and (key := self._key(word)) != word:
                self._variants[key].append(word)

    def _key(self, word: str) -> str:
        return spelling_key(word, self._language).replace("-", "_")

    def _entries(self, key: str) -> np.ndarray:
        usual = self._key(key)
        spellings = dict.fromkeys([key, usual, *self._variants.get(usual, ())])
        if len(spellings) == 1:
            return super()._entries(key)
        entries = np.concatenate(list(map(super()._entries, spellings)))
        return entries[np.sort(np.unique(entries[:, 0], return_index=True)[1])]
