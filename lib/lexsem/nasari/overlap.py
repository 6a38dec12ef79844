"""Sparse vectors compared by the ranks of their dimensions."""

import math
from collections.abc import Sequence

import numba
import numpy as np
from scipy import sparse


class RankedVectors:
    """Sparse rows, with the rank of each entry in its row.

    Attributes:
        weights: (n, dimensions) CSR.
        ranks: one per stored entry; 1 is a row's largest. Ties go to the earlier dimension.
        sizes: (n,) the number of non-zero dimensions in each row.
    """

    def __init__(self, weights: sparse.csr_array) -> None:
        weights.sort_indices()
        self.weights = weights
        self.ranks = _rank_rows(weights.indptr, weights.data)
        self.sizes = np.diff(weights.indptr)

    def entries(self, row: int) -> tuple[np.ndarray, np.ndarray]:
        """One row's dimensions and weights, by rank."""
        span = slice(*self.weights.indptr[row : row + 2])
        order = np.argsort(self.ranks[span])
        return self.weights.indices[span][order], self.weights.data[span][order]

    def weighted_overlap(
        self,
        rows: Sequence[int] | np.ndarray,
        others: Sequence[int] | np.ndarray,
        min_overlap: int = 1,
    ) -> np.ndarray:
        """WO of each of `rows` with each of `others`, square root included; 0 if nothing is shared.

        The paper divides by the best score that |O| shared dimensions could reach, so one shared
        first dimension scores 1. Counting |O| as at least `min_overlap` damps such accidents; it
        is capped at the longer vector's size, so that a vector still scores 1 with itself.
        """
        return _weighted_overlap(
            self.weights.indptr,
            self.weights.indices,
            self.ranks,
            np.asarray(rows, np.int64),
            np.asarray(others, np.int64),
            min_overlap,
        )


@numba.njit(cache=True)
def _rank_rows(starts: np.ndarray, weights: np.ndarray) -> np.ndarray:
    ranks = np.empty(len(weights), np.int32)
    for row in range(len(starts) - 1):
        order = np.argsort(-weights[starts[row] : starts[row + 1]], kind="mergesort")
        for rank, entry in enumerate(order):
            ranks[starts[row] + entry] = rank + 1
    return ranks


@numba.njit(cache=True, nogil=True, boundscheck=True)
def _weighted_overlap(
    starts: np.ndarray,
    dimensions: np.ndarray,
    ranks: np.ndarray,
    rows: np.ndarray,
    others: np.ndarray,
    min_overlap: int,
) -> np.ndarray:
    scores = np.zeros((len(rows), len(others)))
    for a, row in enumerate(rows):
        for b, other in enumerate(others):
            i, i_end, j, j_end = starts[row], starts[row + 1], starts[other], starts[other + 1]
            floor = min(min_overlap, max(i_end - i, j_end - j))
            total, n_shared = 0.0, 0
            while i < i_end and j < j_end:
                left, right = dimensions[i], dimensions[j]
                if left == right:
                    total += 1 / (ranks[i] + ranks[j])
                    n_shared += 1
                i += left <= right
                j += right <= left
            if n_shared:
                best = 0.0
                for rank in range(1, max(n_shared, floor) + 1):
                    best += 1 / (2 * rank)
                scores[a, b] = math.sqrt(total / best)
    return scores
