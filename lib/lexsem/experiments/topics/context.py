"""The default of `lexsem translate --context`, on held-out Europarl as it naturally is."""

from functools import partial
from typing import Any

import pandas as pd

from lexsem.datasets.inventories.wordnet import load_inventory
from lexsem.evaluation.in_context import accuracy, accuracy_gain, balanced_accuracy_by_noun
from lexsem.evaluation.intervals import mean_interval
from lexsem.experiments.experiment import Experiment, ResultRow, scored
from lexsem.experiments.topics.europarl import (
    EUROPARL_DATA,
    FOLDS,
    LANGUAGES,
    MOST_FREQUENT,
    EuroparlTask,
    answerable,
)
from lexsem.topics import BilingualLDA

_TOPICS_ALONE = "Topics alone"
_SEEDS = (0, 1, 2)


def _answer(model: BilingualLDA, items: pd.DataFrame) -> pd.DataFrame:
    answers = {}
    for noun, candidates, uses in answerable(model, items):
        named, found = model.choice(noun, candidates), model.choice(noun)
        for index, context in uses.context.items():
            factors = named.explain(context)
            occurrence = model.in_context(noun, context, candidates)
            scores = {
                "No context": named.prior,
                "Default": factors.probability,
                "Default without topics": factors.prior * factors.neighbours,
                "Default without neighbours": factors.prior * factors.topics,
                "Uniform prior": named.probabilities(context, "uniform"),
                "Late-Fusion": occurrence.score(),
                _TOPICS_ALONE: occurrence.score(n_context=0),
            }
            answers[index] = {name: candidates[s.argmax()] for name, s in scores.items()} | {
                "No context, no candidates": found.candidates[found.prior.argmax()],
                "Default, no candidates": found.candidates[found.probabilities(context).argmax()],
            }
    return pd.DataFrame.from_dict(answers, "index")


def _run(step: str) -> list[ResultRow]:
    task = EuroparlTask(LANGUAGES[step], load_inventory([LANGUAGES[step]]))
    items = task.answer_held_out(BilingualLDA(min_count=5), _answer, "test")
    rows = [scored(step, "Default", "coverage", 100 * items.Default.notna().mean(), len(items))]
    alone = balanced_accuracy_by_noun(items, items["No context"])
    fused, unfused = (
        balanced_accuracy_by_noun(items, items[s]) for s in ("Late-Fusion", _TOPICS_ALONE)
    )
    gain = mean_interval(fused - unfused)
    rows.append(scored(step, "Late-Fusion", "gain over topics alone", gain, len(items)))
    for system in items.drop(columns=_TOPICS_ALONE).loc[:, MOST_FREQUENT:]:
        balanced = balanced_accuracy_by_noun(items, items[system])
        metrics = {
            "accuracy": accuracy(items, items[system]),
            "accuracy gain": accuracy_gain(items, items[system], items[MOST_FREQUENT]),
            "balanced accuracy": mean_interval(balanced),
            "balanced gain": mean_interval(balanced - alone),
        }
        rows += [scored(step, system, name, score, len(items)) for name, score in metrics.items()]
    return rows


def _over_seeds(step: str) -> list[ResultRow]:
    """The paper's best model as its chapter runs it, beside both ways of ignoring the context."""
    task = EuroparlTask(LANGUAGES[step], load_inventory([LANGUAGES[step]]))
    systems: dict[str, dict[str, Any]] = {_TOPICS_ALONE: {"n_context": 0}, "Late-Fusion": {}}
    runs = [
        task.translate_held_out(
            BilingualLDA(n_chains=4, min_count=5, random_state=seed), systems, "test"
        )
        for seed in _SEEDS
    ]
    by_noun = {
        system: sum(balanced_accuracy_by_noun(run, run[system]) for run in runs) / len(runs)
        for system in (MOST_FREQUENT, *systems)
    }
    gain = mean_interval(by_noun["Late-Fusion"] - by_noun[_TOPICS_ALONE])
    row = partial(scored, step, n=len(runs[0]))
    rows = [row(name, "balanced accuracy", mean_interval(s)) for name, s in by_noun.items()]
    return [*rows, row("Late-Fusion", "balanced gain", gain)]


SEEDS = Experiment(
    name="fusion-seeds",
    summary="Late-Fusion on Spanish Europarl, as a mean over three seeds",
    minutes=1,
    quick=True,
    data=EUROPARL_DATA,
    steps=["Spanish"],
    run=_over_seeds,
    settings=BilingualLDA(n_chains=4, min_count=5).get_params(),
    seeds=_SEEDS,
    tolerance={"balanced accuracy": 3, "balanced gain": 3},
)
EXPERIMENT = Experiment(
    name="default-context",
    summary="Europarl nouns in context, against the most frequent translation",
    minutes=3,
    quick=True,
    data=EUROPARL_DATA,
    steps=list(LANGUAGES),
    run=_run,
    settings=BilingualLDA(min_count=5).get_params() | {"held-out folds": FOLDS["test"]},
    tolerance={"accuracy": 3, "accuracy gain": 3, "balanced accuracy": 4, "balanced gain": 4}
    | {"gain over topics alone": 4, "coverage": 1},
)
