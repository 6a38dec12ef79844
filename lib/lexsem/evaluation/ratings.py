"""Agreement between similarity scores and human ratings."""

import numpy as np
import pandas as pd
from scipy.stats import rankdata

from lexsem.evaluation.intervals import Estimate, bootstrap


def spearman(scores: pd.Series, ratings: pd.Series) -> Estimate:
    """Spearman's ρ, resampling pairs. An unscored pair is not dropped: it gets the mean score."""
    return bootstrap(_rho, _filled(scores), ratings)


def spearman_gain(scores: pd.Series, baseline: pd.Series, ratings: pd.Series) -> Estimate:
    """How much higher ρ is for `scores` than for `baseline`, on the same resampled pairs."""
    return bootstrap(
        lambda ours, theirs, gold: _rho(ours, gold) - _rho(theirs, gold),
        _filled(scores),
        _filled(baseline),
        ratings,
    )


def _filled(scores: pd.Series) -> pd.Series:
    return scores.fillna(scores.mean())


def _rho(a: np.ndarray, b: np.ndarray) -> float:
    return float(np.corrcoef(rankdata(a), rankdata(b))[0, 1])
