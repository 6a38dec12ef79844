"""A layer from static word vectors: the common words that are closest to a context."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np

from lexsem.arrays import best_first, unit
from lexsem.errors import InputError, require_counts
from lexsem.induction.layers import BatchLayer
from lexsem.text import Occurrence

if TYPE_CHECKING:
    from gensim.models import KeyedVectors

_COMMON = slice(100, 3000)  # by rank: past the function words, but few enough for contexts to share
_BATCH = 1000


class RelatedWords(BatchLayer):
    """Contexts with no word in common can still share these features.

    A context is the sum of its words' centred unit vectors. A word of frequency rank r, d tokens
    from the target, weighs log(r + 1) / √d. Stop words and the target itself are left out.

    Args:
        vectors: of lower-case words, most frequent first.
        top: features for each occurrence.
        reach: tokens read on each side.

    Example:
        >>> from lexsem.datasets import find_occurrences, load_vectors
        >>> [use] = find_occurrences(["The bank raised the mortgage loan."], "bank", "simplemma:en")
        >>> "loans" in RelatedWords(load_vectors("en", 20_000))(use)
        True
    """

    def __init__(self, vectors: "KeyedVectors", top: int = 20, reach: int = 30) -> None:
        require_counts(1, top=top, reach=reach)
        self.top, self.reach, self._vectors = top, reach, vectors
        self._common = vectors.index_to_key[_COMMON]
        if len(self._common) <= top:
            raise InputError(
                f"{top} related words need over {top + _COMMON.start} vectors, not {len(vectors)}."
            )
        # In double precision, so that processors agree on the order of near ties.
        self._centre = unit(vectors.vectors[:20_000].astype(np.float64)).mean(axis=0)
        self._candidates = self._centred(_COMMON)

    def describe(self, items: Sequence[Occurrence]) -> list[list[str]]:
        bags = []
        for start in range(0, len(items), _BATCH):
            contexts = np.array([self.context(use) for use in items[start : start + _BATCH]])
            for scores in contexts @ self._candidates.T:
                best = best_first(scores, self.top)
                bags.append([self._common[row] for row in best] if scores.any() else [])
        return bags

    def context(self, occurrence: Occurrence) -> np.ndarray:
        """The context's vector, shape (d,). It is zero if no word is known."""
        (tokens, at), ranks = occurrence, self._vectors.key_to_index
        found = [
            (ranks[token.lemma], abs(i - at))
            for i, token in enumerate(tokens[: at + self.reach + 1])
            if i >= at - self.reach and not token.is_stop and token.lemma != tokens[at].lemma
            if token.lemma in ranks and token.is_word
        ]
        rows, distances = np.array(found, int).reshape(-1, 2).T
        return np.log(rows + 2) / np.sqrt(distances) @ self._centred(rows)

    def _centred(self, rows: np.ndarray | slice) -> np.ndarray:
        return unit(unit(self._vectors.vectors[rows].astype(np.float64)) - self._centre)
