import numpy as np
import pytest

from lexsem.nlp.sentence_alignment import align_sentences


@pytest.mark.parametrize("wordiness", [1, 1.5])
def test_planted_splits_and_merges_are_found(wordiness):
    rng = np.random.default_rng(0)
    source, target, expected = [], [], []
    for n_source, n_target in [(1, 1), (1, 1), (2, 1), (1, 1), (1, 1), (1, 2)] * 5:
        length = rng.integers(120, 500)
        expected.append(
            (range(len(source), len(source) + n_source), range(len(target), len(target) + n_target))
        )
        source += [int(wordiness * length / n_source)] * n_source
        target += [int(length / n_target + rng.integers(-4, 5))] * n_target
    assert align_sentences(source, target) == expected


def test_an_empty_side_pairs_nothing():
    assert align_sentences([], [10, 20]) == align_sentences([5], []) == []
