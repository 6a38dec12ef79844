"""Sparse vectors compared by the ranks of their dimensions."""

from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike
from scipy import sparse

from lexsem.compiled import compiled


class RankedVectors:
    """Sparse rows, with the rank of each entry in its row.

    The comparisons take two arrays of row numbers, which broadcast. The second array counts the
    rows of `among`, if that is given.

    Args:
        weights: (n, dimensions) CSR.

    Attributes:
        sizes: (n,) the number of non-zero dimensions in each row.

    Example:
        >>> from scipy import sparse
        >>> vectors = RankedVectors(sparse.csr_array([[3.0, 2.0, 0.0], [9.0, 1.0, 0.0]]))
        >>> float(vectors.weighted_overlap(0, 1))
        1.0
    """

    def __init__(self, weights: sparse.csr_array) -> None:
        weights.sort_indices()
        self.weights = weights
        self.sizes = np.diff(weights.indptr)

    @cached_property
    def ranks(self) -> np.ndarray:
        """One per stored entry; 1 is a row's largest. Ties go to the earlier dimension."""
        return _rank_rows(self.weights.indptr, self.weights.data)

    def entries(self, row: int) -> tuple[np.ndarray, np.ndarray]:
        """One row's dimensions and weights, by rank."""
        span = slice(*self.weights.indptr[row : row + 2])
        order = np.argsort(-self.weights.data[span], kind="stable")
        return self.weights.indices[span][order], self.weights.data[span][order]

    def harmonic(self) -> sparse.csr_array:
        """The same entries, each holding 1 / rank."""
        parts = (1 / self.ranks).astype(np.float32), self.weights.indices, self.weights.indptr
        return sparse.csr_array(parts, shape=self.weights.shape)

    def truncated(self, size: int | None) -> sparse.csr_array:
        """The weights, without those ranked below `size`."""
        if size is None or self.sizes.max(initial=0) <= size:
            return self.weights
        kept = self.weights.copy()
        kept.data[self.ranks > size] = 0
        kept.eliminate_zeros()
        return kept.copy()  # which frees the dropped entries

    def weighted_overlap(
        self,
        rows: ArrayLike,
        others: ArrayLike,
        min_overlap: int = 1,
        among: "RankedVectors | None" = None,
    ) -> np.ndarray:
        """WO, square root included; 0 if nothing is shared.

        The paper divides by the best score that `|O|` shared dimensions could reach, so one shared
        first dimension scores 1. Counting `|O|` as at least `min_overlap` damps such accidents; it
        is capped at the longer vector's size, so that a vector still scores 1 with itself.
        """
        n_shared, earned, _ = self._meet(rows, others, among)
        longer = np.maximum(self.sizes[np.asarray(rows)], (among or self).sizes[np.asarray(others)])
        counted = np.maximum(n_shared, np.clip(longer, 1, min_overlap))
        best = np.cumsum(1 / (2 * np.arange(1, counted.max(initial=1) + 1)))
        return np.round(np.sqrt(earned / best[counted - 1]), 12)

    def cosine(
        self, rows: ArrayLike, others: ArrayLike, among: "RankedVectors | None" = None
    ) -> np.ndarray:
        """The cosine of the weights; 0 if nothing is shared."""
        lengths = self._lengths[np.asarray(rows)] * (among or self)._lengths[np.asarray(others)]
        return np.round(self._meet(rows, others, among)[2] / np.where(lengths, lengths, 1), 12)

    def n_shared(
        self, rows: ArrayLike, others: ArrayLike, among: "RankedVectors | None" = None
    ) -> np.ndarray:
        """The size of the overlap O."""
        return self._meet(rows, others, among)[0]

    @cached_property
    def _lengths(self) -> np.ndarray:
        return np.sqrt(self.weights.astype(np.float64).power(2).sum(axis=1))

    def _meet(
        self, rows: ArrayLike, others: ArrayLike, among: "RankedVectors | None"
    ) -> list[np.ndarray]:
        rows, others = np.broadcast_arrays(np.asarray(rows, np.int64), np.asarray(others, np.int64))
        left, right = (
            (side.weights.indptr, side.weights.indices, side.weights.data, side.ranks)
            for side in (self, among or self)
        )
        sums = _meet(left, rows.flatten(), right, others.flatten(), self.weights.shape[1])
        return [part.reshape(rows.shape) for part in sums]


@compiled(nogil=True)
def _rank_rows(starts: np.ndarray, weights: np.ndarray) -> np.ndarray:
    ranks = np.empty(len(weights), np.int32)
    for row in range(len(starts) - 1):
        order = np.argsort(-weights[starts[row] : starts[row + 1]], kind="mergesort")
        for rank, entry in enumerate(order):
            ranks[starts[row] + entry] = rank + 1
    return ranks


@compiled(nogil=True, boundscheck=True)
def _meet(
    left: tuple[np.ndarray, ...],
    rows: np.ndarray,
    right: tuple[np.ndarray, ...],
    others: np.ndarray,
    n_dimensions: int,
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """For each pair of rows: |O|, Σ 1 / (rank + rank) and the dot product."""
    starts, dimensions, weights, ranks = left
    other_starts, other_dimensions, other_weights, other_ranks = right
    n_shared, earned, dots = np.zeros(len(rows), np.int64), np.zeros(len(rows)), np.zeros(len(rows))
    # The left row is spread out by dimension, and stays so while it repeats.
    entry_of = np.full(n_dimensions, -1, np.int64)
    first = last = 0
    for pair, row in enumerate(rows):
        if pair == 0 or row != rows[pair - 1]:
            for i in range(first, last):
                entry_of[dimensions[i]] = -1
            first, last = starts[row], starts[row + 1]
            for i in range(first, last):
                entry_of[dimensions[i]] = i
        for j in range(other_starts[others[pair]], other_starts[others[pair] + 1]):
            i = entry_of[other_dimensions[j]]
            if i >= 0:
                n_shared[pair] += 1
                earned[pair] += 1 / (ranks[i] + other_ranks[j])
                dots[pair] += np.float64(weights[i]) * other_weights[j]
    return n_shared, earned, dots
