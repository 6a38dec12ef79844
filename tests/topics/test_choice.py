import numpy as np
import pytest

from lexsem.errors import InputError
from lexsem.topics import BilingualLDA

CANDIDATES = ["common", "rare"]


@pytest.fixture(scope="module")
def model():
    """ "w" is "rare" in a fifth of its uses: before "x" (but not after it), and at sea."""
    pairs = [("x w", "common X")] * 60 + [("w x", "rare X")] * 20 + [("x", "X")] * 100
    pairs += [("w coin cash", "common Coin Cash")] * 100 + [("coin cash", "Coin Cash")] * 100
    pairs += [("w sea fish", "rare Sea Fish")] * 20 + [("wave sea fish", "Wave Sea Fish")] * 50
    source, target = ([text.split() for text in side] for side in zip(*pairs, strict=True))
    return BilingualLDA(n_topics=4, n_chains=4).fit(source, target)


def test_without_clues_the_answer_is_the_prior(model):
    choice = model.choice("w", CANDIDATES)
    for context in ([], ["w"], ["unseen"]):
        assert choice.probabilities(context) == pytest.approx(choice.prior)
        assert choice.probabilities(context, "uniform") == pytest.approx([0.5, 0.5])
    assert choice.prior[0] > 0.75


def test_the_side_of_a_neighbour_matters(model):
    before, after = (model.choice("w", CANDIDATES).explain(c) for c in (["x", "w"], ["w", "x"]))
    assert before.neighbours.idxmax() == "common" and after.neighbours.idxmax() == "rare"
    assert before.topics.tolist() == after.topics.tolist()


def test_topics_carry_a_clue_never_seen_with_the_word(model):
    factors = model.choice("w", CANDIDATES).explain(["wave", "w"])
    assert factors.neighbours.tolist() == pytest.approx([1, 1])
    assert factors.topics["rare"] > 2 * factors.topics["common"]


def test_the_factors_multiply_and_a_uniform_prior_drops_the_first(model):
    choice, context = model.choice("w", CANDIDATES), ["fish", "w", "x", "coin"]
    factors = choice.explain(context)
    evidence = (factors.neighbours * factors.topics).to_numpy()
    product = evidence * choice.prior
    np.testing.assert_allclose(factors.probability, product / product.sum())
    np.testing.assert_allclose(choice.probabilities(context, "uniform"), evidence / evidence.sum())


def test_distant_words_are_ignored(model):
    choice, near = model.choice("w", CANDIDATES), ["w", *["x"] * 20]
    assert choice.probabilities([*near, "wave"]).tolist() == choice.probabilities(near).tolist()


def test_the_shortlist_holds_the_translations_and_not_the_context(model):
    assert model.choice("w").candidates[0] == "common"
    assert not {"Coin", "Wave"} & set(model.translate("w", ["coin", "wave", "w"]).translation)


def test_candidates_are_matched_once_each_and_must_be_known(model):
    assert model.choice("W", ["RARE", "common", "rare"]).candidates == ["rare", "common"]
    with pytest.raises(InputError, match="'nothing'"):
        model.choice("w", ["nothing"])
    with pytest.raises(InputError, match="at least one"):
        model.choice("w", [])
