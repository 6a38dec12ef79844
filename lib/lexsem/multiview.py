"""The model family of Parts 1 and 3: one θ per document, and one φ per view.

A view is a language in bilingual LDA and a feature layer in sense induction. Each view has its
own vocabulary; a document's views share its mixture θ over topics (or senses).
"""

from collections.abc import Sequence
from itertools import chain
from typing import NamedTuple

import numpy as np
from scipy.special import gammaln

from lexsem.vocabulary import Vocabulary


class Corpus(NamedTuple):
    """The tokens of D documents in L views, in one flat array.

    Attributes:
        words: (N,) each token's row in its own view's vocabulary.
        bounds: (D, L + 1); view l of document d is `words[bounds[d, l] : bounds[d, l + 1]]`.
        vocabulary_sizes: (L,) V_l.
    """

    words: np.ndarray
    bounds: np.ndarray
    vocabulary_sizes: np.ndarray

    @property
    def lengths(self) -> np.ndarray:
        """(D, L) the number of tokens in each view of each document."""
        return np.diff(self.bounds, axis=1)

    def locate_tokens(self) -> tuple[np.ndarray, np.ndarray]:
        """Each token's document (N,) and view (N,)."""
        bags = np.repeat(np.arange(self.lengths.size), self.lengths.ravel())
        return np.divmod(bags, len(self.vocabulary_sizes))

    @property
    def view_offsets(self) -> np.ndarray:
        """(L + 1,) where each view's rows begin when all vocabularies are stacked."""
        return np.concatenate([[0], np.cumsum(self.vocabulary_sizes)])

    def take(self, documents: np.ndarray) -> "Corpus":
        """Those `documents`, with the same vocabularies."""
        bounds = self.bounds[documents]
        sizes = bounds[:, -1] - bounds[:, 0]
        shifts = bounds[:, 0] - (sizes.cumsum() - sizes)
        tokens = np.arange(sizes.sum()) + shifts.repeat(sizes)
        return Corpus(self.words[tokens], bounds - shifts[:, None], self.vocabulary_sizes)

    def keeping(self, tokens: np.ndarray) -> "Corpus":
        """Only those `tokens` (N,) that are true, with the same documents and vocabularies."""
        n_before = np.concatenate([[0], np.cumsum(tokens)])
        return Corpus(self.words[tokens], n_before[self.bounds], self.vocabulary_sizes)

    def stacked_words(self) -> np.ndarray:
        """(N,) each token's row in the stacked vocabularies."""
        return (self.words + self.view_offsets[self.locate_tokens()[1]]).astype(np.int32)


def encode(
    documents: Sequence[Sequence[Sequence[str]]], vocabularies: Sequence[Vocabulary]
) -> Corpus:
    """Number the tokens of `documents[d][l]`, dropping those outside `vocabularies[l]`."""
    bags = [
        vocabulary.encode(bag)
        for document in documents
        for bag, vocabulary in zip(document, vocabularies, strict=True)
    ]
    ends = np.cumsum([0, *map(len, bags)])
    n_views = len(vocabularies)
    bounds = ends[np.arange(len(documents))[:, None] * n_views + np.arange(n_views + 1)]
    words = np.fromiter(chain.from_iterable(bags), np.int32)
    return Corpus(words, bounds, np.array([len(vocabulary) for vocabulary in vocabularies]))


def estimate_phi(counts: np.ndarray, beta: float) -> np.ndarray:
    """φ = P(word | topic), shape (V, K), from one view's word-by-topic `counts` (V, K)."""
    return (counts + beta) / (counts.sum(axis=0, dtype=np.float64) + len(counts) * beta)


def log_joint(
    corpus: Corpus, assignments: np.ndarray, n_topics: int, alpha: float | np.ndarray, beta: float
) -> float:
    """log P(words, z) with θ and φ integrated out, for topic `assignments` z (N,).

    `alpha` is one number, or one for each topic.
    """
    documents, views = corpus.locate_tokens()
    total = _log_dirichlet_multinomial(documents, assignments, n_topics, alpha)
    for view, size in enumerate(corpus.vocabulary_sizes):
        inside = views == view
        total += _log_dirichlet_multinomial(assignments[inside], corpus.words[inside], size, beta)
    return total


def _log_dirichlet_multinomial(
    groups: np.ndarray, outcomes: np.ndarray, n_outcomes: int, prior: float | np.ndarray
) -> float:
    """Log-probability of `outcomes` when each group draws from its own Dirichlet(prior) sample."""
    # Empty cells and groups contribute nothing, so no dense table is needed.
    cells, counts = np.unique_counts(groups.astype(np.int64) * n_outcomes + outcomes)
    sizes = np.unique_counts(groups).counts
    if isinstance(prior, np.ndarray):
        mass, prior = prior.sum(), prior[cells % n_outcomes]
    else:
        mass = n_outcomes * prior
    within = (gammaln(counts + prior) - gammaln(prior)).sum()
    return float(within - (gammaln(sizes + mass) - gammaln(mass)).sum())


def trace_points(n_sweeps: int) -> set[int]:
    """The sweeps after which to record `log_joint`: dense early on, where it moves fastest."""
    return {round(point) for point in np.geomspace(1, n_sweeps, 16)}
