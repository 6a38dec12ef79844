"""From sub-corpus counts to NASARI's lexical, unified and embedded vectors.

S senses, V terms. `counts` holds f(w) for each sub-corpus, and `reference` holds F(w).
"""

import re
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

import numpy as np
from scipy import sparse
from sklearn.preprocessing import normalize

from lexsem.errors import InputError
from lexsem.formats.vectors import keyed_vectors
from lexsem.nasari.inventory import Inventory
from lexsem.nasari.overlap import RankedVectors
from lexsem.nasari.pages import incidence
from lexsem.nasari.specificity import specificity
from lexsem.vocabulary import Vocabulary

if TYPE_CHECKING:
    from gensim.models import KeyedVectors


def specific_dimensions(
    counts: sparse.csr_array,
    sizes: np.ndarray,
    reference: np.ndarray,
    total: float,
    threshold: float,
    outside: bool = False,
) -> sparse.csr_array:
    """Replace each count f by its specificity, given t = `sizes` (n,) and T = `total`.

    Entries below `threshold` are dropped. A text from `outside` the reference corpus is first
    added to it, since the formula draws the one from the other.
    """
    t, f = np.repeat(sizes, np.diff(counts.indptr)), counts.data
    scores = specificity(total + outside * t, t, reference[counts.indices] + outside * f, f)
    return _with_values(counts, np.where(scores >= threshold, scores, 0))


def lexical_vectors(
    counts: sparse.csr_array, reference: np.ndarray, threshold: float, outside: bool = False
) -> sparse.csr_array:
    """(n, V): the terms that are specific to each sub-corpus."""
    sizes = counts.sum(axis=1, dtype=np.float64)
    return specific_dimensions(counts, sizes, reference, reference.sum(), threshold, outside)


def tf_idf_vectors(counts: sparse.csr_array, idf: np.ndarray) -> sparse.csr_array:
    """(n, V): f(w) × `idf`, the baseline for specificity."""
    return _with_values(counts, counts.data * idf[counts.indices])


class Clusters:
    """The terms L_h that are pooled under each hypernym h, for unified vectors."""

    def __init__(self, inventory: Inventory, terms: Vocabulary, reference: np.ndarray) -> None:
        known = [[terms.ids[t] for t in lemmas if t in terms.ids] for lemmas in inventory.lemmas]
        own = incidence(known, len(terms))
        below = (incidence(inventory.hypernyms, len(known)).T @ own != 0).astype(np.float64)
        members = (below + own != 0).astype(np.float64)
        self._own, self._below, self._members = (m.T.tocsr() for m in (own, below, members))
        self._reference, self._total = members @ reference, reference.sum()

    def unified_vectors(
        self,
        counts: sparse.csr_array,
        threshold: float,
        lexical: sparse.csr_array | None,
        outside: bool = False,
    ) -> sparse.csr_array:
        """(n, S): sibling terms are pooled under their hypernym h, which becomes the dimension.

        Args:
            lexical: if given, h must also have a lemma in the lexical vector.
        """
        eligible = (counts != 0) @ self._below >= 2
        if lexical is not None:
            eligible = eligible.multiply(lexical @ self._own != 0)
        pooled = (counts @ self._members).multiply(eligible).tocsr()
        sizes = counts.sum(axis=1, dtype=np.float64)
        return specific_dimensions(pooled, sizes, self._reference, self._total, threshold, outside)


def word_table(
    terms: Sequence[str], word_vectors: "KeyedVectors", frequencies: np.ndarray | None
) -> tuple[Vocabulary, np.ndarray]:
    """Those `terms` that have a word vector, in any letter case, and their vectors E(w).

    Given the terms' `frequencies`, the vectors are scaled to unit length, centred on the average
    token and scaled again: otherwise every mean drifts towards the direction that all frequent
    words share.
    """
    listed = Vocabulary(word_vectors.index_to_key)
    rows = {at: row for at, word in enumerate(terms) if (row := listed.find(word)) is not None}
    if not rows:
        raise InputError("No term of the pages has a word vector. Are they in the same language?")
    table = word_vectors.vectors[list(rows.values())].astype(np.float32, copy=False)
    if not np.isfinite(table).all():
        raise InputError("The word vectors hold NaN or infinite values.")
    if frequencies is not None:
        table = normalize(table)
        table -= np.average(table, axis=0, weights=frequencies[list(rows)]).astype(table.dtype)
        table = normalize(table)
    return Vocabulary(terms[at] for at in rows), table


def embedded_vectors(lexical: RankedVectors, columns: list[int], table: np.ndarray) -> np.ndarray:
    """(n, d): the mean of the lexical terms' word vectors, weighted by 1 / rank.

    `table` has the vectors of the dimensions `columns`. Any other term is skipped, and these keep
    their ranks. A row with no such term at all gets zeros.
    """
    return weighted_means(lexical.harmonic()[:, columns], table)


def weighted_means(weights: sparse.csr_array, table: np.ndarray) -> np.ndarray:
    """For each row of `weights`, that mean of the rows of `table`; zeros for an empty one."""
    sums, totals = weights @ table, weights.sum(axis=1)[:, None]
    return np.divide(sums, totals, out=sums, where=totals > 0)


def _with_values(counts: sparse.csr_array, values: np.ndarray) -> sparse.csr_array:
    # Single precision also evens out last-digit differences that would reorder tied terms.
    parts = values.astype(np.float32), counts.indices, counts.indptr
    vectors = sparse.csr_array(parts, shape=counts.shape, copy=True)
    vectors.eliminate_zeros()
    return vectors.copy()  # which frees the dropped entries


def phrase_vectors(vectors: "KeyedVectors", terms: Iterable[str]) -> "KeyedVectors":
    """A vector for each term that has any known word: the mean of its words' unit vectors."""
    parts = {t: [t] if t in vectors else re.split("[_-]", t) for t in terms}
    rows = {
        t: [vectors.key_to_index[w] for w in words if w in vectors] for t, words in parts.items()
    }
    known = [t for t in rows if rows[t]]
    members = incidence([rows[t] for t in known], len(vectors)).astype(np.float32)
    return keyed_vectors(known, weighted_means(members, vectors.get_normed_vectors()))
