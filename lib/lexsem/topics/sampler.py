"""Collapsed Gibbs sampling for bilingual LDA.

A token of word w in language l of pair d takes topic k with probability proportional to

    (v_wk + β) · c_k,    where    c_k = (n_dk + α) / (v_lk + V_l β).

Most v_wk are zero, so the mass is split into Σ_k v_wk c_k, summed over the word's few topics, and
β Σ_k c_k, which is kept up to date (Yao, Mimno and McCallum 2009). Two more shortcuts save work:

- Moving a token changes two terms, so a run of tokens of one word shares a single sum.
- A token often keeps its topic, so that outcome is tested first, before any count is touched.

The draw is exact. All sums are scalar and in a fixed order, so a seed gives the same samples on
every processor.
"""

import numpy as np
from scipy import sparse

from lexsem.compiled import compiled
from lexsem.multiview import Corpus

_GROUP = np.uint32(32)  # topics under one partial sum of c
_ONE = np.uint64(1)


def gather_repeats(corpus: Corpus) -> Corpus:
    """The same bags, each sorted by word: the order that a `TopicChain` samples fastest."""
    pair, language = corpus.locate_tokens()
    return corpus._replace(words=corpus.words[np.lexsort((corpus.words, language, pair))])


class TopicChain:
    """One Markov chain over the topic assignments z (N,) of a corpus."""

    def __init__(
        self,
        corpus: Corpus,
        n_topics: int,
        alpha: float,
        beta: float,
        rng: np.random.Generator,
        pilot: "TopicChain | None" = None,
    ) -> None:
        """A token starts in a random topic, or in that of a token of its word in the `pilot`."""
        self.corpus, self.alpha, self.beta, self.rng = corpus, alpha, beta, rng
        self.n_topics = n_topics
        # Unsigned, so that compiled code need not check for negative indices.
        self.assignments = rng.integers(n_topics, size=len(corpus.words), dtype=np.uint32)
        self._words = corpus.stacked_words().astype(np.uint32)
        if pilot is not None:
            order, uses = (
                np.argsort(pilot._words, kind="stable"),
                np.bincount(pilot._words, minlength=corpus.view_offsets[-1]),
            )
            known = np.flatnonzero(uses[self._words])
            words = self._words[known]
            drawn = (uses.cumsum() - uses)[words] + rng.integers(uses[words])
            self.assignments[known] = pilot.assignments[order[drawn]]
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
                self.corpus.bounds.astype(np.uint64),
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


@compiled(inline="always")
def _search(weights: np.ndarray, start: int, stop: int, point: float) -> tuple[np.uint64, float]:
    """Where the running sum of `weights[start:stop]` passes `point`, and what is left of that."""
    at, last, four = np.uint64(start), np.uint64(stop) - _ONE, np.uint64(4)
    while at + four <= last:  # four at a time: a tree of sums does not wait on itself
        middle = at + _ONE + _ONE
        block = (weights[at] + weights[at + _ONE]) + (weights[middle] + weights[middle + _ONE])
        if point < block:
            break
        point -= block
        at += four
    while at < last and point >= weights[at]:
        point -= weights[at]
        at += _ONE
    return at, point


@compiled(nogil=True, error_model="numpy")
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
    pair_counts = np.zeros(n_topics, np.int32)  # n_dk
    pair_topics = np.empty(n_topics + 1, np.uint32)
    c, c_groups = np.zeros(n_topics), np.zeros((n_topics - 1) // _GROUP + 1)
    weights = np.empty(n_topics)  # v_wk c_k of the current word, by slot
    slot_of = np.zeros(n_topics, np.uint32)  # stale for topics that the current word lacks

    def set_c(topic: int, value: float) -> float:
        """Returns the change."""
        change = value - c[topic]
        c[topic] = value
        c_groups[topic // _GROUP] += change
        return change

    def refresh(topic: int) -> float:
        return set_c(topic, (pair_counts[topic] + alpha) / (topic_totals[topic] + prior_mass))

    def weigh(first: np.uint64, slot: int | np.uint64) -> float:
        topic = slots[first + slot, 0]
        weight = slots[first + slot, 1] * c[topic]
        weights[slot], slot_of[topic] = weight, slot
        return weight

    c_sum = 0.0
    for k in range(n_topics):
        c_sum += refresh(k)

    for pair in range(len(bounds)):
        n_pair_topics = np.uint64(0)
        for token in range(bounds[pair, 0], bounds[pair, -1]):
            topic = pair_topics[n_pair_topics] = assignments[token]
            n_pair_topics += np.uint64(pair_counts[topic] == 0)
            pair_counts[topic] += 1
        for i in range(n_pair_topics):
            c_sum += refresh(pair_topics[i])

        start = bounds[pair, language]
        first, used, word_mass = np.uint64(0), np.uint64(0), 0.0
        for token in range(start, bounds[pair, language + 1]):
            word, old = words[token], assignments[token]
            if token == start or word != words[token - _ONE]:
                first, used = np.uint64(first_slot[word]), np.uint64(n_used[word])
                odd = used & _ONE
                word_mass, other_half = weigh(first, used - _ONE) * odd, 0.0
                for i in range(used >> _ONE):
                    word_mass += weigh(first, i + i)
                    other_half += weigh(first, i + i + _ONE)
                word_mass += other_half

            old_slot = np.uint64(slot_of[old])
            c_old = (pair_counts[old] - 1 + alpha) / (topic_totals[old] - 1 + prior_mass)
            stay = (slots[first + old_slot, 1] - 1.0 + beta) * c_old
            others = word_mass - weights[old_slot]
            point = uniforms[token] * (stay + others + beta * (c_sum - c[old])) - stay
            if point < 0:
                continue

            weights[old_slot] = 0.0
            c_sum += set_c(old, 0.0)
            if point < others:
                new = slots[first + _search(weights, 0, used, point)[0], 0]
            else:
                group, point = _search(c_groups, 0, len(c_groups), (point - others) / beta)
                low = np.int64(group * _GROUP)
                new = np.uint32(_search(c, low, min(low + _GROUP, n_topics), point)[0])
            assignments[token] = new

            pair_counts[old] -= 1
            topic_totals[old] -= 1
            c_sum += set_c(old, c_old)
            slots[first + old_slot, 1] -= 1
            if slots[first + old_slot, 1]:
                word_mass = others + weigh(first, old_slot)
            else:
                used -= _ONE
                slots[first + old_slot, 0] = slots[first + used, 0]
                slots[first + old_slot, 1] = slots[first + used, 1]
                weigh(first, old_slot)
                word_mass = others

            new_slot = np.uint64(slot_of[new])
            if new_slot < used and slots[first + new_slot, 0] == new:
                word_mass -= weights[new_slot]
            else:
                new_slot = used
                used += _ONE
                slots[first + new_slot, 0], slots[first + new_slot, 1] = new, 0
            pair_counts[new] += 1
            topic_totals[new] += 1
            c_sum += refresh(new)
            slots[first + new_slot, 1] += 1
            word_mass += weigh(first, new_slot)
            n_used[word] = used

        n_pair_topics = np.uint64(0)
        for token in range(bounds[pair, 0], bounds[pair, -1]):
            topic = pair_topics[n_pair_topics] = assignments[token]
            n_pair_topics += np.uint64(pair_counts[topic] != 0)
            pair_counts[topic] = 0
        for i in range(n_pair_topics):
            c_sum += refresh(pair_topics[i])
