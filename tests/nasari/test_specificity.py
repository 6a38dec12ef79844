import math

import numpy as np
import pytest

from lexsem.errors import InputError
from lexsem.nasari import specificity


def exact(T, t, F, f):
    tail = sum(math.comb(F, i) * math.comb(T - F, t - i) for i in range(f, min(F, t) + 1))
    return math.log10(math.comb(T, t)) - math.log10(tail)


def test_every_small_case_equals_integer_arithmetic():
    T = 24
    cases = [
        (T, t, F, f)
        for t in range(T + 1)
        for F in range(T + 1)
        for f in range(max(0, F + t - T), min(F, t) + 1)
    ]
    expected = [exact(T, t, F, f) if f * T > t * F else 0 for T, t, F, f in cases]
    np.testing.assert_allclose(specificity(*np.transpose(cases)), expected, atol=1e-10)


@pytest.mark.parametrize(
    "case", [(10**6, 1000, 100, 3), (10**9, 2000, 5000, 200), (10**5, 1000, 30_000, 301)]
)
def test_large_cases_equal_integer_arithmetic(case):
    assert specificity(*case) == pytest.approx(exact(*case), abs=1e-5)


def test_fractional_counts_rise_smoothly_between_whole_ones():
    scores = specificity(10_000, 30, 6, np.linspace(1, 6, 501))
    assert np.diff(scores).min() > 0 and np.diff(scores).max() < 0.06


@pytest.mark.parametrize(
    "case", [(100, 10, 3, 4), (100, 10, 10, -1), (10, 8, 8, 1), (9, 3, 3, np.nan)]
)
def test_impossible_counts_are_refused(case):
    with pytest.raises(InputError, match="Impossible counts"):
        specificity(*case)
