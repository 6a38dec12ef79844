import numpy as np
import pytest

from lexsem.errors import InputError
from lexsem.induction import LayeredSenseModel

EMPTY = {"wide": [], "narrow": []}


@pytest.fixture(scope="module", params=["uniform", "size"])
def model(request, planted_senses):
    """The likeliest of six chains: any one may split the largest sense and merge the others."""
    settings = {"n_senses": 3, "alpha": 0.1, "layer_weights": request.param, "n_sweeps": 500}
    return LayeredSenseModel(**settings, n_chains=6).fit([*planted_senses[0], EMPTY])


def test_planted_senses_are_recovered_largest_first(model, planted_senses):
    assert model.labels_.tolist() == [*planted_senses[1], 0]
    np.testing.assert_allclose(model.theta_.sum(axis=1), 1)
    top = model.top_features("narrow", 3)
    assert len(top) == 9 and (top.feature.str[1] == top.sense.astype(str)).all()
    assert planted_senses[1][model.typical_items(2)].tolist() == [2, 2, 2]


def test_new_items_are_labelled_from_either_layer_and_independently(model):
    items = [EMPTY | {"wide": ["w2.0", "unseen", "w2.1"]}, {"narrow": ["n1.0"], "wide": []}]
    assert model.predict(items).tolist() == [2, 1]
    assert np.array_equal(model.predict_proba(items[::-1])[::-1], model.predict_proba(items))


def test_an_item_with_no_known_feature_gets_the_overall_shares(model):
    theta = model.predict_proba([EMPTY | {"wide": ["unseen"]}])[0]
    assert theta == pytest.approx([4 / 7, 2 / 7, 1 / 7], abs=0.05)


def test_a_layer_that_is_always_empty_does_no_harm():
    model = LayeredSenseModel(n_senses=2, n_sweeps=1).fit([{"a": ["x", "y"], "b": []}] * 3)
    assert np.isfinite(model.theta_).all() and np.isfinite(model.trace_.log_likelihood).all()
    assert model.top_features("b").empty


@pytest.mark.parametrize(
    ("items", "message"),
    [
        ([], "list of items"),
        (["a sentence"], "list of items"),
        ([EMPTY], "No item has any feature"),
        ([{"a": "not tokenised"}], "list of words"),
        ([{"a": ["x"]}, {"b": ["x"]}], "Item 1 must"),
    ],
)
def test_bad_items_are_explained(items, message):
    with pytest.raises(InputError, match=message):
        LayeredSenseModel().fit(items)
