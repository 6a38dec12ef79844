"""Rows of SemEval's scores, with intervals over words."""

from collections.abc import Iterator, Sequence

import numpy as np
import pandas as pd
from scipy import stats

from lexsem.evaluation.intervals import bootstrap
from lexsem.evaluation.sense_mapping import Split, supervised_counts
from lexsem.experiments.experiment import ResultRow, scored
from lexsem.formats.sense_keys import Key


def mean_counts(keys: Sequence[Key], splits: Sequence[Split]) -> pd.DataFrame:
    """`supervised_counts` averaged over runs, and scaled to count each scored instance once."""
    counts = pd.concat([supervised_counts(key, splits) for key in keys]).groupby("word").mean()
    distinct = {name for _, scored in splits for answers in scored.values() for name in answers}
    return counts * len(distinct) / counts.total.sum()


def recall(dataset: str, system: str, counts: pd.DataFrame) -> Iterator[ResultRow]:
    n = round(counts.total.sum())
    yield scored(dataset, system, "recall", bootstrap(_share, counts.correct, counts.total), n)
    yield scored(dataset, system, "answered", _share(counts.answered, counts.total), n)


def recall_gain(
    dataset: str, system: str, ours: pd.DataFrame, theirs: pd.DataFrame
) -> Iterator[ResultRow]:
    """The difference in recall, and a two-sided permutation test over words."""
    gains, n = ours.correct - theirs.correct, round(ours.total.sum())
    yield scored(dataset, system, "gain", bootstrap(_share, gains, ours.total), n)
    test = stats.permutation_test([gains], np.sum, permutation_type="samples", rng=0)
    yield scored(dataset, system, "p", test.pvalue, n)


def _share(parts: np.ndarray, totals: np.ndarray) -> float:
    return float(100 * parts.sum() / totals.sum())
