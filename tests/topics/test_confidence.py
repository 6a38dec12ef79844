import numpy as np
import pytest
from scipy.stats import chi2_contingency

from lexsem.topics import BilingualLDA
from lexsem.topics.confidence import log_likelihood_ratio


def test_the_likelihood_ratio_is_half_of_scipys_g_statistic():
    g = chi2_contingency([[6, 4], [14, 76]], correction=False, lambda_="log-likelihood").statistic
    above, below = log_likelihood_ratio(
        np.array([6, 4]), np.array([10, 10]), np.array([20, 80]), 100
    )
    assert (above, below) == pytest.approx((g / 2, -g / 2))


@pytest.fixture(scope="module")
def model():
    """ "rare" is in two pairs, whose target sides hold only words that are common anyway."""
    rng = np.random.default_rng(0)
    rows = [rng.choice(12, 4, replace=False) for _ in range(200)]
    source, target = ([[f"{side}{i}" for i in row] for row in rows] for side in "st")
    source[:4] = [["rare"], ["rare"], ["twice"], ["twice"]]
    target[:4] = [["t0"], ["t0"], ["dos"], ["dos"]]
    return BilingualLDA(n_topics=5, n_chains=1, min_count=2).fit(source, target)


def test_equal_shares_of_links_score_by_the_evidence_behind_them(model):
    words = ["s1", "twice", "rare"]
    assert model.lexicon_.links.max(axis=1).toarray()[-2:] == pytest.approx(2)
    first = model.translate(words, top=1)
    assert first.translation.tolist() == ["t1", "dos", "t0"]
    assert first.score[0] > 0.95 and 0.6 < first.score[1] < 2 / 3 and first.score[2] < 0.35
    assert model.word_counts(words[1:]).tolist() == [2, 2]


def test_a_context_does_not_make_a_guess_certain(model):
    assert model.translate("rare", ["s1"]).score.sum() < 0.35
    named = model.translate("rare", ["s1"], candidates=["t0", "t5"]).score
    assert named.sum() == pytest.approx(1) and 0.5 < named[0] < 0.7
