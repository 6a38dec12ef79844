"""Agreement between similarity scores and human ratings.

Intervals resample pairs. An unscored pair is never dropped: it gets the system's mean score.
"""

import numpy as np
import pandas as pd
from scipy.stats import rankdata

from lexsem.evaluation.intervals import Estimate, bootstrap


def spearman(scores: pd.Series, ratings: pd.Series) -> Estimate:
    return bootstrap(_rho, _filled(scores), ratings)


def pearson(scores: pd.Series, ratings: pd.Series) -> Estimate:
    return bootstrap(_r, _filled(scores), ratings)


def harmonic_correlation(scores: pd.Series, ratings: pd.Series) -> Estimate:
    """SemEval-2017's score: the harmonic mean of r and ρ, or 0 if either is not positive."""

    def mean(ours: np.ndarray, gold: np.ndarray) -> float:
        r, rho = _r(ours, gold), _rho(ours, gold)
        return 2 * r * rho / (r + rho) if min(r, rho) > 0 else 0.0

    return bootstrap(mean, _filled(scores), ratings)


def spearman_gain(scores: pd.Series, baseline: pd.Series, ratings: pd.Series) -> Estimate:
    """How much higher ρ is for `scores` than for `baseline`, on the same resampled pairs."""
    return bootstrap(
        lambda ours, theirs, gold: _rho(ours, gold) - _rho(theirs, gold),
        _filled(scores),
        _filled(baseline),
        ratings,
    )


def _filled(scores: pd.Series) -> pd.Series:
    return scores.fillna(scores.mean()).fillna(0)


def _r(a: np.ndarray, b: np.ndarray) -> float:
    """Scores that are all the same predict nothing."""
    return float(np.corrcoef(a, b)[0, 1]) if np.ptp(a) and np.ptp(b) else 0.0


def _rho(a: np.ndarray, b: np.ndarray) -> float:
    return _r(rankdata(a), rankdata(b))
