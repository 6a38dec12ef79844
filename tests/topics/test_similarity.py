import numpy as np
import pytest
from scipy.spatial import distance
from scipy.stats import entropy

from lexsem.topics import SIMILARITIES
from lexsem.topics.context import WordInContext
from lexsem.topics.similarity import Profiles

PHI = np.random.default_rng(0).dirichlet(np.ones(20), size=6).T  # 20 words, 6 topics
WORDS = Profiles(PHI)
REFERENCES = {
    "cue": lambda p, q, phi: sum(p * phi),
    "bhattacharyya": lambda p, q, phi: 1 - distance.sqeuclidean(p**0.5, q**0.5) / 2,
    "cosine": lambda p, q, phi: 1 - distance.cosine(p, q),
    "kullback_leibler": lambda p, q, phi: -entropy(p, q),
    "jensen_shannon": lambda p, q, phi: -(distance.jensenshannon(p, q) ** 2),
}


@pytest.mark.parametrize("name", SIMILARITIES)
def test_similarities_match_scipy(name):
    sources = np.array([[0.5, 0.5, 0, 0, 0, 0], [0.1, 0.2, 0.3, 0.1, 0.1, 0.2]])
    expected = [[REFERENCES[name](p, phi / phi.sum(), phi) for phi in PHI] for p in sources]
    np.testing.assert_allclose(SIMILARITIES[name](sources, WORDS), expected)


def test_each_chain_gets_an_equal_share():
    pooled, halves = Profiles(PHI, 2), [Profiles(PHI[:, :3]), Profiles(PHI[:, 3:])]
    np.testing.assert_allclose(pooled.q, np.hstack([h.q for h in halves]) / 2)
    np.testing.assert_allclose(
        pooled.given([1, 2]), np.hstack([h.given([1, 2]) for h in halves]) / 2
    )


def test_a_long_context_does_not_underflow():
    assert WORDS.given([0] * 2000).tolist() == pytest.approx(np.eye(6)[PHI[0].argmax()], abs=1e-9)


def test_sorting_breaks_ties_by_position():
    words = Profiles(np.array([[9.0, 1], [1, 9], [2, 2], [5, 5], [8, 2]]))
    assert "".join(WordInContext(words, "abcd", words).closeness.index) == "dbca"


OCCURRENCE = WordInContext(Profiles(PHI[:3]), ["a", "b"], WORDS)


def test_fusions_follow_the_papers_equations():
    def normalised(v):
        return v / v.sum()

    def overlap(p):
        return [np.sqrt(p * normalised(phi)).sum() for phi in PHI]

    alone, around = normalised(PHI[0]), normalised(PHI[1] * PHI[2])
    expected = {
        "direct": overlap(normalised(PHI[0] * PHI[1] * PHI[2])),
        "smoothed": overlap(0.9 * around + 0.1 * alone),
        "late": 0.9 * np.array(overlap(around)) + 0.1 * np.array(overlap(alone)),
    }
    for fusion, scores in expected.items():
        np.testing.assert_allclose(OCCURRENCE.score(fusion=fusion), scores)
        np.testing.assert_allclose(OCCURRENCE.score(fusion=fusion, n_context=0), overlap(alone))


def test_under_cue_smoothed_and_late_are_one_distribution_over_words():
    smoothed, late = (
        OCCURRENCE.score("cue", name, context_weight=0.7) for name in ("smoothed", "late")
    )
    np.testing.assert_allclose(smoothed, late)
    assert late.sum() == pytest.approx(1)
