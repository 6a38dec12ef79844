import numpy as np
import pytest

from lexsem.arrays import unit
from lexsem.change import AlignedSpaces, permutation

LABELS = permutation.relabellings(np.arange(20) >= 10, 199, np.random.default_rng(0))


def _word(rng, sizes, moved=0.0, topics=0.0):
    """Uses around one direction, each of whose twenty blocks has its own subject."""
    blocks = np.concatenate([rng.integers(10, size=sizes[0]), 10 + rng.integers(10, size=sizes[1])])
    features = rng.normal(size=(len(blocks), 30)) + topics * rng.normal(size=(20, 30))[blocks]
    features[:, 0] += 4
    features[:, 1] += moved * (blocks >= 10)
    return permutation.contrasts(unit(features), blocks, LABELS)


def test_the_contrast_is_that_of_the_mean_products(monkeypatch):
    monkeypatch.setattr(permutation, "_FLOOR", 0)
    x, blocks = np.random.default_rng(0).uniform(size=(60, 5)), np.arange(60) % 20
    for is_second, found in zip(LABELS[:3], permutation.contrasts(x, blocks, LABELS), strict=False):
        a, b = x[~is_second[blocks]], x[is_second[blocks]]
        within = [(own @ own.T)[~np.eye(30, dtype=bool)].mean() for own in (a, b)]
        assert found == pytest.approx(1 - (a @ b.T).mean() / np.sqrt(np.prod(within)))


@pytest.mark.parametrize("sizes", [(100, 100), (10, 100), (10, 10)])
def test_frequency_does_not_pass_for_change(sizes):
    rng = np.random.default_rng(0)
    words = [_word(rng, sizes) for _ in range(200)]
    assert abs(np.mean([dealt[0] for dealt in words])) < 0.02
    assert np.mean(list(map(permutation.excess, words))) < 0


def test_moved_words_are_found_among_words_that_only_have_subjects():
    rng = np.random.default_rng(0)
    words = [_word(rng, (100, 100), moved=4 * (n < 10), topics=0.7) for n in range(200)]
    z = permutation.standard_scores(np.array(words))
    found = permutation.false_discovery_rates(z) <= 0.05
    assert found[:10].all() and found[10:].sum() <= 2
    assert permutation.false_discovery_rates(z[10:]).min() > 0.05


@pytest.mark.slow
def test_aligned_vectors_find_the_word_that_changed_its_company():
    rng = np.random.default_rng(0)

    def corpus(topic_of_mover):
        topics = rng.integers(60, size=1500)
        texts = [[f"w{t}.{n}" for n in rng.integers(5, size=8)] for t in topics]
        return [
            [*text, "mover"] if t == topic_of_mover else text
            for t, text in zip(topics, texts, strict=True)
        ]

    spaces = AlignedSpaces(corpus(0), corpus(1))
    assert spaces.excess.idxmax() == "mover"
    assert {word[:3] for word in spaces.neighbours("mover", 1)} == {"w1."}
