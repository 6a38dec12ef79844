"""That the comparison is fair. The timings themselves come from `lexsem reproduce`."""

import numpy as np
import pytest

from lexsem.errors import LexsemError
from lexsem.experiments.nasari import speed

COUNTS = 10**6, np.array([1000, 1000, 10**5]), np.array([100, 100, 10**4]), np.array([3, 1, 5])


def test_both_sides_time_the_same_counts_above_chance():
    assert [row.n for row in speed.compare_specificity(*COUNTS)] == [2, 2]


def test_a_wrong_answer_is_not_timed(monkeypatch):
    monkeypatch.setattr(speed, "specificity", lambda T, t, F, f: np.ones(len(f)))
    with pytest.raises(LexsemError, match="differ"):
        speed.compare_specificity(*COUNTS)
