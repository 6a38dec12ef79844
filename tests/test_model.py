"""The conventions that every model keeps."""

import random
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
import torch
from sklearn import exceptions
from sklearn.base import clone
from sklearn.cluster import KMeans
from sklearn.metrics import adjusted_rand_score
from sklearn.pipeline import Pipeline, make_pipeline
from sklearn.utils.validation import check_is_fitted

import lexsem
from lexsem.alignment import RCSLS, Adversarial, DeMaBWE, Procrustes, SelfLearning
from lexsem.arrays import best_first
from lexsem.errors import NotFittedError
from lexsem.induction import FeatureExtractor, HierarchicalSenseModel, LayeredSenseModel, WordSenses
from lexsem.nasari import KINDS, DeConf, DomainLabeller, EntityLinker, Nasari, TaxoEmbed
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
        "words",
        "domains",
        "entities",
        "hypernyms",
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
    named = replace(tiny_senses[0], entities=[2, 3])
    senses = Nasari(threshold=0.3).fit(named, tiny_senses[1], vectors)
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
        "words": (WordSenses(n_senses=2), ({"a": items},), lambda m: m.label("a", items[:3])),
        "domains": (
            DomainLabeller(),
            (senses, {"Nature": ["wade", "wing"], "Work": ["lift", "steel"]}),
            lambda m: m.label(["heron", "winch"]),
        ),
        "entities": (EntityLinker(), (senses,), lambda m: m.link(["crane"], ["marsh"])),
        "hypernyms": (
            TaxoEmbed(),
            (vectors, [("wade", "wing")]),
            lambda m: m.predict(vectors, ["lift"]),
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
    reopened = lexsem.load(tmp_path / "model")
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
    with pytest.raises(exceptions.NotFittedError):
        check_is_fitted(model)
    with pytest.raises(exceptions.NotFittedError, match="Call fit"):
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


def test_a_constructor_only_keeps_its_settings_and_a_pipeline_fits_the_model(case):
    model, data, query = case
    assert vars(model) == model.get_params()
    more = {"model__word_vectors": data[2]} if isinstance(model, Nasari) else {}
    pipeline = Pipeline([("model", clone(model))]).fit(*data[:2], **more)
    check_is_fitted(pipeline)
    pd.testing.assert_frame_equal(query(pipeline[-1]), query(model.fit(*data[:2], *more.values())))


def test_a_notebook_shows_what_a_model_holds_as_text(case):
    model, data, _ = case
    assert "not yet" in model._repr_html_()
    shown = model.fit(*data)._repr_mimebundle_()
    assert all(label in shown["text/plain"] for label in model.facts())
    marked_up = LayeredSenseModel(n_senses=1).fit([{"<i>": ["<b>"]}] * 3)._repr_html_()
    assert "&lt;b&gt;" in marked_up and "<b>" not in marked_up and "<i>" not in marked_up


def test_pipelines_cluster_uses_and_documents(planted_senses, planted_pairs):
    items, labels = planted_senses
    steps = FeatureExtractor({"words": str.split}), LayeredSenseModel(n_senses=3)
    pipeline, texts = make_pipeline(*steps), pd.Series(" ".join(item["wide"]) for item in items)
    assert adjusted_rand_score(labels, pipeline.fit_predict(texts)) == 1
    assert (pipeline.predict(texts[:5]) == pipeline[-1].labels_[:5]).all()
    topics = make_pipeline(BilingualLDA(n_topics=8, n_chains=2), KMeans(4, random_state=0))
    truth = [document[0][1] for document in planted_pairs[0]]
    assert adjusted_rand_score(truth, topics.fit_predict(*planted_pairs)) > 0.95


def test_a_misspelt_keyword_is_named(planted_pairs):
    model = BilingualLDA(n_chains=1, n_sweeps=2).fit(list(zip(*planted_pairs, strict=True)))
    with pytest.raises(TypeError, match="topn"):
        model.translate("amb", topn=3)


def test_topic_defaults_follow_the_size_of_the_corpus(planted_pairs):
    small = BilingualLDA(n_chains=1, n_sweeps=1).fit(*planted_pairs)
    large = clone(small).fit(*(side * 70 for side in planted_pairs))
    assert [(m.n_topics_, m.min_count_) for m in (small, large)] == [(200, 2), (300, 2)]
