"""From sub-corpus counts to NASARI's lexical, unified and embedded vectors.

S senses, V terms. `counts` holds f(w) for each sense's sub-corpus, and `reference` holds F(w).
"""

from collections.abc import Mapping
from functools import reduce
from typing import TYPE_CHECKING

import numpy as np
from scipy import sparse
from sklearn.preprocessing import normalize

from lexsem.errors import InputError, require_choice
from lexsem.nasari.inventory import Pages
from lexsem.nasari.overlap import RankedVectors
from lexsem.nasari.specificity import specificity
from lexsem.vocabulary import Vocabulary

if TYPE_CHECKING:
    from gensim.models import KeyedVectors

_BLOCK = 4096  # senses at a time: their candidate dimensions far outnumber those that survive


def page_weights(pages: Pages, weights: Mapping[str, float]) -> sparse.csr_array:
    """λ, shape (S, P). A page linked in several ways counts once, so that f never exceeds F."""
    for relation in weights:
        require_choice("Each relation in weights", relation, pages.links)
    if not weights or not all(0 < weight <= 1 for weight in weights.values()):
        raise InputError(f"weights must give relations a weight in (0, 1], not {weights}.")
    weighted = ((pages.links[name] != 0) * float(weight) for name, weight in weights.items())
    return sparse.csr_array(reduce(lambda a, b: a.maximum(b), weighted))


def specific_dimensions(
    counts: sparse.csr_array,
    sizes: np.ndarray,
    reference: np.ndarray,
    total: float,
    threshold: float,
) -> sparse.csr_array:
    """Replace each count f by its specificity, given t = `sizes` (S,) and T = `total`.

    Entries below `threshold` are dropped.
    """
    t = np.repeat(sizes, np.diff(counts.indptr))
    scores = specificity(total, t, reference[counts.indices], counts.data)
    # Single precision also evens out last-digit differences that would reorder tied terms.
    kept = np.where(scores >= threshold, scores, 0).astype(np.float32)
    vectors = sparse.csr_array((kept, counts.indices, counts.indptr), shape=counts.shape, copy=True)
    vectors.eliminate_zeros()
    return vectors


def lexical_vectors(
    counts: sparse.csr_array, reference: np.ndarray, threshold: float
) -> sparse.csr_array:
    """(S, V): the terms that are specific to each sub-corpus."""
    return specific_dimensions(counts, counts.sum(axis=1), reference, reference.sum(), threshold)


def unified_vectors(
    counts: sparse.csr_array,
    reference: np.ndarray,
    threshold: float,
    lemmas: sparse.csr_array,
    hypernyms: sparse.csr_array,
    lexical: sparse.csr_array | None,
) -> sparse.csr_array:
    """(S, S): sibling terms are pooled under their hypernym h, which becomes the dimension.

    Args:
        lemmas: (S, V), marking each sense's own terms.
        hypernyms: (S, S), marking each sense's direct hypernyms.
        lexical: if given, h must also have a lemma in the sense's lexical vector.
    """
    below = ((hypernyms.T @ lemmas) != 0).astype(np.float64)
    cluster = ((below + lemmas) != 0).astype(np.float64)  # L_h
    cluster_reference, total = cluster @ reference, reference.sum()
    below, cluster, own = below.T.tocsr(), cluster.T.tocsr(), lemmas.T.tocsr()
    blocks = []
    for start in range(0, counts.shape[0], _BLOCK):
        block = counts[start : start + _BLOCK]
        eligible = (block != 0) @ below >= 2
        if lexical is not None:
            eligible = eligible.multiply(lexical[start : start + _BLOCK] @ own != 0)
        pooled = (block @ cluster).multiply(eligible).tocsr()
        sizes = block.sum(axis=1)
        blocks.append(specific_dimensions(pooled, sizes, cluster_reference, total, threshold))
    return sparse.vstack(blocks, "csr")


def embedded_vectors(
    lexical: RankedVectors,
    terms: Vocabulary,
    word_vectors: "KeyedVectors",
    reference: np.ndarray | None,
) -> np.ndarray:
    """(S, d): the mean of the lexical terms' word vectors, weighted by 1 / rank.

    A term with no word vector is skipped, and the others keep their ranks. A sense with no such
    term at all gets zeros. Given `reference`, the word vectors are first scaled to unit length,
    centred on the corpus's average token and scaled again: otherwise every mean drifts towards
    the direction that all frequent words share.
    """
    rows = np.array([word_vectors.key_to_index.get(term, -1) for term in terms])
    known = np.flatnonzero(rows >= 0)
    if not len(known):
        raise InputError("No term of the pages has a word vector. Terms are in lower case.")
    harmonic = lexical.weights.copy()
    harmonic.data = (1 / lexical.ranks).astype(np.float32)
    harmonic = harmonic[:, known]
    table = word_vectors.vectors[rows[known]]
    if not np.isfinite(table).all():
        raise InputError("The word vectors hold NaN or infinite values.")
    if reference is not None:
        table = normalize(table)
        table -= np.average(table, axis=0, weights=reference[known]).astype(table.dtype)
        table = normalize(table)
    embedded = harmonic @ table
    totals = harmonic.sum(axis=1)[:, None]
    return np.divide(embedded, totals, out=embedded, where=totals > 0)
