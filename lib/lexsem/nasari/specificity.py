"""Lexical specificity: how surprising a term's count in a sub-corpus is."""

import math

import numpy as np
from numpy.typing import ArrayLike

from lexsem.compiled import compiled
from lexsem.errors import InputError


def specificity(T: ArrayLike, t: ArrayLike, F: ArrayLike, f: ArrayLike) -> np.ndarray:
    """−log₁₀ P(X ≥ f), where X is hypergeometric. The arguments broadcast.

    A term that is no more frequent than chance (f ≤ tF/T) scores 0. Weighted sub-corpora have
    fractional counts; the gamma function extends the formula to them.

    Args:
        T: tokens in the reference corpus.
        t: tokens in the sub-corpus, which is part of it.
        F: the term's count in the reference corpus.
        f: the term's count in the sub-corpus.
    """
    T, t, F, f = np.broadcast_arrays(*(np.asarray(count, np.float64) for count in (T, t, F, f)))
    slack = 1e-9 * T  # sums of weights round
    if not np.all((f >= 0) & (f <= np.minimum(F, t) + slack) & (F + t - f <= T + slack)):
        raise InputError("Impossible counts: they must obey 0 ≤ f ≤ min(F, t) and F + t − f ≤ T.")
    return _specificities(*(count.flatten() for count in (T, t, F, f))).reshape(T.shape)


@compiled(nogil=True)
def _specificities(T: np.ndarray, t: np.ndarray, F: np.ndarray, f: np.ndarray) -> np.ndarray:
    scores = np.zeros(len(f))
    for i in range(len(f)):
        if f[i] * T[i] > t[i] * F[i]:
            scores[i] = max(0.0, -_log_tail(T[i], t[i], F[i], f[i]) / math.log(10))
    return scores


@compiled()
def _log_tail(T: float, t: float, F: float, f: float) -> float:
    # P(X = f) underflows, so it stays a logarithm and later terms are summed relative to it.
    log_first = _log_choose(F, f) + _log_choose(T - F, t - f) - _log_choose(T, t)
    total, term, i = 1.0, 1.0, f
    while i < min(F, t) and term > 1e-12 * total:
        term *= (F - i) * (t - i) / ((i + 1) * (T - F - t + i + 1))
        total += term
        i += 1
    return log_first + math.log(total)


@compiled()
def _log_choose(n: float, k: float) -> float:
    return math.lgamma(n + 1) - math.lgamma(k + 1) - math.lgamma(n - k + 1)
