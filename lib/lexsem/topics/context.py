"""Choosing context words, and fusing them with the word to translate (Vulić and Moens 2014)."""

from collections.abc import Mapping, Sequence

import numpy as np
import pandas as pd

from lexsem.arrays import best_first
from lexsem.errors import InputError, require_choice, require_counts, require_optional_counts
from lexsem.topics.similarity import SIMILARITIES, Profiles

FUSIONS = ("direct", "smoothed", "late")


def distances_from(word: int, context: Sequence[int]) -> dict[int, int]:
    """How near each other word of `context` comes to the first use of `word`; 1 if it has none."""
    at = context.index(word) if word in context else None
    distances: dict[int, int] = {}
    for position, other in enumerate(context):
        if other != word:
            distance = 1 if at is None else abs(position - at)
            distances[other] = min(distance, distances.get(other, distance))
    return distances


class WordInContext:
    """One occurrence of a word, ready to be scored against T `candidates` in several ways.

    `source` holds the word in row 0 and then the words of `context`, which gives their distances
    from it.

    Attributes:
        closeness: the context words' Bhattacharyya similarity to the word, closest first. Ties
            keep sentence order.

    Example:
        >>> from lexsem.topics import BilingualLDA
        >>> spanish = [["banco", "dinero"], ["banco", "pez"], ["pez", "mar"], ["dinero", "deuda"]]
        >>> english = [["bank", "money"], ["shoal", "fish"], ["fish", "sea"], ["money", "debt"]]
        >>> model = BilingualLDA(n_topics=2, min_count=1).fit(spanish * 5, english * 5)
        >>> occurrence = model.in_context("banco", ["mar"], ["bank", "shoal"])
        >>> int(occurrence.score(fusion="smoothed").argmax())
        1
    """

    def __init__(self, source: Profiles, context: Mapping[str, int], candidates: Profiles) -> None:
        self._source, self._candidates, self._context = source, candidates, list(context)
        self._nearest = best_first(-np.array(list(context.values())))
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
        sort: bool = True,
        top_topics: int | None = None,
    ) -> np.ndarray:
        """Each candidate's score, shape (T,). With no context word, there is no fusion.

        Args:
            similarity: a name in `SIMILARITIES`.
            fusion: "direct", "smoothed" or "late".
            n_context: M, how many of the closest context words to keep; None keeps all.
            context_weight: λ, the context's share in smoothed and late fusion.
            sort: False keeps the M words that stand nearest in the text, not the closest.
            top_topics: compare only over the word's likeliest topics in each chain; the paper
                takes 100. The source side is rescaled to sum to 1 over them, the target side not.
        """
        require_choice("similarity", similarity, SIMILARITIES)
        require_choice("fusion", fusion, FUSIONS)
        require_counts(0, n_context=n_context or 0)
        require_optional_counts(1, top_topics=top_topics)
        if not 0 <= context_weight <= 1:
            raise InputError(f"context_weight must lie between 0 and 1, not {context_weight}.")

        source, candidates = self._source, self._candidates
        if top_topics:
            topics = source.likeliest_topics(0, top_topics)
            source = source.within(topics, rescale=True)
            candidates = candidates.within(topics, rescale=False)

        def compare(p: np.ndarray) -> np.ndarray:
            return SIMILARITIES[similarity](p[None], candidates)[0]

        alone, kept = source.q[0], list(1 + (self._order if sort else self._nearest)[:n_context])
        if not kept:
            return compare(alone)
        if fusion == "direct":
            return compare(source.given([0, *kept]))
        around = source.given(kept)
        if fusion == "smoothed":
            return compare(context_weight * around + (1 - context_weight) * alone)
        return context_weight * compare(around) + (1 - context_weight) * compare(alone)
