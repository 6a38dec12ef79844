"""Gibbs sampling for the layered sense model (Brody and Lapata 2009).

A token of feature f in layer l takes sense s with probability proportional to

    (m_fs + β) / (m_ls + V_l β)  ·  (n Σ_j λ_j n_js / n_j + α),

all counts leaving the token out. Size-proportional weights, λ_j = n_j / n, reduce the second
factor to Σ_j n_js + α, and the sampler is then exact. Uniform weights, λ_j = 1 / L, are the
paper's heuristic; an empty layer votes 1 / S for every sense. Sums are scalar and in a fixed order,
so a seed gives the same samples on every processor.

Most tokens keep their sense. A draw tries that sense first, so that no count changes unless the
token moves and the processor can start on the next one.
"""

import numpy as np

from lexsem.compiled import compiled
from lexsem.multiview import Corpus

_STEP = np.uint64(0x9E3779B97F4A7C15)


class SenseChain:
    """One Markov chain over the sense assignments (N,) of D instances' feature tokens.

    Attributes:
        alpha: α, or (S,) an α for each sense. It may be changed between runs.
        instance_counts: (D, L, S) n.
        feature_counts: (Σ V_l, S) m, the layers' vocabularies being stacked.
        layer_totals: (L, S) m, summed within each layer.
    """

    def __init__(
        self,
        corpus: Corpus,
        n_senses: int,
        alpha: float | np.ndarray,
        beta: float,
        uniform: bool,
        rng: np.random.Generator,
        frozen: tuple[np.ndarray, np.ndarray] | None = None,
        start: np.ndarray | None = None,
    ) -> None:
        """With `frozen`, m and its per-layer totals are those of a fitted model and stay fixed.

        Tokens begin with random senses, or with their instance's in `start` (D,).
        """
        self.corpus, self.alpha, self.beta = corpus, alpha, beta
        self.uniform, self.rng = uniform, rng
        self._counter = rng.integers(2**64, dtype=np.uint64)
        # Unsigned, so that compiled code need not check for negative indices.
        if start is None:
            self.assignments = rng.integers(n_senses, size=len(corpus.words), dtype=np.uint32)
        else:
            self.assignments = np.repeat(start.astype(np.uint32), corpus.lengths.sum(axis=1))
        self._features, self._learning = corpus.stacked_words().astype(np.uint32), frozen is None
        instances, layers = corpus.locate_tokens()
        self.instance_counts = np.zeros((*corpus.lengths.shape, n_senses), np.int32)
        np.add.at(self.instance_counts, (instances, layers, self.assignments), 1)
        if frozen is None:
            self.feature_counts = np.zeros((corpus.view_offsets[-1], n_senses), np.int32)
            np.add.at(self.feature_counts, (self._features, self.assignments), 1)
            self.layer_totals = self.instance_counts.sum(axis=0, dtype=np.int32)
        else:
            self.feature_counts, self.layer_totals = frozen

    def run(self, n_sweeps: int) -> np.ndarray:
        """Resample every token `n_sweeps` times. Returns n summed over them, shape (D, L, S)."""
        summed = np.zeros(self.instance_counts.shape, np.int64)
        self._counter = _run(
            self._features,
            self.corpus.bounds,
            self.assignments,
            self.instance_counts,
            self.feature_counts,
            self.layer_totals,
            self.corpus.vocabulary_sizes * float(self.beta),
            tuple(np.full(summed.shape[2], self.alpha, np.float64).tolist()),
            float(self.beta),
            self.uniform,
            self._learning,
            n_sweeps,
            np.uint64(self._counter),
            summed,
        )
        return summed

    def average(self, n_sweeps: int) -> np.ndarray:
        """θ̂, shape (D, S), over `n_sweeps` more sweeps."""
        return estimate_theta(self.run(n_sweeps) / n_sweeps, self.alpha, self.uniform)


def estimate_theta(counts: np.ndarray, alpha: float | np.ndarray, uniform: bool) -> np.ndarray:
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
    return (votes + alpha) / (n + np.full(n_senses, alpha).sum())


