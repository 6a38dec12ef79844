import numpy as np
import pandas as pd
import pytest
from sklearn import metrics

from lexsem.datasets.relations.hypernyms import load_hypernyms
from lexsem.evaluation.classes import auc, binary_f1, macro_f1, micro_f1
from lexsem.evaluation.intervals import bootstrap, cluster_bootstrap
from lexsem.evaluation.rankings import most_frequent_hypernyms, reciprocal_rank, semeval_2018_scores
from lexsem.evaluation.sense_tags import f1, precision_curves
from lexsem.experiments.tables import published


def test_label_scores_equal_scikit_learns():
    gold, given = np.random.default_rng(0).integers([[0], [-1]], [[3], [5]], (2, 300))
    assert auc(gold == 1, given) == pytest.approx(metrics.roc_auc_score(gold == 1, given))
    assert binary_f1(1.0 * (gold == 1), given > 1) == pytest.approx(
        100 * metrics.f1_score(gold == 1, given > 1)
    )
    for ours, average, n in [(micro_f1, "micro", 5), (macro_f1, "macro", 3)]:
        theirs = metrics.f1_score(gold, given, labels=range(n), average=average)
        assert ours(gold, given) == pytest.approx(100 * theirs)


def test_copies_within_a_group_do_not_narrow_the_interval():
    values = np.random.default_rng(0).normal(size=20)
    copies = cluster_bootstrap(np.mean, np.tile(np.arange(20), 9), np.tile(values, 9))
    assert copies == pytest.approx(bootstrap(np.mean, values))


def test_the_hypernym_task_reads_only_as_many_answers_as_there_are_right_ones():
    answers = [["x", "a", "y", "b"], ["x", "x", "a"], [], ["x", "a"]]
    table = semeval_2018_scores(answers, [{"a", "b"}, {"a", "b"}, {"a"}, {"a"}])
    for row in table.values[:2]:
        assert row == pytest.approx([50, 100 * (0 + 14 * 0.5) / 15, 50])
    assert not table[2:].any(axis=None)
    assert (reciprocal_rank(["x", "a"], {"a"}), reciprocal_rank(["x"] * 15 + ["a"], {"a"})) == (
        50,
        0,
    )


@pytest.mark.needs("semeval2018-task9")
def test_the_hypernym_tasks_published_baseline_comes_back():
    training = [(word, h) for word, above in load_hypernyms("General", "training") for h in above]
    gold = [above for _, above in load_hypernyms("General", "test")]
    scores = semeval_2018_scores([most_frequent_hypernyms(training)] * len(gold), gold)
    expected = published("camacho2018")["SemEval-2018 task 9, general", "Most frequent hypernyms"]
    assert scores.MRR.mean() == pytest.approx(expected, abs=0.02)


def test_an_unanswered_word_costs_recall_but_not_precision():
    marked = pd.DataFrame(
        {"text": [0, 0, 1, 1], "sense": ["a", "b", "c", None], "right": [True, False, True, False]}
    )
    assert f1(marked).value == pytest.approx(100 * 2 * (2 / 3) * (2 / 4) / (2 / 3 + 2 / 4))
    assert f1(marked, marked) == (0, 0, 0)


def test_curves_admit_answers_by_confidence_or_by_cosine():
    marked = pd.DataFrame(
        [
            (0.9, np.nan, True, True, True, False),
            (0.6, 0.1, False, False, False, False),
            (0.5, 0.3, False, False, False, True),
            (0.4, np.nan, False, True, True, False),
        ],
        columns=["score", "cosine", "kept", "right", "first_pass_right", "nearest_right"],
    )
    curves = {name: c.round().values.tolist() for name, c in precision_curves(marked).items()}
    assert curves["First pass"] == [[25, 100], [50, 50], [75, 33], [100, 50]]
    assert curves["Refined"] == [[25, 100], [50, 100], [75, 67]]
