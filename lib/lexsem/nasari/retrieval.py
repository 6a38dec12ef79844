"""Comparing whole texts across languages, through vectors whose dimensions are senses."""

from collections.abc import Iterable

import numpy as np
from scipy import sparse

from lexsem.errors import InputError
from lexsem.nasari import subcorpora, vectors
from lexsem.nasari.inventory import Inventory
from lexsem.nasari.overlap import RankedVectors
from lexsem.nasari.pages import TermCounts
from lexsem.vocabulary import Vocabulary


def unified_texts(
    texts: Iterable[Iterable[str]] | TermCounts,
    inventory: Inventory,
    language: str,
    *,
    threshold: float = 2.0,
    require_own_lemma: bool = False,
) -> RankedVectors:
    """(n, S): the unified vector of each text, the texts together being the reference corpus.

    Only `language`'s words and the taxonomy are used, so two languages' vectors share dimensions
    although nothing is translated. The settings are those of `Nasari`.
    """
    counted = texts if isinstance(texts, TermCounts) else TermCounts.of(texts)
    if not counted.terms:
        raise InputError("The texts have no terms.")
    reference = counted.counts.astype(np.float64).sum(axis=0)
    clusters = vectors.Clusters(
        inventory.in_language(language), Vocabulary(counted.terms), reference
    )
    blocks = []
    for counts in subcorpora.each_page(counted.counts):
        own = vectors.lexical_vectors(counts, reference, threshold) if require_own_lemma else None
        blocks.append(clusters.unified_vectors(counts, threshold, own))
    return RankedVectors(sparse.vstack(blocks, "csr"))
