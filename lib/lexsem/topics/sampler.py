"""Collapsed Gibbs sampling for bilingual LDA.

A token of word w in language l of pair d takes topic k with probability proportional to

    (v_wk + β) · c_k,    where    c_k = (n_dk + α) / (v_lk + V_l β).

Most v_wk are zero, so the mass is split into Σ_k v_wk c_k, summed over the word's few topics, and
β Σ_k c_k, which is kept up to date and seldom searched (Yao, Mimno and McCallum 2009). The draw is
exact, and its cost hardly depends on K. All sums are scalar and in a fixed order, so a seed gives
the same samples on every processor.
"""

import numba
import numpy as np
from scipy import sparse

from lexsem.multiview import Corpus


class Chain:
    """One Markov chain over the topic assignments z (N,) of a corpus."""

    def __init__(
        self, corpus: Corpus, n_topics: int, alpha: float, beta: float, rng: np.random.Generator
    ) -> None:
        self.corpus, self.alpha, self.beta, self.rng = corpus, alpha, beta, rng
        self.n_topics = n_topics
        # Unsigned, so that compiled code need not check for negative indices.
        self.assignments = rng.integers(n_topics, size=len(corpus.words), dtype=np.uint32)
        self._words = corpus.stacked_words().astype(np.uint32)
        self._topic_totals = np.zeros((len(corpus.vocabulary_sizes), n_topics), np.int32)
        np.add.at(self._topic_totals, (corpus.locate_tokens()[1], self.assignments), 1)

        # Each word owns a run of (topic, count) slots: as many as it could ever fill.
        counts = self.word_topic_counts()
        capacity = np.minimum(counts.sum(axis=1), n_topics)
        self._first_slot = (np.cumsum(capacity) - capacity).astype(np.uint32)
        self._n_used = np.diff(counts.indptr).astype(np.uint32)
        self._slots = np.zeros((capacity.sum(), 2), np.uint32)
        shift = np.repeat(self._first_slot - counts.indptr[:-1], self._n_used)
        self._slots[np.arange(counts.nnz) + shift] = np.column_stack([counts.indices, counts.data])

    def sweep(self) -> None:
        """Resample every token once."""
        uniforms = self.rng.random(len(self._words))
        for language, size in enumerate(self.corpus.vocabulary_sizes):
            _sweep_language(
                self._words,
                self.corpus.bounds,
                language,
                self.assignments,
                self._topic_totals[language],
                self._slots,
                self._first_slot,
                self._n_used,
                float(self.alpha),
                float(self.beta),
                float(size * self.beta),
                uniforms,
            )

    def word_topic_counts(self) -> sparse.csr_array:
        """v, shape (V_source + V_target, K)."""
        ones = np.ones(len(self._words), np.int32)
        shape = (self.corpus.view_offsets[-1], self.n_topics)
        return sparse.csr_array((ones, (self._words, self.assignments)), shape=shape)


@numba.njit(cache=True, inline="always")
def _search(weights: np.ndarray, point: float) -> int:
    """The first position at which the running sum of `weights` passes `point`."""
    start = 0
    while start + 8 < len(weights):  # skip eight at a time; a tree of sums does not wait on itself
        w = weights[start : start + 8]
        block = ((w[0] + w[1]) + (w[2] + w[3])) + ((w[4] + w[5]) + (w[6] + w[7]))
        if point < block:
            break
        point -= block
        start += 8
    while start < len(weights) - 1 and point >= weights[start]:
        point -= weights[start]
        start += 1
    return start


@numba.njit(cache=True, nogil=True, error_model="numpy")
def _sweep_language(
    words: np.ndarray,
    bounds: np.ndarray,
    language: int,
    assignments: np.ndarray,
    topic_totals: np.ndarray,
    slots: np.ndarray,
    first_slot: np.ndarray,
    n_used: np.ndarray,
    alpha: float,
    beta: float,
    prior_mass: float,
    uniforms: np.ndarray,
) -> None:
    n_topics = len(topic_totals)
    pair_counts = np.full(n_topics, alpha)  # n_dk + α
    inverse_totals = 1 / (topic_totals + prior_mass)
    c = alpha * inverse_totals
    cumulative = np.empty(n_topics)
    c_sum = 0.0
    for topic in range(n_topics):
        c_sum += c[topic]

    def move(topic: int, change: int) -> float:
        """Add a token to a topic or take one away, and return the change in c_k."""
        pair_counts[topic] += change
        topic_totals[topic] += change
        inverse_totals[topic] = 1 / (topic_totals[topic] + prior_mass)
        before = c[topic]
        c[topic] = pair_counts[topic] * inverse_totals[topic]
        return c[topic] - before

    for pair in range(len(bounds)):
        for topic in assignments[bounds[pair, 0] : bounds[pair, -1]]:
            pair_counts[topic] += 1
            c[topic] = pair_counts[topic] * inverse_totals[topic]
            c_sum += inverse_totals[topic]

        for token in range(bounds[pair, language], bounds[pair, language + 1]):
            word, old = words[token], assignments[token]
            c_sum += move(old, -1)
            first, used = first_slot[word], n_used[word]
            word_mass, old_slot = 0.0, 0
            for slot in range(used):
                topic = slots[first + slot, 0]
                old_slot += slot * (topic == old)
                word_mass += (slots[first + slot, 1] - (topic == old)) * c[topic]
                cumulative[slot] = word_mass

            point = uniforms[token] * (word_mass + beta * c_sum)
            new_slot = 0
            if point < word_mass:
                for slot in range(used):
                    new_slot += cumulative[slot] <= point
                new = slots[first + new_slot, 0]
            else:
                new = np.uint32(_search(c, (point - word_mass) / beta))
                while new_slot < used and slots[first + new_slot, 0] != new:
                    new_slot += 1

            slots[first + old_slot, 1] -= 1
            if new_slot < used:
                slots[first + new_slot, 1] += 1
            if slots[first + old_slot, 1] == 0:
                n_used[word] -= 1
                slots[first + old_slot, 0] = slots[first + used - 1, 0]
                slots[first + old_slot, 1] = slots[first + used - 1, 1]
            if new_slot == used:
                slots[first + n_used[word], 0] = new
                slots[first + n_used[word], 1] = 1
                n_used[word] += 1
            assignments[token] = new
            c_sum += move(new, 1)

        for topic in assignments[bounds[pair, 0] : bounds[pair, -1]]:
            c_sum -= inverse_totals[topic]
            pair_counts[topic] = alpha
            c[topic] = alpha * inverse_totals[topic]
