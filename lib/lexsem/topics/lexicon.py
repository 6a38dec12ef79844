"""What a model keeps of its links: totals for each couple of words, and never a document."""

from typing import NamedTuple, Self

import numpy as np
from scipy import sparse

from lexsem.multiview import Corpus
from lexsem.topics.confidence import link_confidence
from lexsem.topics.counts import pair_counts
from lexsem.topics.links import Entries, link_entries, settle

_MIN_NEIGHBOUR_LINKS = 0.05


class BilingualLexicon(NamedTuple):
    """One direction of translation.

    Attributes:
        links: (V_source, V_target) n(w, t), how many tokens of w are linked to t.
        neighbours: (links.nnz, 2 V_source) for each stored n(w, t), how many of those tokens come
            right after content word c (column c) or before it (column V_source + c). Two words that
            are neighbours only once are left out.
        confidence: (V_source,) from 0 to 1, how firmly the pairs support each word's best link.
        uses: (V_source,) n(w), how often each word occurs.
    """

    links: sparse.csr_array
    neighbours: sparse.csr_array
    confidence: np.ndarray
    uses: np.ndarray

    @classmethod
    def learn(
        cls,
        corpus: Corpus,
        language: int,
        spellings: list[np.ndarray],
        tension: float,
        content: np.ndarray,
    ) -> Self:
        """Translate from `language`, 0 or 1, into the other. Tokens must be in text order.

        `spellings` and `tension` are as for `link_entries`, and `content` (V_source,) says which
        words count as neighbours.
        """
        sides = language, 1 - language
        source, target = (pair_counts(corpus, side) for side in sides)
        ours, theirs = (Entries.of(corpus, side) for side in sides)
        shape, n_pairs = (source.shape[0], target.shape[0]), source.shape[1]
        # A cell is a word in a pair, numbered as `source` stores it.
        cells = np.unique(ours.words.astype(np.int64) * n_pairs + ours.pairs, return_inverse=True)[
            1
        ]
        found = link_entries(ours, theirs, [spellings[side] for side in sides], tension).tocoo()
        places = theirs.words[found.row].astype(np.int32), cells.astype(np.int32)[found.col]
        links = sparse.csr_array((found.data, places), (shape[1], source.nnz)).tocoo()
        del found, places, ours, theirs, cells
        words = source.tocoo().row[links.col]
        keys, couples = np.unique(
            np.ravel_multi_index((words, links.row), shape), return_inverse=True
        )
        tokens = settle(links.data, links.col, source.data[links.col], couples)
        totals = np.bincount(couples, tokens).astype(np.float32)
        shares = (tokens / source.data[links.col]).astype(np.float32)
        by_cell = sparse.csr_array((shares, (couples, links.col)), (len(keys), source.nnz))
        neighbours = by_cell @ _repeated_neighbours(corpus, language, source, content)
        neighbours.data[neighbours.data < _MIN_NEIGHBOUR_LINKS] = 0
        neighbours.eliminate_zeros()
        by_word = sparse.csr_array((totals, np.unravel_index(keys, shape)), shape)
        confidence = link_confidence(source, target, by_word.argmax(axis=1))
        return cls(_compact(by_word), _compact(neighbours), confidence, source.sum(axis=1))

    def with_rows_of(self, other: "BilingualLexicon", first: int) -> Self:
        """This lexicon for the words before row `first`, and `other` for the rest."""
        own, rest = self.links.indptr[first], other.links.indptr[first]
        return type(self)(
            _compact(sparse.vstack([self.links[:first], other.links[first:]], "csr")),
            _compact(sparse.vstack([self.neighbours[:own], other.neighbours[rest:]], "csr")),
            np.r_[self.confidence[:first], other.confidence[first:]],
            np.r_[self.uses[:first], other.uses[first:]],
        )

    def beside(self, word: int, candidates: np.ndarray) -> sparse.csr_array:
        """(2 V_source, T) the `neighbours` of `word`, for each of T target words."""
        start, stop = self.links.indptr[word : word + 2]
        _, *places = np.intersect1d(self.links.indices[start:stop], candidates, return_indices=True)
        chosen = sparse.csr_array(
            (np.ones(len(places[0])), places), (stop - start, len(candidates))
        )
        return (self.neighbours[start:stop].T @ chosen).tocsr()


def _repeated_neighbours(
    corpus: Corpus, language: int, counts: sparse.csr_array, content: np.ndarray
) -> sparse.csr_array:
    """(counts.nnz, 2 V) the neighbours of each word in each pair."""
    pairs, languages = corpus.locate_tokens()
    pairs, words = pairs[languages == language], corpus.words[languages == language]
    n_words, n_pairs = counts.shape
    entries = np.unique(words.astype(np.int64) * n_pairs + pairs, return_inverse=True)[1]
    pairs, entries, words = (values[content[words]] for values in (pairs, entries, words))
    first = np.flatnonzero(pairs[:-1] == pairs[1:])
    bigrams = np.unique_all(words[first].astype(np.int64) * n_words + words[first + 1])
    first = first[bigrams.counts[bigrams.inverse_indices] > 1]
    rows = np.concatenate([entries[first + 1], entries[first]])
    columns = np.concatenate([words[first], n_words + words[first + 1]])
    ones = np.ones(len(rows), np.float32)
    return sparse.csr_array((ones, (rows, columns)), (counts.nnz, 2 * n_words))


def _compact(matrix: sparse.csr_array) -> sparse.csr_array:
    matrix.indices, matrix.indptr = sparse.safely_cast_index_arrays(matrix, np.int32)
    return matrix
