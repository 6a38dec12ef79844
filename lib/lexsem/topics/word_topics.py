"""One language's side of a fitted topic model."""

from collections.abc import Iterator, Sequence

import numpy as np
from scipy import sparse

from lexsem.arrays import best_first
from lexsem.topics.similarity import Profiles

_BLOCK_ENTRIES = 2**21
_FOLD_IN_ROUNDS = 50


class WordTopics:
    """The counts v, shape (V, pooled K). They stay sparse: a query expands only its own rows."""

    def __init__(self, counts: sparse.csr_array, beta: float, n_chains: int) -> None:
        self.counts, self.beta, self.n_chains = counts, beta, n_chains
        self._totals = counts.sum(axis=0, dtype=np.float64) + counts.shape[0] * beta

    @property
    def phi(self) -> np.ndarray:
        """(V, K) P(w | z_k), built anew on each use. For a few words, `profiles` is far cheaper."""
        return self.profiles(range(self.counts.shape[0])).phi

    @property
    def q(self) -> np.ndarray:
        """(V, K) P(z_k | w), likewise."""
        return Profiles(self.phi, self.n_chains).q

    def profiles(self, rows: Sequence[int]) -> Profiles:
        phi = self.counts[np.asarray(rows, np.intp)].toarray() + self.beta
        phi /= self._totals
        return Profiles(phi, self.n_chains)

    def blocks(self, rows: Sequence[int] | None = None) -> Iterator[Profiles]:
        """The profiles of `rows`, or of every word, a few megabytes at a time."""
        rows = range(self.counts.shape[0]) if rows is None else rows
        size = min(512, _BLOCK_ENTRIES // len(self._totals) + 1)
        return (self.profiles(rows[start : start + size]) for start in range(0, len(rows), size))

    def likeliest(self, k: int, top: int) -> tuple[np.ndarray, np.ndarray]:
        """The rows of the `top` words that topic k has generated most, and their P(w | z_k)."""
        counts = self.counts[:, [k]].toarray()[:, 0]
        rows = best_first(counts, top)[: np.count_nonzero(counts)]
        return rows, (counts[rows] + self.beta) / self._totals[k]

    def fold_in(self, tokens: Sequence[int], alpha: float) -> np.ndarray:
        """θ (K,) of a new document, by expectation maximisation in each chain with φ fixed."""
        rows, repeats = np.unique(np.asarray(tokens, np.intp), return_counts=True)
        seen = self.counts[rows].tocsc()
        thetas = []
        for topics in np.split(np.arange(len(self._totals)), self.n_chains):
            v, totals = seen[:, topics], self._totals[topics]
            theta = np.full(len(topics), 1 / len(topics))
            for _ in range(_FOLD_IN_ROUNDS):
                c = theta / totals
                weights = repeats / (v @ c + self.beta * c.sum())
                theta = c * (weights @ v + self.beta * weights.sum()) + alpha
                theta /= theta.sum()
            thetas.append(theta)
        return np.concatenate(thetas) / self.n_chains
