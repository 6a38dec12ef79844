"""The layered model under a hierarchical Dirichlet process (Teh, Jordan, Beal and Blei 2006).

The word has weights τ over senses, and each item draws θ ~ Dirichlet(α₀ τ). With
τ ~ Dirichlet(γ / K, …, γ / K) this tends to the process as K grows, and most senses go unused.
Given τ, tokens are sampled as in the layered model, with α_s = α₀ τ_s.
"""

from dataclasses import dataclass
from functools import partial

import numpy as np

from lexsem.errors import require_counts, require_positive
from lexsem.induction.base import Sample, SenseModel
from lexsem.induction.sampler import SenseChain
from lexsem.limits import MAX_SENSES, require_within
from lexsem.multiview import Corpus

_LAST_SWEEPS = 20  # over longer, a sense can die and another take its number
_SWEEPS_PER_DRAW = 4  # τ moves slowly, and a draw costs as much as a sweep


@dataclass(eq=False, repr=False, kw_only=True)
class HierarchicalSenseModel(SenseModel):
    """A layered model that learns its number of senses. See `SenseModel` for the rest.

    θ comes from the end of the chain, and a sense is kept if it is the most probable one of some
    item. β governs their number: with the 0.1 of the layered model, a few hundred uses fill all K.

    Args:
        alpha: α₀, how closely an item's θ follows the word's τ.
        gamma: γ, how readily the word takes on another sense.
        max_senses: K.

    Example:
        >>> items = [{"words": ["loan", "money"] * 5}, {"words": ["river", "water"] * 5}] * 10
        >>> len(HierarchicalSenseModel(n_sweeps=200).fit(items).shares_)
        2
    """

    alpha: float = 1.0
    beta: float = 0.5
    layer_weights: str = "size"  # uniform votes sample no posterior, and invent senses
    gamma: float = 1.0
    max_senses: int = 32
    n_sweeps: int = 2000

    def _check_settings(self) -> None:
        require_positive(alpha=self.alpha, gamma=self.gamma)
        require_counts(1, max_senses=self.max_senses)
        require_within(MAX_SENSES, self.max_senses, "senses", "The model", "Allow fewer.")

    def _sample(self, corpus: Corpus, layers: list[str], rng: np.random.Generator) -> Sample:
        even = self.alpha / self.max_senses
        chain = SenseChain(corpus, self.max_senses, even, self.beta, self._uniform, rng)
        _, counts, prior, trace, _ = self._finish(chain, partial(self._run, chain))
        theta = chain.average(_LAST_SWEEPS)
        used = np.unique(theta[corpus.lengths.any(axis=1)].argmax(axis=1))
        theta = theta[:, used] / theta[:, used].sum(axis=1, keepdims=True)
        return Sample(theta, counts[:, used], prior[used], trace)

    def _run(self, chain: SenseChain, n_sweeps: int) -> np.ndarray:
        summed = np.zeros(chain.instance_counts.shape, np.int64)
        for done in range(0, n_sweeps, _SWEEPS_PER_DRAW):
            summed += chain.run(min(_SWEEPS_PER_DRAW, n_sweeps - done))
            draw_weights(chain, self.alpha, self.gamma)
        return summed


def draw_weights(chain: SenseChain, alpha: float, gamma: float) -> None:
    """Resample τ given the tokens' senses, and set the chain's α to α₀ τ.

    In the Chinese restaurant franchise, the j-th token of sense s in an item (from 0) opens a new
    table with probability α_s / (α_s + j). Then τ ~ Dirichlet(γ / K + each sense's tables).
    """
    counts = chain.instance_counts.sum(axis=1)
    n_senses = counts.shape[1]
    items, senses = np.nonzero(counts)
    sizes = counts[items, senses]
    seated = np.arange(sizes.sum()) - (sizes.cumsum() - sizes).repeat(sizes)
    senses = senses.repeat(sizes)
    prior = np.full(n_senses, chain.alpha)[senses]
    opens = chain.rng.random(len(senses)) * (prior + seated) < prior
    weights = chain.rng.dirichlet(gamma / n_senses + np.bincount(senses[opens], minlength=n_senses))
    chain.alpha = alpha * np.maximum(weights, 1e-100)  # an unused sense's weight can underflow
