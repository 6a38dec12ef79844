"""Sentence alignment by length (Gale and Church 1993)."""

import math
from collections.abc import Sequence

import numpy as np

from lexsem.compiled import compiled

# How many sentences each side gives to a bead, and the paper's prior for that shape.
_BEADS = np.array([(1, 1), (2, 1), (1, 2), (2, 2), (1, 0), (0, 1)])
_BEAD_COSTS = -np.log([0.89, 0.089, 0.089, 0.011, 0.0099, 0.0099])
_VARIANCE_PER_CHARACTER = 6.8


def align_sentences(source: Sequence[int], target: Sequence[int]) -> list[tuple[range, range]]:
    """Pair runs of sentences, given their lengths in characters. Unpaired ones are left out."""
    source_ends = np.cumsum([0, *source], dtype=np.float64)
    target_ends = np.cumsum([0, *target], dtype=np.float64)
    if source and target:
        source_ends *= target_ends[-1] / source_ends[-1]  # some languages are wordier
    last_bead = _cheapest_beads(source_ends, target_ends)
    pairs = []
    i, j = len(source), len(target)
    while i or j:
        di, dj = _BEADS[last_bead[i, j]].tolist()
        if di and dj:
            pairs.append((range(i - di, i), range(j - dj, j)))
        i, j = i - di, j - dj
    return pairs[::-1]


@compiled()
def _cheapest_beads(source_ends: np.ndarray, target_ends: np.ndarray) -> np.ndarray:
    """The last bead on the cheapest path through the first i and j sentences."""
    cost = np.full((len(source_ends), len(target_ends)), np.inf)
    last_bead = np.zeros(cost.shape, np.int8)
    cost[0, 0] = 0.0
    for i in range(len(source_ends)):
        for j in range(len(target_ends)):
            for bead in range(len(_BEADS)):
                from_i, from_j = i - _BEADS[bead, 0], j - _BEADS[bead, 1]
                if from_i < 0 or from_j < 0:
                    continue
                total = cost[from_i, from_j] + _BEAD_COSTS[bead]
                if total >= cost[i, j]:
                    continue
                a, b = source_ends[i] - source_ends[from_i], target_ends[j] - target_ends[from_j]
                delta = abs(a - b) / math.sqrt(_VARIANCE_PER_CHARACTER * (a + b) / 2)
                total -= math.log(max(math.erfc(delta / math.sqrt(2)), 1e-300))
                if total < cost[i, j]:
                    cost[i, j], last_bead[i, j] = total, bead
    return last_bead
