"""Words and their row numbers."""

from collections import Counter
from collections.abc import Container, Iterable, Iterator, Sequence
from functools import cached_property
from typing import Self

from lexsem.errors import InputError, require_word_list, warn_unknown
from lexsem.text import fold

BLANK = "\0"  # no text holds it


class Vocabulary:
    """An ordered list of distinct words."""

    def __init__(self, words: Iterable[str]) -> None:
        self.words = list(words)
        self.ids = {word: row for row, word in enumerate(self.words)}

    @classmethod
    def from_documents(
        cls, documents: Iterable[Sequence[str]], min_count: int = 1, min_documents: int = 1
    ) -> Self:
        """The words seen at least `min_count` times, most frequent first, then alphabetical."""
        counts, spread = Counter[str](), Counter[str]()
        for document in documents:
            require_word_list("Each document", document)
            counts.update(document)
            if min_documents > 1:
                spread.update(set(document))
        kept = (
            w for w, n in counts.items() if n >= min_count and spread.get(w, 1) >= min_documents
        )
        return cls(sorted(kept, key=lambda word: (-counts[word], word)))

    def forgetting(self, words: Container[str]) -> Self:
        """With a blank in place of each of `words`. Every row keeps its number."""
        return type(self)(f"{BLANK}{row}" if w in words else w for row, w in enumerate(self.words))

    def find(self, word: str) -> int | None:
        """The row of a query word: as spelled, or else ignoring case and accent encoding."""
        if word in self.ids:
            return self.ids[word]
        folded = fold(word)
        return self._folded_ids.get(folded, self._folded_ids.get(folded.replace(" ", "_")))

    def row(self, word: str) -> int:
        """Like `find`, for a word that has to be known."""
        row = self.find(word)
        if row is None:
            raise InputError(f"The model does not know {word!r}.")
        return row

    def known(self, words: Iterable[str]) -> list[str]:
        """Those query `words` that are known. A warning names the others."""
        require_word_list("The words", words)
        words = list(words)
        warn_unknown([word for word in words if word not in self], "Unknown words")
        return [word for word in words if word in self]

    def encode(self, words: Iterable[str]) -> list[int]:
        """The rows of those `words` that are known, in order."""
        require_word_list("A document or context", words)
        rows = (self.ids[word] if word in self.ids else self.find(word) for word in words)
        return [row for row in rows if row is not None]

    @cached_property
    def _folded_ids(self) -> dict[str, int]:
        # Built backwards, so that the earliest of several spellings wins.
        return {fold(word): row for word, row in reversed(self.ids.items())}

    def __len__(self) -> int:
        return len(self.words)

    def __iter__(self) -> Iterator[str]:
        return iter(self.words)

    def __getitem__(self, row: int) -> str:
        return self.words[row]

    def __contains__(self, word: object) -> bool:
        return isinstance(word, str) and self.find(word) is not None


def seems_reversed(
    pairs: Sequence[tuple[str, str]], source: Vocabulary, target: Vocabulary
) -> bool:
    """Whether far more of a dictionary's `pairs` would be known with its columns exchanged."""
    different = [(a, b) for a, b in pairs if a != b]
    as_given = sum(a in source and b in target for a, b in different)
    return sum(b in source and a in target for a, b in different) > 1.5 * as_given
