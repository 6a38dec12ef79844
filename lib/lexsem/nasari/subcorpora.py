"""Each sense's sub-corpus: which pages are in it, and with what weights λ."""

from collections.abc import Iterator, Mapping
from functools import reduce
from itertools import pairwise

import numpy as np
from scipy import sparse

from lexsem.errors import InputError, require_choice
from lexsem.nasari.overlap import RankedVectors
from lexsem.nasari.pages import Pages

LINKING = "linking"
_BLOCK_ENTRIES = 2_000_000  # counts far outnumber the dimensions that survive


def relations(pages: Pages) -> list[str]:
    return [*pages.links, *([LINKING] if pages.hyperlinks is not None else [])]


def link_weights(
    hyperlinks: sparse.csr_array,
    page_vectors: RankedVectors,
    threshold: float,
    max_links: int,
    min_overlap: int,
) -> sparse.csr_array:
    """(P, P): in each page's row, its WO with the pages that link to it, where that is enough."""
    incoming = sparse.coo_array(sparse.csr_array(hyperlinks.T != 0))
    targets, sources = incoming.coords
    scores = page_vectors.weighted_overlap(targets, sources, min_overlap)
    kept = scores > threshold
    weights = sparse.csr_array((scores[kept], (targets[kept], sources[kept])), incoming.shape)
    return RankedVectors(weights).truncated(max_links)


def page_weights(
    pages: Pages, weights: Mapping[str, float], linked: sparse.csr_array | None, always_borrow: bool
) -> sparse.csr_array:
    """λ, shape (S, P). A page linked in several ways counts once, so that f never exceeds F.

    Args:
        linked: the `link_weights`, which the weight of the relation "linking" multiplies.
        always_borrow: if false, only senses with no page of their own take their "neighbours".
    """
    for relation in weights:
        require_choice("Each relation in weights", relation, relations(pages))
    if not weights or not all(0 < weight <= 1 for weight in weights.values()):
        raise InputError(f"weights must give relations a weight in (0, 1], not {weights}.")
    strengths = {name: links != 0 for name, links in pages.links.items()}
    if not always_borrow and {"own", "neighbours"} <= strengths.keys():
        pageless = strengths["own"].sum(axis=1) == 0
        strengths["neighbours"] = sparse.csr_array(strengths["neighbours"] * pageless[:, None])
    if linked is not None:
        strengths[LINKING] = sparse.csr_array(strengths["own"] @ linked).minimum(1)
    weighted = (strengths[name] * float(weight) for name, weight in weights.items())
    return sparse.csr_array(reduce(lambda a, b: a.maximum(b), weighted))


def counted_blocks(
    weights: sparse.csr_array, page_counts: sparse.csr_array
) -> Iterator[sparse.csr_array]:
    """f(w) = Σ λᵢ fᵢ(w), for as many consecutive senses at a time as fit in a block."""
    entries = np.cumsum((weights != 0) @ np.diff(page_counts.indptr).astype(np.int64) + 500)
    cuts = [0, *np.flatnonzero(np.diff(entries // _BLOCK_ENTRIES)) + 1, len(entries)]
    page_counts = page_counts.astype(np.float64)
    for start, end in pairwise(cuts):
        yield weights[start:end] @ page_counts


def each_page(page_counts: sparse.csr_array) -> Iterator[sparse.csr_array]:
    """Like `counted_blocks`, with every page as its own sub-corpus."""
    return counted_blocks(sparse.eye_array(page_counts.shape[0], format="csr"), page_counts)
