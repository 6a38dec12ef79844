"""Cross-lingual similarity sets from aligned monolingual ones (Camacho-Collados et al. 2015)."""

import numpy as np
import pandas as pd

from lexsem.errors import InputError, require_positive

_COLUMNS = ["word1", "word2", "rating"]


def cross_lingual_ratings(first: pd.DataFrame, second: pd.DataFrame, scale: float) -> pd.DataFrame:
    """Pairs of a word of `first`'s language and one of `second`'s: `word1 word2 rating`.

    Both tables have those columns, and their rows translate each other word for word. Rows (a, b)
    and (a′, b′) give (a, b′) and (b, a′) at their mean rating, unless the two ratings differ by
    more than a quarter of the `scale`. A pair that arises more than once gets its mean.

    Args:
        scale: the highest possible rating less the lowest, which must be the same in both tables.
    """
    require_positive(scale=scale)
    for table in (first, second):
        if not set(_COLUMNS) <= set(table.columns) or table[_COLUMNS].isna().any(axis=None):
            raise InputError("Each table needs the columns word1, word2 and rating, with no gaps.")
        if not pd.api.types.is_numeric_dtype(table.rating) or np.ptp(table.rating) > scale:
            raise InputError(f"The ratings must be numbers that span at most the scale, {scale}.")
    if len(first) != len(second):
        raise InputError(
            f"Aligned tables are equally long, but these have {len(first)} and {len(second)} rows."
        )
    rows = []
    for (a, b, ours), (a_, b_, theirs) in zip(
        first[_COLUMNS].values, second[_COLUMNS].values, strict=True
    ):
        if round(abs(ours - theirs), 9) <= scale / 4:
            rows += [(a, b_, (ours + theirs) / 2), (b, a_, (ours + theirs) / 2)]
    pairs = pd.DataFrame(rows, columns=_COLUMNS)
    return pairs.groupby(_COLUMNS[:2], sort=False, as_index=False).rating.mean()
