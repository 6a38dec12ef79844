"""The conventions that every model keeps."""

import random

import numpy as np
import pandas as pd
import pytest
import torch
from sklearn.base import clone

from lexsem.alignment import RCSLS, Adversarial, DeMaBWE, Procrustes, SelfLearning
from lexsem.arrays import best_first
from lexsem.errors import NotFittedError
from lexsem.induction import HierarchicalSenseModel, LayeredSenseModel
from lexsem.nasari import KINDS, DeConf, Nasari
from lexsem.topics import BilingualLDA


def _translations(model):
    return pd.concat([model.translate("s1", retrieval="csls-d"), model.reversed().translate("t2")])


@pytest.fixture(
    params=[
        "topics",
        "nasari",
        "deconf",
        "induction",
        "hdp",
        "dema",
        "procrustes",
        "default",
        "rcsls",
        "adversarial",
    ]
)
def case(request, planted_pairs, tiny_senses, planted_senses, planted_rotation, keyed):
    """An unfitted model, its data, and a query."""
    items, spaces = planted_senses[0], planted_rotation[:2]
    vectors = keyed(["wade", "lift", "wing", "steel"], np.eye(4))
    return {
        "topics": (
            BilingualLDA(n_topics=np.int64(5), n_sweeps=5, n_chains=2),
            planted_pairs,
            lambda m: m.translate("amb", ["s0.1"], candidates=["t0.0", "t1.0"]),
        ),
        "nasari": (
            Nasari(threshold=0.3, weights={"own": 1, "taxonomy": 0.5}),
            (*tiny_senses, vectors),
            lambda m: pd.concat(m.similarity([("grúa", "crane")], ("es", "en"), k) for k in KINDS),
        ),
        "deconf": (
            DeConf(),
            (tiny_senses[0], keyed(["crane", "heron", "winch", "bird"], np.eye(4))),
            lambda m: m.similarity([("crane", "heron")]),
        ),
        "induction": (
            LayeredSenseModel(n_senses=4, n_sweeps=20),
            (items,),
            lambda m: pd.DataFrame(m.predict_proba(items[:5])).assign(t=m.typical_items(0, 5)),
        ),
        "hdp": (
            HierarchicalSenseModel(n_sweeps=20),
            (items,),
            lambda m: pd.DataFrame(m.predict_proba(items[:5])),
        ),
        "dema": (
            DeMaBWE(solver="adam", n_steps=3, batch_size=16, n_refinements=0),
            spaces,
            _translations,
        ),
        "default": (SelfLearning(), spaces, _translations),
        "rcsls": (RCSLS(n_steps=2), spaces, _translations),
        "adversarial": (Adversarial(n_steps=2, n_hidden=8, verify=False), spaces, _translations),
        "procrustes": (Procrustes(), spaces, _translations),
    }[request.param]


def test_the_same_seed_query_or_saved_file_gives_the_same_answer(case, tmp_path):
    model, data, query = case
    expected = query(model.fit(*data))
    model.preprocessing["tagger"] = "mine"
    model.save(tmp_path / "model")
    reopened = type(model).load(tmp_path / "model")
    assert reopened.get_params() == model.get_params()
    query(reopened)
    assert vars(reopened).keys() == vars(model).keys()
    assert reopened.preprocessing == {"tagger": "mine"}
    for other in (model, clone(model).fit(*data), reopened):
        pd.testing.assert_frame_equal(query(other), expected, check_exact=True)


def test_global_random_state_is_left_alone(case):
    def snapshot():
        legacy = np.random.get_state()  # noqa: NPY002
        return random.getstate(), legacy[1].tolist(), legacy[2], torch.get_rng_state().tolist()

    model, data, query = case
    before = snapshot()
    query(model.fit(*data))
    assert snapshot() == before


def test_an_unfitted_model_says_so(case, tmp_path):
    model, _, query = case
    with pytest.raises(NotFittedError, match="Call fit"):
        query(model)
    with pytest.raises(NotFittedError, match="Call fit"):
        model.save(tmp_path / "model")


def test_paper_presets_take_changes():
    assert BilingualLDA.paper(n_topics=500).alpha == 0.1
    assert DeMaBWE.paper(n_steps=7).get_params()["n_steps"] == 7
    assert (LayeredSenseModel.paper().n_senses, Nasari.paper().min_overlap) == (4, 1)


@pytest.mark.parametrize("top", [None, 1, 3, 50, 99])
def test_best_first_is_a_stable_sort(top):
    scores = np.random.default_rng(0).integers(4, size=50).astype(float)
    assert best_first(scores, top).tolist() == sorted(range(50), key=lambda i: -scores[i])[:top]
