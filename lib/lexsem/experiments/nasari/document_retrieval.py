"""Cross-lingual document retrieval: finding each text's translation, by several kinds of vector."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from lexsem.nasari import Inventory, RankedVectors, TermCounts
from lexsem.nasari.mapping import translate_terms
from lexsem.nasari.retrieval import unified_texts
from lexsem.nasari.vectors import lexical_vectors
from lexsem.progress import track


def retrieval_ranks(
    foreign: Sequence[Sequence[str]],
    english: Sequence[Sequence[str]],
    inventory: Inventory,
    language: str,
) -> pd.DataFrame:
    """For each foreign text and each system, the rank of the English text at the same position.

    A tie counts against the partner, so a text with an empty vector ranks it last.
    """
    ours, theirs = TermCounts.of(foreign), TermCounts.of(english)
    translated = translate_terms(ours, inventory, language)
    columns = {
        t: at for at, t in enumerate(sorted({*ours.terms, *theirs.terms, *translated.terms}))
    }

    def lexical(texts: TermCounts) -> RankedVectors:
        counts = texts.over(columns).astype(np.float64)
        return RankedVectors(lexical_vectors(counts, counts.sum(axis=0), 2.0))

    def unified(strict: bool) -> list[RankedVectors]:
        sides = (ours, language), (theirs, "en")
        return [unified_texts(t, inventory, code, require_own_lemma=strict) for t, code in sides]

    targets, default = lexical(theirs), unified(False)
    return pd.DataFrame(
        {
            "Unified, the paper's rules": _ranks(unified(True), min_overlap=1),
            "Unified": _ranks(default),
            "Unified, by cosine": _ranks(default, min_overlap=None),
            "Lexical, shared spellings": _ranks([lexical(ours), targets]),
            "Lexical, translated": _ranks([lexical(translated), targets]),
        }
    )


def _ranks(sides: Sequence[RankedVectors], min_overlap: int | None = 5) -> list[int]:
    """By Weighted Overlap or, with no `min_overlap`, by cosine."""
    queries, targets = sides
    everything = np.arange(len(targets.sizes))

    def rank(row: int) -> int:
        if min_overlap is None:
            scores = queries.cosine(row, everything, targets)
        else:
            scores = queries.weighted_overlap(row, everything, min_overlap, targets)
        return int((scores >= scores[row]).sum())

    return [rank(row) for row in track(range(len(everything)), "Retrieving")]
