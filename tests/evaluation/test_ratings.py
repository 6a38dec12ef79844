import numpy as np
import pandas as pd
import pytest
from scipy import stats

from lexsem.errors import InputError
from lexsem.evaluation.cross_lingual_ratings import cross_lingual_ratings
from lexsem.evaluation.ratings import harmonic_correlation, pearson


def _table(*rows):
    return pd.DataFrame(rows, columns=["word1", "word2", "rating"])


def test_cross_lingual_pairs_are_crossed_filtered_and_merged():
    english = _table(("cup", "mug", 3.1), ("cup", "bowl", 2.0), ("dog", "cat", 1.0))
    spanish = _table(("taza", "jarra", 2.1), ("taza", "jarra", 2.4), ("perro", "gato", 2.01))
    assert cross_lingual_ratings(english, spanish, 4).round(9).values.tolist() == [
        ["cup", "jarra", 2.4],  # the mean of 2.6 and 2.2
        ["mug", "taza", 2.6],
        ["bowl", "taza", 2.2],
    ]
    for cause, second, scale in [
        ("3 and 2 rows", spanish[:2], 4),
        ("at most the scale", spanish, 1),
        ("no gaps", spanish.assign(rating=np.nan), 4),
    ]:
        with pytest.raises(InputError, match=cause):
            cross_lingual_ratings(english, second, scale)


def test_correlations_fill_gaps_with_the_mean():
    gold, scores = pd.Series([1.0, 2, 3, 5, 9]), pd.Series([0, 1, np.nan, 7, 4])
    r, rho = (f([0, 1, 3, 7, 4], gold)[0] for f in (stats.pearsonr, stats.spearmanr))
    assert pearson(scores, gold).value == pytest.approx(r)
    assert harmonic_correlation(scores, gold).value == pytest.approx(stats.hmean([r, rho]))
    assert harmonic_correlation(scores * np.nan, gold).value == 0
