import numpy as np
import pytest
from scipy import sparse
from sklearn.metrics import homogeneity_score

from lexsem.errors import InputError
from lexsem.induction import LayeredSenseModel, layered
from lexsem.induction.consensus import agreed_senses, agreement
from lexsem.induction.sense_count import contrast, mean_products

EMPTY = {"wide": [], "narrow": []}


@pytest.fixture(scope="module", params=["uniform", "size"])
def model(request, planted_senses):
    settings = {"n_senses": 3, "alpha": 0.1, "layer_weights": request.param}
    return LayeredSenseModel(**settings).fit([*planted_senses[0], EMPTY])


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


def _planted(n_senses, n_items, seed):
    rng = np.random.default_rng(seed)
    labels = np.arange(n_items) % n_senses
    bags = ([f"{s}.{i}" for i in rng.integers(12, size=6)] for s in labels)
    return [{"wide": [*bag, *map(str, rng.integers(30, size=3))]} for bag in bags], labels


@pytest.mark.parametrize("n_senses", [2, 3, 6])
@pytest.mark.parametrize("seed", [0, 1])
def test_the_number_of_senses_follows_the_data_and_not_its_size(n_senses, seed):
    for n_items in (120, 900):
        items, labels = _planted(n_senses, n_items, seed)
        found = LayeredSenseModel(random_state=seed).fit(items).labels_
        assert len(set(found)) == n_senses
        assert homogeneity_score(labels, found) > 0.95


@pytest.mark.parametrize("n_items", [30, 300])
@pytest.mark.parametrize("n_features", [20, 2000])
def test_features_drawn_at_random_give_one_sense(n_items, n_features):
    ranks = np.random.default_rng(0).zipf(1.2, size=(n_items, 12)) % n_features
    model = LayeredSenseModel().fit([{"wide": list(map(str, row))} for row in ranks])
    assert model.theta_.shape == (n_items, 1) and model.predict([{"wide": ["1"]}]).tolist() == [0]
    assert model.distinctness_ < model.thresholds_.distinctness


def test_distinctness_falls_as_senses_share_more_and_can_be_overruled():
    items, _ = _planted(2, 100, 0)
    blurred = [{"wide": [*item["wide"], "a", "b"]} for item in items]
    sharp, soft = (LayeredSenseModel().fit(x).distinctness_ for x in (items, blurred))
    assert 1 >= sharp > soft + 0.2
    assert len(LayeredSenseModel(min_distinctness=sharp + 0.01).fit(items).shares_) == 1


def test_contrast_by_hand_leaves_out_each_uses_product_with_itself():
    vectors = sparse.csr_array([[1.0, 1, 0], [1, 3, 0], [0, 1, 2], [0, 0, 2], [0, 0, 0]])
    products = mean_products(vectors, np.array([0, 0, 1, 1, 2]))
    assert products.tolist() == [[4, 1, 0], [1, 4, 0], [0, 0, 0]]
    assert contrast(products)[0].tolist() == [0, 0.75, 1]


def test_items_that_the_scouts_never_saw_join_the_right_sense(monkeypatch):
    monkeypatch.setattr(layered, "_SCOUTED", 60)
    items, labels = _planted(3, 600, 0)
    found = LayeredSenseModel(n_senses=3).fit([{"wide": []}, *items]).labels_
    assert homogeneity_score(labels, found[1:]) == pytest.approx(1)


def test_agreement_by_hand_ignores_how_chains_number_their_senses():
    thetas = [np.eye(2)[[0, 0, 1, 1]], np.eye(3)[[2, 1, 0, 0]]]
    assert agreement(thetas, np.array([0, 1, 2, 2])).tolist() == [
        [2.5, 1, 0],
        [1, 2.5, 0],
        [0, 0, 2.5],
    ]
    assert agreed_senses(thetas, np.arange(4), 3).tolist() == [0, 1, 2, 2]
    assert agreed_senses(thetas, np.arange(4), 2).tolist() == [0, 0, 1, 1]


@pytest.mark.parametrize("items", [[{"a": ["x"]}], [{"a": ["x"]}] * 40, [{"a": ["x"]}, {"a": []}]])
def test_items_that_cannot_be_told_apart_get_an_answer(items):
    assert np.allclose(LayeredSenseModel().fit(items).theta_.sum(axis=1), 1)


def test_without_scouts_the_number_of_senses_must_be_given():
    with pytest.raises(InputError, match="n_scouts"):
        LayeredSenseModel(n_scouts=0).fit([{"a": ["x"]}])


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
