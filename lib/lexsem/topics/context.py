"""Choosing context words, and fusing them with the word to translate (Vulić and Moens 2014)."""

from collections.abc import Sequence

import numpy as np

from lexsem.model import best_first
from lexsem.topics.similarity import Profiles, Similarity

FUSIONS = ("direct", "smoothed", "late")


def sort_context(source: Profiles, word: int, context: Sequence[int]) -> dict[int, float]:
    """The distinct context words with their Bhattacharyya similarity to `word`, closest first.

    The word itself is left out, since it would always come first. Ties keep sentence order.
    """
    others = [other for other in dict.fromkeys(context) if other != word]
    closeness = (source.sqrt_q[others] * source.sqrt_q[word]).sum(axis=1)
    return {others[i]: float(closeness[i]) for i in best_first(closeness)}


def fuse(
    source: Profiles,
    word: int,
    context: Sequence[int],
    candidates: Profiles,
    similarity: Similarity,
    fusion: str,
    weight: float,
) -> np.ndarray:
    """Score T `candidates` for `word` in an already pruned `context`; `weight` is λ."""

    def score(p: np.ndarray) -> np.ndarray:
        return similarity(p[None], candidates)[0]

    alone = source.q[word]
    if not context:
        return score(alone)
    if fusion == "direct":
        return score(source.given([word, *context]))
    around = source.given(context)
    if fusion == "smoothed":
        return score(weight * around + (1 - weight) * alone)
    return weight * score(around) + (1 - weight) * score(alone)
