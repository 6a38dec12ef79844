import numpy as np
import pytest
import torch
from scipy.spatial.distance import cdist

from lexsem.alignment import RETRIEVALS, retrieval
from lexsem.alignment.matching import match
from lexsem.alignment.retrieval import Retriever

RNG = np.random.default_rng(0)
MAPPED, TARGETS = RNG.normal(size=(150, 8)), RNG.normal(size=(90, 8))
TARGETS /= np.linalg.norm(TARGETS, axis=1, keepdims=True)
TENSORS = torch.tensor(MAPPED), torch.tensor(TARGETS)
COSINES = 1 - cdist(MAPPED, TARGETS, "cosine")


def _scaled(closeness):
    rows = np.sort(closeness, axis=1)[:, -10:].mean(axis=1, keepdims=True)
    return 2 * closeness - rows - np.sort(closeness, axis=0)[-10:].mean(axis=0)


@pytest.fixture(autouse=True)
def several_blocks(monkeypatch):
    monkeypatch.setattr(retrieval, "_BLOCK_ENTRIES", 1)


@pytest.mark.parametrize("method", RETRIEVALS)
def test_blocked_scores_equal_the_full_matrix(method):
    gaps = np.abs(np.log(np.arange(1, 151))[:, None] - np.log(np.arange(1, 91)))
    expected = {
        "nearest": COSINES,
        "csls": _scaled(COSINES),
        "csls-d": _scaled(-cdist(MAPPED, TARGETS, "sqeuclidean") / (2 * 0.2)) - 2 * gaps / 3,
    }[method]
    rows = np.arange(150)[::-1].copy()
    scores, columns = Retriever(*TENSORS, method, 0.2, 3).best(torch.tensor(rows), 200)
    np.testing.assert_allclose(scores, -np.sort(-expected[rows]), atol=1e-5)
    assert columns[:, 0].tolist() == expected[rows].argmax(axis=1).tolist()


def test_mutual_matches_equal_the_full_matrix():
    scores = _scaled(COSINES)
    matches, choices = match(*TENSORS), scores.argmax(axis=1)
    assert matches.forward.rows[:, 0].tolist() == choices.tolist()
    mutual = [[i, j] for i, j in enumerate(choices) if scores[:, j].argmax() == i]
    assert matches.mutual_pairs().tolist() == mutual
    assert matches.quality() == pytest.approx(COSINES[np.arange(150), choices].mean())


@pytest.mark.parametrize("method", ["csls", "csls-d"])
def test_a_shortlist_keeps_exact_scores_and_the_winner(method, monkeypatch):
    monkeypatch.setattr(retrieval, "_N_ROUGH", 50)
    generator = torch.Generator().manual_seed(0)
    a, b = torch.nn.functional.normalize(torch.randn(2, 300, 20, generator=generator), dim=2)
    whole, short = (Retriever(a, b, method).best(torch.arange(9), top) for top in (300, 5))
    assert torch.equal(short[1], whole[1][:, :5])
    torch.testing.assert_close(short[0], whole[0][:, :5], atol=1e-4, rtol=0)
