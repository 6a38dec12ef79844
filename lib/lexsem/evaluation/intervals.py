"""Confidence intervals."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike
from scipy import stats


class Estimate(NamedTuple):
    """A value with its 95% interval. It formats as "value (low, high)"."""

    value: float
    low: float
    high: float

    def __format__(self, spec: str) -> str:
        return f"{self.value:{spec}} ({self.low:{spec}}, {self.high:{spec}})".replace("-", "−")


def bootstrap(statistic: Callable[..., float], *columns: ArrayLike) -> Estimate:
    """Percentile interval of `statistic(*columns)`, resampling whole rows.

    A row should be the unit that is independent: a noun, say, rather than one of its sentences.
    """
    arrays = [np.asarray(column, np.float64) for column in columns]
    rng = np.random.default_rng(0)
    n = len(arrays[0])
    samples = (rng.integers(n, size=n) for _ in range(2000))
    replicates = [statistic(*(array[rows] for array in arrays)) for rows in samples]
    low, high = np.percentile(replicates, [2.5, 97.5])
    return Estimate(float(statistic(*arrays)), float(low), float(high))


def cluster_bootstrap(
    statistic: Callable[..., float], groups: ArrayLike, *columns: ArrayLike
) -> Estimate:
    """Like `bootstrap`, resampling whole `groups` of rows."""
    arrays = [np.asarray(column, np.float64) for column in columns]
    _, numbers, sizes = np.unique(groups, return_inverse=True, return_counts=True)
    members = np.split(np.argsort(numbers, kind="stable"), sizes.cumsum()[:-1])

    def of_groups(drawn: np.ndarray) -> float:
        rows = np.concatenate([members[int(group)] for group in drawn])
        return statistic(*(array[rows] for array in arrays))

    return bootstrap(of_groups, np.arange(len(members)))


def mean_interval(values: ArrayLike) -> Estimate:
    """The mean of `values`, with a bootstrap interval."""
    return bootstrap(np.mean, values)


def seed_interval(values: ArrayLike) -> Estimate:
    """The mean over a few runs, with Student's interval: too few for a bootstrap."""
    runs = np.asarray(values, np.float64)
    mean, margin = float(runs.mean()), float(stats.t.ppf(0.975, len(runs) - 1) * stats.sem(runs))
    return Estimate(mean, mean - margin, mean + margin)
