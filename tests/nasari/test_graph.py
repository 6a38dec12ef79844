import numpy as np
import pytest
from scipy import sparse

from lexsem.nasari import DeConf, SenseGraph, incidence


@pytest.fixture(scope="module")
def graph():
    return SenseGraph.of(sparse.random_array((60, 60), density=0.04, rng=0, format="csr"))


@pytest.mark.parametrize("tolerance", [1e-3, 1e-9])
def test_pagerank_is_within_its_tolerance_of_the_linear_system(graph, tolerance):
    edges = graph.edges.toarray()
    degrees = np.maximum(edges.sum(axis=1), 1)
    starts = np.vstack([np.eye(60), np.full(60, 1 / 60)])
    exact = 0.15 * starts @ np.linalg.inv(np.eye(60) - 0.85 * edges / degrees[:, None])
    short = exact - graph.pagerank(sparse.csr_array(starts), 60, tolerance=tolerance).toarray()
    assert (short > -1e-7).all() and (short < tolerance * degrees + 1e-7).all()


def test_pagerank_lists_its_best_nodes_in_order(graph):
    start = incidence([[3], []], 60)
    whole, best = graph.pagerank(start, 60), graph.pagerank(start, 5)
    assert best.indptr.tolist() == [0, 5, 5]
    assert best.data.tolist() == sorted(whole.data, reverse=True)[:5]


def test_new_senses_go_before_the_other_nodes():
    graph = SenseGraph.of(incidence([[2], [], []], 3), [["wade"]], {"wade": [0]})
    grown = graph.with_senses(1, incidence([[], [2], []], 3))
    assert grown.n_senses == 3
    assert np.argwhere(np.triu(grown.edges.toarray())).tolist() == [[0, 3], [1, 2]]


@pytest.mark.parametrize("normalise", [False, True])
def test_deconf_is_the_weighted_mean_of_a_word_and_its_biasing_words(tiny_senses, keyed, normalise):
    words = keyed(["crane", "bird", "machine", "winch"], np.eye(4))
    model = DeConf(centre=False, normalise=normalise, alpha=2).fit(tiny_senses[0], words)
    assert model.biasing_words("crane.bird") == ["crane", "bird", "heron"]  # heron has no vector
    first, second = np.exp([0, -0.2]) / (3 if normalise else 1)
    expected = np.array([2 + first, second, 0, 0]) / (2 + first + second)
    np.testing.assert_allclose(model.embedded_[3], expected, rtol=1e-6)
    assert model.similarity([("crane", "winch")]).sense1[0] == "crane.machine"
