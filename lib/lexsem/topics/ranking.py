"""Scores of candidate translations, as the table that users see."""

from collections.abc import Iterable, Sequence

import numpy as np
import pandas as pd

from lexsem.arrays import best_first


def translation_table(
    scored_words: Iterable[tuple[str, np.ndarray]], candidates: Sequence[str], top: int
) -> pd.DataFrame:
    """Rank `candidates` for each (word, scores) pair: `word rank translation score`.

    A candidate whose score is −∞ is not listed.
    """
    rows = [
        (word, rank, candidates[column], float(scores[column]))
        for word, scores in scored_words
        for rank, column in enumerate(best_first(scores, top), start=1)
        if scores[column] > -np.inf
    ]
    return pd.DataFrame(rows, columns=["word", "rank", "translation", "score"])
