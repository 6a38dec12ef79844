"""Senses as a network, and random walks on it."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Self

import numpy as np
from scipy import sparse

from lexsem.compiled import compiled
from lexsem.nasari.lexicon import Lexicon, Senses
from lexsem.nasari.pages import incidence


@dataclass(frozen=True, repr=False, eq=False)
class SenseGraph:
    """N nodes: an inventory's S senses, and then any others that join them, such as verbs.

    Attributes:
        edges: (N, N) CSR, symmetric, with no loops.
        other_lemmas: (N − S,) the terms that name each further node.
        other_words: term → the further nodes that it can mean, counted from S.

    Example:
        >>> from lexsem.nasari import incidence
        >>> graph = SenseGraph.of(incidence([[1], [2], []], 3))
        >>> graph.degrees.tolist()
        [1, 2, 1]
    """

    edges: sparse.csr_array
    other_lemmas: Sequence[Sequence[str]]
    other_words: Lexicon

    @classmethod
    def of(
        cls,
        links: sparse.csr_array,
        other_lemmas: Sequence[Sequence[str]] = (),
        other_words: Mapping[str, Senses] | None = None,
    ) -> Self:
        """From (N, N) `links`, whose direction and weight are ignored."""
        above = sparse.triu((links != 0) + (links != 0).T, 1)
        edges = sparse.csr_array(above + above.T, dtype=bool)
        return cls(edges, other_lemmas, Lexicon.of(other_words or {}))

    @property
    def n_senses(self) -> int:
        return self.edges.shape[0] - len(self.other_lemmas)

    @cached_property
    def degrees(self) -> np.ndarray:
        """(N,) each node's number of edges. A lone node counts as having one."""
        return np.maximum(np.diff(self.edges.indptr), 1)

    def starts(self, nodes: Iterable[int]) -> sparse.csr_array:
        """(n, N) for `pagerank`: one walk from each of `nodes`."""
        return incidence([[node] for node in nodes], self.edges.shape[0])

    def without_words(self) -> Self:
        return replace(self, other_lemmas=[[]] * len(self.other_lemmas), other_words=Lexicon.of({}))

    def with_senses(self, n_new: int, links: sparse.csr_array) -> Self:
        """This graph with `n_new` more senses, and further `links` between any senses."""
        old, new = self.edges.tocoo(), links.tocoo()
        ends = (
            np.concatenate([np.where(before < self.n_senses, before, before + n_new), added])
            for before, added in zip(old.coords, new.coords, strict=True)
        )
        shape = (self.edges.shape[0] + n_new,) * 2
        joined = sparse.csr_array((np.ones(old.nnz + new.nnz), tuple(ends)), shape=shape)
        return self.of(joined, self.other_lemmas, self.other_words)

    def pagerank(
        self,
        starts: sparse.csr_array,
        top: int,
        damping: float = 0.85,
        tolerance: float = 1e-5,
    ) -> sparse.csr_array:
        """Personalised PageRank from each row of `starts` (n, N): its `top` entries, by rank.

        It approximates p = (1 − σ) p₀ + σ Mᵀp, σ being `damping`, by pushing mass outwards
        (Andersen, Chung and Lang 2006). No node is short by more than `tolerance` × its degree.
        """
        edges, starts = self.edges, sparse.csr_array(starts, dtype=np.float64)
        nodes, masses, ends = _push(
            edges.indptr,
            edges.indices,
            starts.indptr,
            starts.indices,
            starts.data,
            top,
            damping,
            tolerance,
        )
        return sparse.csr_array((masses, nodes, ends), shape=(starts.shape[0], edges.shape[0]))

    def state(self) -> dict[str, Any]:
        parts = {"edges": self.edges, "other_lemmas": self.other_lemmas}
        return parts | self.other_words.state("other_words")

    @classmethod
    def restore(cls, state: Mapping[str, Any]) -> Self | None:
        if "edges" not in state:
            return None
        return cls(state["edges"], state["other_lemmas"], Lexicon.restore(state, "other_words"))


@compiled(nogil=True)
def _push(
    first_edge: np.ndarray,
    neighbours: np.ndarray,
    first_source: np.ndarray,
    sources: np.ndarray,
    amounts: np.ndarray,
    top: int,
    damping: float,
    tolerance: float,
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    n_nodes, n_walks = len(first_edge) - 1, len(first_source) - 1
    enough = tolerance * np.maximum(first_edge[1:] - first_edge[:-1], 1)
    # Side by side, since the time goes on fetching them. A queued node's threshold is infinite.
    state = np.zeros((n_nodes, 2))
    waiting, threshold, settled = state[:, 0], state[:, 1], np.zeros(n_nodes)
    threshold[:] = enough
    queue, reached = np.empty(n_nodes + 1, np.int32), np.empty(n_nodes + 1, np.int32)
    seen = np.zeros(n_nodes, np.bool_)
    top = min(top, n_nodes)
    nodes, masses = np.empty(n_walks * top, np.int32), np.empty(n_walks * top, np.float32)
    ends = np.zeros(n_walks + 1, np.int64)
    for walk in range(n_walks):
        head = tail = n_reached = 0
        for entry in range(first_source[walk], first_source[walk + 1]):
            node = sources[entry]
            waiting[node] += amounts[entry]
            if not seen[node]:
                seen[node], threshold[node] = True, np.inf
                queue[tail] = reached[n_reached] = node
                tail, n_reached = tail + 1, n_reached + 1
        while head != tail:
            node = queue[head]
            head = 0 if head == n_nodes else head + 1
            mass, waiting[node], threshold[node] = waiting[node], 0.0, enough[node]
            degree = first_edge[node + 1] - first_edge[node]
            settled[node] += (1 - damping) * mass
            share = damping * mass / max(degree, 1)
            for edge in range(np.uint64(first_edge[node]), np.uint64(first_edge[node + 1])):
                other = np.uint32(neighbours[edge])
                reached[np.uint64(n_reached)] = (
                    other  # without a branch, which would be mispredicted
                )
                n_reached += not seen[other]
                seen[other] = True
                state[other, 0] += share
                if state[other, 0] >= state[other, 1]:
                    state[other, 1], queue[tail] = np.inf, other
                    tail = 0 if tail == n_nodes else tail + 1
        found = reached[:n_reached]
        # Whatever still waits at a node would leave at least this share there.
        totals = (settled[found] + (1 - damping) * waiting[found]).astype(np.float32)
        floor = np.partition(totals, n_reached - top)[n_reached - top] if n_reached > top else 0.0
        kept = np.flatnonzero(totals >= floor)
        best = kept[np.argsort(-totals[kept], kind="mergesort")][:top]
        ends[walk + 1] = ends[walk] + len(best)
        nodes[ends[walk] : ends[walk + 1]] = found[best]
        masses[ends[walk] : ends[walk + 1]] = totals[best]
        settled[found], waiting[found], seen[found] = 0.0, 0.0, False
    return nodes[: ends[-1]], masses[: ends[-1]], ends
