from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from lexsem.errors import InputError, UnknownWordWarning
from lexsem.evaluation.sense_clusters import cluster_scores, fuzzy_b_cubed, graded_scores
from lexsem.evaluation.sense_mapping import folds, supervised_counts

DATA = Path(__file__).parents[2] / "data"


def _key(labels, start=0):
    answers = ({x: 1.0} if isinstance(x, str) else x for x in labels)
    return {"w.n": {str(n): answer for n, answer in enumerate(answers, start)}}


def test_the_recorded_scores_of_the_entrants_keys_are_the_official_ones():
    """`lexsem reproduce induction-scorers --check` recomputes them."""
    ours = pd.read_csv(DATA / "results/induction-scorers.csv")
    ours = ours.set_index(["dataset", "system", "metric"]).value.sort_index()
    right = ours[2007].unstack()["nouns correct"]
    assert right[["I2R", "UMND2", "One cluster"]].tolist() == [2220, 2163, 2070]
    official = {
        (2007, "I2R"): {"F-score": 63.9, "purity": 84.0, "entropy": 32.8},
        (2007, "UMND2"): {"F-score": 66.1, "purity": 81.7, "entropy": 40.5},
        (2007, "UOY"): {"F-score": 56.1, "purity": 86.1, "entropy": 27.1},
        (2007, "One cluster"): {"F-score": 78.9, "purity": 79.8, "entropy": 45.4},
        (2010, "One cluster"): {"V-measure": 0, "paired F": 63.4, "recall": 58.7},
        (2013, "One cluster"): {"fuzzy NMI": 0, "fuzzy B-cubed": 62.3},
        (2013, "Gold"): {"fuzzy NMI": 100, "fuzzy B-cubed": 99.2},
        (2013, "AI-KU, as scored in 2013"): {"fuzzy NMI": 6.5, "fuzzy B-cubed": 39.0},
    }
    for system, figures in official.items():
        assert ours[system][list(figures)].to_dict() == pytest.approx(figures, abs=0.051)


def test_supervised_recall_by_hand():
    key = _key(["p", "p", "q", "p", {"p": 1, "q": 2}, "unseen", {}])
    mapping, scored = _key(["a", "a", {"b": 1, "c": 1}]), _key("abab", start=3)
    counts = supervised_counts(key, [(mapping, scored)])
    # The second's scores are a = 1 and b = c = 2 × ½, and the tie goes to a.
    assert counts.loc["w.n"].to_dict() == {"correct": 1, "answered": 2, "total": 4}


def test_cluster_scores_by_hand():
    scores = cluster_scores(_key(["p", "p", {"p": 0.4, "q": 0.6}, "q"]), _key("aaab")).loc["w.n"]
    assert scores[["F-score", "purity", "entropy", "paired F", "n"]].tolist() == pytest.approx(
        [75 * 4 / 5 + 25 * 2 / 3, 75, 50, 100 * 2 * 1 / (3 + 2), 4]
    )
    with pytest.warns(UnknownWordWarning, match="'3'"):
        assert cluster_scores(_key("ppp"), _key("aaab"))["V-measure"].item() == pytest.approx(100)


def test_graded_scores_by_hand():
    gold, key = _key(["a", {"a": 2, "b": 4}, "b"]), _key("ppq")
    scores = graded_scores(key, gold)
    # Gold agreements: ½ between the first two and 1 between the last two. The key's: 1 and 0.
    assert [scores.precision.item(), scores.recall.item()] == pytest.approx([50, 100 / 3])
    assert fuzzy_b_cubed(scores.precision, scores.recall) == pytest.approx(40)
    # a tells all of p. Each of b and q tells 2h − log 3 of the other; other pairs are unlike.
    h = np.log(3) - 2 / 3 * np.log(2)  # the entropy of b, p or q; that of a is log 3
    assert scores["fuzzy NMI"].item() == pytest.approx(100 * (3 * h - np.log(3)) / (np.log(3) + h))
    assert graded_scores(gold, gold)["fuzzy NMI"].item() == pytest.approx(100)


def test_folds_keep_articles_whole_and_so_stop_them_from_giving_the_answer():
    articles = {"w.n": {str(n): f"article {n // 10}" for n in range(100)}}
    gold, key = _key("ab"[n // 10 % 2] for n in range(100)), _key(articles["w.n"].values())
    for groups, right in ((None, 500), (articles, 0)):
        counts = supervised_counts(key, folds(gold, groups)).loc["w.n"]
        assert (counts.correct, counts.total) == (right, 500)
    with pytest.raises(InputError, match="too few"):
        folds(_key("a"))
