"""Choosing context words, and fusing them with the word to translate (Vulić and Moens 2014)."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from lexsem.errors import InputError, require_choice, require_counts
from lexsem.model import best_first
from lexsem.topics.similarity import SIMILARITIES, Profiles

FUSIONS = ("direct", "smoothed", "late")


class WordInContext:
    """One occurrence of a word, ready to be scored against T `candidates` in several ways.

    `source` holds the word in row 0 and then its distinct `context` words.

    Attributes:
        closeness: the context words' Bhattacharyya similarity to the word, closest first. Ties
            keep sentence order.
    """

    def __init__(self, source: Profiles, context: Sequence[str], candidates: Profiles) -> None:
        self._source, self._candidates, self._context = source, candidates, context
        self._closeness = (source.sqrt_q[1:] * source.sqrt_q[0]).sum(axis=1)
        self._order = best_first(self._closeness)

    @property
    def closeness(self) -> pd.Series:
        return pd.Series({self._context[i]: self._closeness[i] for i in self._order}, dtype=float)

    def score(
        self,
        similarity: str = "bhattacharyya",
        fusion: str = "late",
        n_context: int | None = 3,
        context_weight: float = 0.9,
    ) -> np.ndarray:
        """Each candidate's score, shape (T,). With no context word, there is no fusion.

        Args:
            similarity: a name in `SIMILARITIES`.
            fusion: "direct", "smoothed" or "late".
            n_context: M, how many of the closest context words to keep; None keeps all.
            context_weight: λ, the context's share in smoothed and late fusion.
        """
        require_choice("similarity", similarity, SIMILARITIES)
        require_choice("fusion", fusion, FUSIONS)
        require_counts(0, n_context=n_context or 0)
        if not 0 <= context_weight <= 1:
            raise InputError(f"context_weight must lie between 0 and 1, not {context_weight}.")

        def compare(p: np.ndarray) -> np.ndarray:
            return SIMILARITIES[similarity](p[None], self._candidates)[0]

        alone, kept = self._source.q[0], list(1 + self._order[:n_context])
        if not kept:
            return compare(alone)
        if fusion == "direct":
            return compare(self._source.given([0, *kept]))
        around = self._source.given(kept)
        if fusion == "smoothed":
            return compare(context_weight * around + (1 - context_weight) * alone)
        return context_weight * compare(around) + (1 - context_weight) * compare(alone)
