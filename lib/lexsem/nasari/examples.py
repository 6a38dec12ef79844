"""Sentences in which a word is known to have a certain sense."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, Self
from zlib import crc32

import numpy as np

DICTIONARY = -1  # the source of an example that the inventory itself gives
_MOST = 16  # examples of one word in one sense; more barely move their mean


class Example(NamedTuple):
    """A sentence in which a word has a known sense.

    Attributes:
        sense, word: its position in the inventory, and the lemma.
        sentence, position: tokens with spaces between, and the number of the word's token.
        source: the number of the text that it is from.

    Example:
        >>> Example(7, "crane", "The crane flew .", 1).source
        0
    """

    sense: int
    word: str
    sentence: str
    position: int
    source: int = 0


@dataclass(frozen=True, repr=False, eq=False)
class SenseExamples:
    """m examples, in the order of their senses.

    Attributes:
        sentences: their distinct texts, with a space between tokens.
        words: (m,) each one's lemma.
        table: (m, 4) its sense, the number of its sentence, its position there, and its source.

    Example:
        >>> from lexsem.nasari import Example
        >>> examples = SenseExamples.of([Example(7, "crane", "The crane flew .", 1)])
        >>> list(examples.rows(7)), list(examples.rows(8))
        ([0], [])
    """

    sentences: Sequence[str]
    words: Sequence[str]
    table: np.ndarray

    @classmethod
    def of(cls, examples: Iterable[Example]) -> Self:
        """Keep a few for each word and sense.

        All choose by one arbitrary order of the sentences, so that they tend to share them.
        """
        kept, seen, numbers = [], Counter[tuple[int, str]](), dict[str, int]()
        for e in sorted(
            examples, key=lambda e: (e.sense, e.source >= 0, crc32(e.sentence.encode()))
        ):
            seen[e.sense, e.word] += 1
            if seen[e.sense, e.word] <= _MOST:
                kept.append(e)
        rows = [
            (e.sense, numbers.setdefault(e.sentence, len(numbers)), e.position, e.source)
            for e in kept
        ]
        return cls(
            list(numbers), [e.word for e in kept], np.asfortranarray(rows, np.int32).reshape(-1, 4)
        )

    def rows(self, sense: int) -> range:
        return range(*self.table[:, 0].searchsorted(np.array([sense, sense + 1], np.int32)))

    def state(self) -> dict[str, Any]:
        return {"sentences": self.sentences, "words": self.words, "table": self.table}

    @classmethod
    def restore(cls, state: Mapping[str, Any]) -> Self:
        return cls(state["sentences"], state["words"], np.asfortranarray(state["table"]))
