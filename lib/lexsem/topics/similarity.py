"""The five ways to compare a distribution over topics with a candidate translation.

Each takes p (n, K), n source-side distributions, and the candidates' `Profiles`, and returns
scores (n, T). Higher is closer, so the two divergences are negated.
"""

from collections.abc import Callable, Sequence
from functools import cached_property

import numpy as np
from scipy.special import entr, softmax

from lexsem.arrays import best_first


class Profiles:
    """T words as the topics see them. Derived tables are computed once, when first needed.

    Every distribution over topics gives each chain an equal share. Otherwise a product of context
    words would put nearly all its mass on one chain's lucky topic, and waste the other chains.
    """

    def __init__(self, phi: np.ndarray, n_chains: int = 1) -> None:
        """`phi` (T, K) holds P(t | z_k), with the topics of `n_chains` chains side by side."""
        self.phi, self.n_chains = phi, n_chains

    def given(self, rows: Sequence[int]) -> np.ndarray:
        """P(z | C), shape (K,), if all these words come from one topic, independently."""
        log_likelihood = np.log(self.phi[list(rows)]).sum(axis=0).reshape(self.n_chains, -1)
        return softmax(log_likelihood, axis=1).ravel() / self.n_chains

    def within(self, topics: np.ndarray, *, rescale: bool) -> "Profiles":
        """Only these `topics`, as many from each chain. Without `rescale`, q is merely cut."""
        pruned = Profiles(self.phi[:, topics], self.n_chains)
        if not rescale:
            pruned.q = self.q[:, topics]
        return pruned

    def likeliest_topics(self, row: int, top: int) -> np.ndarray:
        """Each chain's `top` topics by P(z | t) of one word. Ties go to the lower number."""
        by_chain = self.phi[row].reshape(self.n_chains, -1)
        best = np.array([best_first(chain, top) for chain in by_chain])
        return (best + by_chain.shape[1] * np.arange(self.n_chains)[:, None]).ravel()

    @cached_property
    def q(self) -> np.ndarray:
        """(T, K) P(z_k | t), by Bayes' rule with a uniform prior over topics."""
        by_chain = self.phi.reshape(
            len(self.phi), self.n_chains, self.phi.shape[1] // self.n_chains
        )
        totals = self.n_chains * by_chain.sum(axis=2, keepdims=True)
        return (by_chain / totals).reshape(self.phi.shape)

    @cached_property
    def sqrt_q(self) -> np.ndarray:
        return np.sqrt(self.q)


def cue(p: np.ndarray, candidates: Profiles) -> np.ndarray:
    """Σ_k p_k P(t | z_k): the chance that p generates t. It favours frequent words."""
    return p @ candidates.phi.T


def bhattacharyya(p: np.ndarray, candidates: Profiles) -> np.ndarray:
    """Σ_k √(p_k q_k), between 0 and 1."""
    return np.sqrt(p) @ candidates.sqrt_q.T


def cosine(p: np.ndarray, candidates: Profiles) -> np.ndarray:
    """p · q / (‖p‖ ‖q‖), between 0 and 1."""
    q = candidates.q
    return p @ q.T / np.outer(np.linalg.norm(p, axis=1), np.linalg.norm(q, axis=1))


def kullback_leibler(p: np.ndarray, candidates: Profiles) -> np.ndarray:
    """−KL(p ‖ q) in nats, at most 0."""
    return p @ np.log(candidates.q).T + _entropy(p)[:, None]


def jensen_shannon(p: np.ndarray, candidates: Profiles) -> np.ndarray:
    """−JS(p, q) in nats, between −ln 2 and 0."""
    q = candidates.q
    mixed = np.empty((len(p), len(q)))
    for start in range(0, len(q), 16):  # a few candidates at a time stay in the processor's cache
        for i, row in enumerate(p):
            m = (row + q[start : start + 16]) / 2
            mixed[i, start : start + 16] = -np.vecdot(m, np.log(m))
    return (_entropy(p)[:, None] + _entropy(q)) / 2 - mixed


def _entropy(distributions: np.ndarray) -> np.ndarray:
    return entr(distributions).sum(axis=1)


Similarity = Callable[[np.ndarray, Profiles], np.ndarray]

SIMILARITIES: dict[str, Similarity] = {
    function.__name__: function
    for function in (cue, bhattacharyya, cosine, kullback_leibler, jensen_shannon)
}
