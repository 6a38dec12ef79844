import numpy as np
import pandas as pd
import pytest
from scipy import stats

from lexsem.evaluation import in_context, lexicon, reliability
from lexsem.evaluation.intervals import Estimate, mean_interval, seed_interval
from lexsem.evaluation.ratings import spearman, spearman_gain
from lexsem.evaluation.sense_mapping import map_clusters, mapping_accuracy
from lexsem.text import Token


def test_intervals_agree_with_the_textbook():
    values = np.random.default_rng(0).normal(size=400)
    expected = stats.ttest_1samp(values, 0).confidence_interval()
    assert mean_interval(values)[1:] == pytest.approx(expected, abs=0.01)
    assert seed_interval(values)[1:] == pytest.approx(expected)
    assert f"{Estimate(0.26, -1, 2):.1f}" == "0.3 (−1.0, 2.0)"


def test_spearman_gives_an_unscored_pair_the_mean():
    scores, ratings = pd.Series([1, np.nan, 2, 2, 9, 4] * 5), pd.Series([1, 6, 3, 2, 5, 4] * 5)
    expected = stats.spearmanr([1, 3.6, 2, 2, 9, 4] * 5, ratings).statistic
    assert spearman(scores, ratings).value == pytest.approx(expected)
    assert spearman_gain(ratings, scores, ratings).value == pytest.approx(1 - expected)


def test_any_listed_translation_counts_and_an_unanswered_word_is_wrong():
    rows = [("a", 1, "y"), ("a", 2, "x"), ("b", 1, "x"), ("b", 2, "z"), ("extra", 1, "x")]
    table = pd.DataFrame(rows, columns=["word", "rank", "translation"])
    ranks = lexicon.first_correct_rank(table, {"a": {"x", "y"}, "b": {"z"}, "c": {"x"}, "d": {"x"}})
    assert ranks.to_dict() == {"a": 1, "b": 2, "c": np.inf, "d": np.inf}
    assert [lexicon.precision_at(k, ranks).value for k in (1, 2)] == [25, 50]


def test_a_words_part_does_not_depend_on_the_other_words():
    dictionary = {f"w{i}": {"x"} for i in range(400)}
    parts = lexicon.split_dictionary(dictionary)
    assert (
        len(parts["test"]) + len(parts["development"]) == 400
        and 70 < len(parts["development"]) < 130
    )
    assert lexicon.split_dictionary(parts["test"]) == {"test": parts["test"], "development": {}}


def test_automatic_gold_skips_every_doubtful_use():
    def tokens(text):
        return [Token(w, w.rstrip("!"), "VERB" if "!" in w else "NOUN") for w in text.split()]

    pairs = [("banco río", "bank"), ("banco", "bank"), ("banco", "bench"), ("banco", "bench bank!")]
    pairs += [
        ("banco", "bank bench"),
        ("banco banco", "bank"),
        ("banco!", "bank"),
        ("banco", "shoal"),
    ]
    pairs += [("río", "river")] * 2
    listed = {"banco": {"bank", "bench", "shoal"}, "río": {"river"}}
    items = in_context.automatic_gold([map(tokens, p) for p in pairs], listed.get, min_count=2)
    assert items.pair.tolist() == [0, 1, 2, 3]
    assert items.gold.tolist() == ["bank", "bank", "bench", "bench"]
    assert (items.context[0], items.candidates[0]) == (["banco", "río"], ["bank", "bench"])


def test_the_most_frequent_translation_wins_plain_accuracy_and_only_ties_balanced():
    items = pd.DataFrame({"noun": list("aaaaabbbbb"), "gold": list("xxxxypppqr")})
    predicted = in_context.most_frequent_translation(items, items)
    assert in_context.accuracy(items, predicted).value == 70
    assert in_context.accuracy_gain(items, items.gold, predicted) == pytest.approx((30, 20, 40))
    assert in_context.balanced_accuracy_by_noun(items, predicted).tolist() == pytest.approx(
        [50, 100 / 3]
    )


def test_mapping_normalises_rows_gives_ties_to_the_first_sense_and_may_abstain():
    train = np.array([[1, 0, 0]] * 9 + [[0, 1, 0]], float)
    test = np.array([[0.4, 0.6, 0], [0.5, 0.5, 0], [0.6, 0.4, 0], [0, 0, 1]])
    assert map_clusters(train, np.eye(2)[[1] * 9 + [0]], test).tolist() == [0, 0, 1, -1]


def test_mapping_accuracy_of_one_perfect_and_singleton_clusters():
    gold = ["a"] * 70 + ["b"] * 30  # sorted by sense, like the Senseval files
    assert mapping_accuracy(np.zeros(100), gold) == 70
    assert mapping_accuracy(np.repeat([5, 2, 7], [40, 30, 30]), gold) == 100
    assert mapping_accuracy(np.arange(100), gold) == 0


def test_reliability_sets_each_bins_mean_score_beside_its_accuracy():
    bins = reliability(pd.Series([0.9, 0.3, 0.7, 0.1]), pd.Series([True, True, True, False]), 2)
    assert bins.to_numpy().ravel() == pytest.approx([20, 50, 2, 80, 100, 2])
