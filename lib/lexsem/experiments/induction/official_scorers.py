"""Our scorers on the entrants' own keys, for comparison with the official results."""

import warnings
from collections.abc import Iterator

import numpy as np

from lexsem.datasets.induction import semeval as tasks
from lexsem.errors import UnknownWordWarning
from lexsem.evaluation.sense_clusters import cluster_scores, fuzzy_b_cubed, graded_scores
from lexsem.evaluation.sense_mapping import supervised_counts
from lexsem.experiments.experiment import Experiment, ResultRow, scored
from lexsem.experiments.induction.systems import one_cluster
from lexsem.formats.sense_keys import Key

Scores = Iterator[tuple[str, dict[str, float]]]


def _weighted(key: Key, gold: Key, metrics: list[str]) -> dict[str, float]:
    by_word = cluster_scores(key, gold)
    return {metric: np.average(by_word[metric], weights=by_word.n) for metric in metrics}


def _2007() -> Scores:
    keys = {name: tasks.key_2007(name, nouns=False) for name in tasks.ENTRANTS_2007}
    split, gold = (
        (tasks.key_2007("train"), tasks.key_2007("test")),
        tasks.key_2007("test", nouns=False),
    )
    for name, key in ({"One cluster": one_cluster(keys["I2R"])} | keys).items():
        right = {"nouns correct": supervised_counts(key, [split]).correct.sum()}
        yield name, right | _weighted(key, gold, ["F-score", "purity", "entropy"])


def _2010() -> Scores:
    gold, splits = tasks.key_2010("gold", nouns=False), tasks.splits_2010("all")
    keys = {name: tasks.key_2010(name, nouns=False) for name in tasks.ENTRANTS_2010}
    for name, key in ({"One cluster": one_cluster(gold)} | keys).items():
        counts = supervised_counts(key, splits).sum()
        recall = {"recall": 100 * counts.correct / counts.total}
        yield name, _weighted(key, gold, ["V-measure", "paired F"]) | recall


def _2013() -> Scores:
    gold = tasks.key_2013("gold")
    keys = {name: tasks.key_2013(name) for name in tasks.ENTRANTS_2013}
    for name, key in ({"One cluster": one_cluster(gold), "Gold": gold} | keys).items():
        scores = graded_scores(key, gold)
        b_cubed = fuzzy_b_cubed(scores.precision, scores.recall)
        yield name, {"fuzzy NMI": scores["fuzzy NMI"].mean(), "fuzzy B-cubed": b_cubed}
    for name, key in keys.items():
        # The task's results kept instances that have no gold answer; its later scorers drop them.
        # They entered B-cubed's sum, but not the count that divides it.
        scores = graded_scores(key, {w: {i: gold[w].get(i, {}) for i in key[w]} for w in gold})
        recall = scores.recall * [len(key[word]) / len(gold[word]) for word in gold]
        b_cubed = fuzzy_b_cubed(graded_scores(key, gold).precision, recall)
        early = {"fuzzy NMI": scores["fuzzy NMI"].mean(), "fuzzy B-cubed": b_cubed}
        yield f"{name}, as scored in 2013", early


_TASKS = {"2007": (_2007, 4851), "2010": (_2010, 8915), "2013": (_2013, 4664)}


def _run(year: str) -> list[ResultRow]:
    score, n = _TASKS[year]
    with warnings.catch_warnings(
        action="ignore", category=UnknownWordWarning
    ):  # some keys have gaps
        return [scored(year, name, *item, n) for name, all_ in score() for item in all_.items()]


EXPERIMENT = Experiment(
    name="induction-scorers",
    summary="the three SemEval scorers for sense induction, on the entrants' keys",
    minutes=1,
    quick=True,
    data=[tasks.SEMEVAL_2007[0], tasks.SEMEVAL_2010, tasks.SEMEVAL_2013],
    steps=list(_TASKS),
    run=_run,
    settings={},
    seeds=(),
    tolerance=dict.fromkeys(["nouns correct", "F-score", "purity", "entropy", "recall"], 0.002)
    | dict.fromkeys(["V-measure", "paired F", "fuzzy NMI", "fuzzy B-cubed"], 0.002),
)
