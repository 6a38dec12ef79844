"""Gibbs sampling for the layered sense model (Brody and Lapata 2009).

A token of feature f in layer l takes sense s with probability proportional to

    (m_fs + β) / (m_ls + V_l β)  ·  (n Σ_j λ_j n_js / n_j + α),

all counts leaving the token out. Size-proportional weights, λ_j = n_j / n, reduce the second
factor to Σ_j n_js + α, and the sampler is then exact. Uniform weights, λ_j = 1 / L, are the
paper's heuristic; an empty layer votes 1 / S for every sense. Sums are scalar and in a fixed order,
so a seed gives the same samples on every processor.
"""

import numba
import numpy as np

from lexsem.multiview import Corpus


class Chain:
    """One Markov chain over the sense assignments (N,) of D instances' feature tokens.

    Attributes:
        instance_counts: (D, L, S) n.
        feature_counts: (Σ V_l, S) m, the layers' vocabularies being stacked.
    """

    def __init__(
        self,
        corpus: Corpus,
        n_senses: int,
        alpha: float,
        beta: float,
        uniform: bool,
        rng: np.random.Generator,
        frozen: tuple[np.ndarray, np.ndarray] | None = None,
    ) -> None:
        """With `frozen`, m and its per-layer totals are those of a fitted model and stay fixed."""
        self.corpus, self.alpha, self.beta = corpus, alpha, beta
        self.uniform, self.rng = uniform, rng
        # Unsigned, so that compiled code need not check for negative indices.
        self.assignments = rng.integers(n_senses, size=len(corpus.words), dtype=np.uint32)
        self._features, self._learning = corpus.stacked_words().astype(np.uint32), frozen is None
        instances, layers = corpus.locate_tokens()
        self.instance_counts = np.zeros((*corpus.lengths.shape, n_senses), np.int32)
        np.add.at(self.instance_counts, (instances, layers, self.assignments), 1)
        if frozen is None:
            self.feature_counts = np.zeros((corpus.view_offsets[-1], n_senses), np.int32)
            np.add.at(self.feature_counts, (self._features, self.assignments), 1)
            self._layer_totals = self.instance_counts.sum(axis=0, dtype=np.int32)
        else:
            self.feature_counts, self._layer_totals = frozen

    def run(self, n_sweeps: int) -> np.ndarray:
        """Resample every token `n_sweeps` times. Returns n summed over them, shape (D, L, S)."""
        summed = np.zeros(self.instance_counts.shape, np.int64)
        _run(
            self._features,
            self.corpus.bounds,
            self.assignments,
            self.instance_counts,
            self.feature_counts,
            self._layer_totals,
            self.corpus.vocabulary_sizes * float(self.beta),
            float(self.alpha),
            float(self.beta),
            self.uniform,
            self._learning,
            n_sweeps,
            self.rng,
            summed,
        )
        return summed


def estimate_theta(counts: np.ndarray, alpha: float, uniform: bool) -> np.ndarray:
    """θ̂, shape (D, S), from `counts` n (D, L, S). It is linear in n, so mean counts will do."""
    n_senses = counts.shape[2]
    layer_sizes = counts.sum(axis=2, keepdims=True)
    n = layer_sizes.sum(axis=1)
    if uniform:
        abstaining = np.full(counts.shape, 1 / n_senses)
        votes = n * np.divide(counts, layer_sizes, out=abstaining, where=layer_sizes > 0).mean(
            axis=1
        )
    else:
        votes = counts.sum(axis=1)
    return (votes + alpha) / (n + n_senses * alpha)


@numba.njit(cache=True, nogil=True, error_model="numpy")
def _run(
    features: np.ndarray,
    bounds: np.ndarray,
    assignments: np.ndarray,
    instance_counts: np.ndarray,
    feature_counts: np.ndarray,
    layer_totals: np.ndarray,
    prior_masses: np.ndarray,
    alpha: float,
    beta: float,
    uniform: bool,
    learning: bool,
    n_sweeps: int,
    rng: np.random.Generator,
    summed: np.ndarray,
) -> None:
    n_instances, n_layers, n_senses = instance_counts.shape
    inverse_totals = 1 / (layer_totals + prior_masses.reshape(-1, 1))
    elsewhere, cumulative = np.empty(n_senses), np.empty(n_senses)
    for _ in range(n_sweeps):
        for i in range(n_instances):
            share = (bounds[i, -1] - bounds[i, 0] - 1) / n_layers  # n λ_j under uniform weights
            for layer in range(n_layers):
                if bounds[i, layer] == bounds[i, layer + 1]:
                    continue
                # While this layer is resampled, α and the other layers' votes stay the same.
                elsewhere[:] = alpha
                own_vote = 0.0
                for j in range(n_layers):
                    size = bounds[i, j + 1] - bounds[i, j] - (j == layer)
                    if size == 0:
                        for s in range(n_senses):
                            elsewhere[s] += share / n_senses if uniform else 0.0
                        continue
                    vote = share / size if uniform else 1.0
                    if j == layer:
                        own_vote = vote
                    else:
                        for s in range(n_senses):
                            elsewhere[s] += vote * instance_counts[i, j, s]

                own, totals, inverses = (
                    instance_counts[i, layer],
                    layer_totals[layer],
                    inverse_totals[layer],
                )
                for token in range(bounds[i, layer], bounds[i, layer + 1]):
                    m, old = feature_counts[features[token]], assignments[token]
                    own[old] -= 1
                    inverse_with_token = inverses[old]
                    if learning:
                        m[old] -= 1
                        inverses[old] = 1 / (totals[old] - 1 + prior_masses[layer])
                    total = 0.0
                    for s in range(n_senses):
                        total += (m[s] + beta) * inverses[s] * (elsewhere[s] + own_vote * own[s])
                        cumulative[s] = total
                    point = rng.random() * total
                    # Most tokens stay put. Saying so lets the processor start on the next one.
                    if point < cumulative[old] and (old == 0 or cumulative[old - 1] <= point):
                        own[old] += 1
                        if learning:
                            m[old] += 1
                            inverses[old] = inverse_with_token
                        continue
                    new = 0
                    for s in range(n_senses - 1):
                        new += cumulative[s] <= point
                    assignments[token] = new
                    own[new] += 1
                    if learning:
                        m[new] += 1
                        totals[old] -= 1
                        totals[new] += 1
                        inverses[new] = 1 / (totals[new] + prior_masses[layer])
        summed += instance_counts
