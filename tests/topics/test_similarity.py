import numpy as np
import pytest
from scipy.spatial import distance
from scipy.stats import entropy

from lexsem.topics import SIMILARITIES
from lexsem.topics.context import WordInContext, distances_from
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
    assert "".join(WordInContext(words, dict.fromkeys("abcd", 1), words).closeness.index) == "dbca"


OCCURRENCE = WordInContext(Profiles(PHI[:3]), {"a": 2, "b": 1}, WORDS)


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


@pytest.mark.parametrize("name", SIMILARITIES)
def test_keeping_every_topic_is_no_pruning(name):
    np.testing.assert_allclose(OCCURRENCE.score(name, top_topics=99), OCCURRENCE.score(name))


def test_pruning_rescales_the_source_and_cuts_the_target():
    kept = np.argsort(-PHI[0])[:2]
    p = PHI[:3, kept].prod(axis=0) / PHI[:3, kept].prod(axis=0).sum()
    q = (PHI / PHI.sum(axis=1, keepdims=True))[:, kept]
    pruned = {"fusion": "direct", "top_topics": 2}
    np.testing.assert_allclose(OCCURRENCE.score(**pruned), np.sqrt(p * q).sum(axis=1))
    np.testing.assert_allclose(OCCURRENCE.score("cue", **pruned), PHI[:, kept] @ p)


def test_pruning_keeps_each_chains_own_best_topics():
    words = Profiles(np.array([[9.0, 8, 7, 1, 2, 2]]), n_chains=2)
    assert words.likeliest_topics(0, 1).tolist() == [0, 4]


def test_an_unsorted_context_keeps_the_nearest_words_and_not_the_closest():
    words = Profiles(np.array([[9.0, 1], [8, 2], [1, 9]]))
    occurrence = WordInContext(words, {"alike": 5, "adjacent": 1}, words)
    assert occurrence.score(n_context=1).argmax() == 1
    assert occurrence.score(n_context=1, sort=False).argmax() == 2


def test_distances_are_from_the_first_use_of_the_word():
    assert distances_from(0, [7, 8, 0, 9, 7, 0, 6]) == {7: 2, 8: 1, 9: 1, 6: 4}
    assert distances_from(0, [7, 8]) == {7: 1, 8: 1}
