import numpy as np
import pytest
import torch
from scipy.spatial.distance import cdist

from lexsem.alignment import retrieval
from lexsem.alignment.retrieval import Retriever, best_matches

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


@pytest.mark.parametrize("method", retrieval.RETRIEVALS)
def test_blocked_scores_equal_the_full_matrix(method):
    gaps = np.abs(np.log(np.arange(1, 151))[:, None] - np.log(np.arange(1, 91)))
    expected = {
        "nearest": COSINES,
        "csls": _scaled(COSINES),
        "csls-d": _scaled(-cdist(MAPPED, TARGETS, "sqeuclidean") / (2 * 0.2)) - 2 * gaps / 3,
    }[method]
    rows = np.arange(150)[::-1].copy()
    blocks = Retriever(*TENSORS, method, variance=0.2, temperature=3).scores(torch.tensor(rows))
    np.testing.assert_allclose(torch.cat(list(blocks)), expected[rows], atol=1e-5)


def test_mutual_matches_equal_the_full_matrix():
    scores = _scaled(COSINES)
    choices, mutual = best_matches(*TENSORS)
    assert choices.tolist() == scores.argmax(axis=1).tolist()
    assert mutual.tolist() == [scores[:, j].argmax() == i for i, j in enumerate(choices)]


@pytest.mark.parametrize("method", ["csls", "csls-d"])
def test_a_shortlist_keeps_exact_scores_and_the_winner(method, monkeypatch):
    monkeypatch.setattr(retrieval, "_N_ROUGH", 50)
    generator = torch.Generator().manual_seed(0)
    a, b = torch.nn.functional.normalize(torch.randn(2, 300, 20, generator=generator), dim=2)
    whole, short = (
        torch.cat([*Retriever(a, b, method).scores(torch.arange(9), n)]) for n in (None, 15)
    )
    listed = short.isfinite()
    assert (listed.sum(dim=1) == 15).all() and torch.equal(short.argmax(dim=1), whole.argmax(dim=1))
    torch.testing.assert_close(short[listed], whole[listed], atol=1e-4, rtol=0)