@compiled(inline="always")
def _uniform(z: np.uint64) -> float:
    """SplitMix64 (Steele, Lea and Flood 2014), which unlike NumPy's generators can be inlined."""
    z = (z ^ (z >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    z = (z ^ (z >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return float(np.int64((z ^ (z >> np.uint64(31))) >> np.uint64(11))) * 2.0**-53


@compiled(nogil=True, error_model="numpy")
def _run(
    features: np.ndarray,
    bounds: np.ndarray,
    assignments: np.ndarray,
    instance_counts: np.ndarray,
    feature_counts: np.ndarray,
    layer_totals: np.ndarray,
    prior_masses: np.ndarray,
    alphas: tuple[float, ...],
    beta: float,
    uniform: bool,
    learning: bool,
    n_sweeps: int,
    counter: np.uint64,
    summed: np.ndarray,
) -> np.uint64:
    # A tuple's length is part of its type, so the loops over senses are compiled for this S.
    n_senses, alpha = len(alphas), np.array(alphas)
    n_instances, n_layers, _ = instance_counts.shape
    inverses = 1 / (layer_totals + prior_masses.reshape(-1, 1))
    elsewhere, c = np.empty(n_senses), np.empty(n_senses)  # a sense weighs (m_fs + β) c_s
    all_counts, all_sums = instance_counts.reshape(-1), summed.reshape(-1)
    left_out = 1 if learning else 0
    for _ in range(n_sweeps):
        for i in range(n_instances):
            share = (bounds[i, -1] - bounds[i, 0] - 1) / n_layers  # n λ_j under uniform weights
            for layer in range(n_layers):
                first, stop = np.uint64(bounds[i, layer]), np.uint64(bounds[i, layer + 1])
                if first == stop:
                    continue
                # While this layer is resampled, α and the other layers' votes stay the same.
                own_vote = abstentions = 0.0
                for s in range(n_senses):
                    elsewhere[s] = alpha[s]
                for j in range(n_layers):
                    size = bounds[i, j + 1] - bounds[i, j] - (j == layer)
                    if size == 0:
                        abstentions += share / n_senses if uniform else 0.0
                        continue
                    vote = share / size if uniform else 1.0
                    if j == layer:
                        own_vote = vote
                    else:
                        for s in range(n_senses):
                            elsewhere[s] += vote * instance_counts[i, j, s]
                for s in range(n_senses):
                    elsewhere[s] += abstentions
                    votes = elsewhere[s] + own_vote * instance_counts[i, layer, s]
                    c[s] = votes * inverses[layer, s]

                for token in range(first, stop):
                    f, old = features[token], assignments[token]
                    inverse_old = 1 / (layer_totals[layer, old] - left_out + prior_masses[layer])
                    votes = elsewhere[old] + own_vote * (instance_counts[i, layer, old] - 1)
                    c_old, m_old = votes * inverse_old, feature_counts[f, old] + beta
                    stay, total = (m_old - left_out) * c_old, 0.0
                    for s in range(n_senses):
                        total += (feature_counts[f, s] + beta) * c[s]
                    counter += _STEP
                    point = _uniform(counter) * (total - m_old * c[old] + stay) - stay
                    if point < 0:
                        continue

                    new, total, c[old] = np.uint32(0), 0.0, 0.0
                    for s in range(n_senses - 1):
                        total += (feature_counts[f, s] + beta) * c[s]
                        new += np.uint32(total <= point)
                    assignments[token] = new
                    instance_counts[i, layer, old] -= 1
                    instance_counts[i, layer, new] += 1
                    if learning:
                        feature_counts[f, old] -= 1
                        feature_counts[f, new] += 1
                        layer_totals[layer, old] -= 1
                        layer_totals[layer, new] += 1
                        inverses[layer, old] = inverse_old
                        inverses[layer, new] = 1 / (layer_totals[layer, new] + prior_masses[layer])
                    c[old] = c_old
                    votes = elsewhere[new] + own_vote * instance_counts[i, layer, new]
                    c[new] = votes * inverses[layer, new]
        for cell in range(len(all_counts)):
            all_sums[cell] += all_counts[cell]
    return counter
