import numpy as np
import pytest
from scipy import sparse

from lexsem.nasari import RankedVectors


def test_weighted_overlap_equals_its_definition():
    rng = np.random.default_rng(0)
    dense = rng.integers(4, size=(25, 10)) * (rng.random((25, 10)) < 0.4)  # with ties and gaps
    ranks = [
        {q: rank for rank, q in enumerate(sorted(np.flatnonzero(v), key=lambda q: -v[q]), 1)}
        for v in dense
    ]

    def definition(a, b):
        shared = a.keys() & b.keys()
        best = sum(1 / (2 * i) for i in range(1, len(shared) + 1))
        return (sum(1 / (a[q] + b[q]) for q in shared) / best) ** 0.5 if shared else 0

    scores = RankedVectors(sparse.csr_array(dense * 1.0)).weighted_overlap(np.c_[:25], range(25))
    np.testing.assert_allclose(scores, [[definition(a, b) for b in ranks] for a in ranks])


def test_a_small_overlap_is_damped_but_a_short_vector_equals_itself():
    vectors = RankedVectors(sparse.csr_array([[3.0, 2, 1, 0], [3, 0, 0, 1]]))
    assert vectors.weighted_overlap([0], [1]).item() == 1
    damped = vectors.weighted_overlap([0, 1], [1], min_overlap=5)
    assert damped == pytest.approx([(0.5 / (1 / 2 + 1 / 4 + 1 / 6)) ** 0.5, 1])


def test_cosine_and_overlap_size_between_two_sets_of_vectors():
    left = RankedVectors(sparse.csr_array([[3.0, 4, 0], [0, 0, 0]]))
    right = RankedVectors(sparse.csr_array([[0, 0, 1.0], [4, 3, 0]]))
    assert left.cosine([[0], [1]], [0, 1], right).tolist() == [[0, 0.96], [0, 0]]
    assert left.n_shared(0, [0, 1], right).tolist() == [0, 2]


def test_truncation_keeps_the_best_ranks():
    vectors = RankedVectors(sparse.csr_array([[1.0, 5, 3, 3]]))
    assert vectors.truncated(2).toarray().tolist() == [[0, 5, 3, 0]]
