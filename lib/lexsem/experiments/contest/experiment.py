"""The recorded contest: three languages of Europarl and SemEval's French, with the transformer."""

from collections.abc import Mapping
from time import perf_counter

import pandas as pd

from lexsem.datasets.glosses import WORDNET_DATA
from lexsem.evaluation.in_context import accuracy, accuracy_gain, balanced_accuracy_by_noun
from lexsem.evaluation.intervals import mean_interval
from lexsem.experiments import semeval_task
from lexsem.experiments.contest import contestants, transformer
from lexsem.experiments.contest.contestants import FOUR, Contestant, LateFusion, MostFrequent
from lexsem.experiments.contest.judging import Opinions, ballot, choices, combine, hear, rankings
from lexsem.experiments.contest.task import Task, europarl_task, french_task
from lexsem.experiments.contest.transformer import TaughtTransformer, Transformer
from lexsem.experiments.europarl import EUROPARL_DATA, LANGUAGES, MOST_FREQUENT
from lexsem.experiments.experiment import Experiment, Row, require_packages, scored
from lexsem.workflows import wordnet_senses

COMBINED = "All four, combined"
_SEMEVAL = "SemEval"
_FIELD: list[type[Contestant]] = [MostFrequent, LateFusion, *FOUR, Transformer, TaughtTransformer]
_FOUR_NAMES = [method.name for method in FOUR]
# The paired differences that are recorded, beside each system's gain over the floor
_CONTRASTS = [
    (TaughtTransformer.name, COMBINED),
    *((COMBINED, f"All but {n}") for n in _FOUR_NAMES),
]


def _systems(options: pd.DataFrame, opinions: Opinions) -> dict[str, pd.Series]:
    systems = {name: opinion.in_context for name, opinion in opinions.items()}
    systems[COMBINED] = combine(options, opinions, _FOUR_NAMES)[0]
    for name in _FOUR_NAMES:
        others = [other for other in _FOUR_NAMES if other != name]
        systems[f"{name}, no context"] = opinions[name].alone
        systems[f"{name}, with the prior"] = combine(options, opinions, [name])[0]
        systems[f"All but {name}"] = combine(options, opinions, others)[0]
    return systems


def _europarl_rows(step: str, task: Task, systems: Mapping[str, pd.Series]) -> list[Row]:
    test, options = task.uses.query("part == 'test'"), ballot(task)
    chosen = {name: choices(options, scores)[test.index] for name, scores in systems.items()}
    rows = []
    for name, answers in chosen.items():
        metrics = {
            "accuracy": accuracy(test, answers),
            "balanced accuracy": mean_interval(balanced_accuracy_by_noun(test, answers)),
            "accuracy gain": accuracy_gain(test, answers, chosen[MOST_FREQUENT]),
        }
        rows += [scored(step, name, metric, score, len(test)) for metric, score in metrics.items()]
    for a, b in _CONTRASTS:
        gain = accuracy_gain(test, chosen[a], chosen[b])
        rows.append(scored(step, f"{a} | {b}", "accuracy gain", gain, len(test)))
    return rows


def _semeval_rows(step: str, task: Task, systems: Mapping[str, pd.Series]) -> list[Row]:
    options = ballot(task)
    ranked = pd.DataFrame({name: rankings(options, scores) for name, scores in systems.items()})
    marks = semeval_task.mark("test", ranked[task.uses.part == "test"].to_dict("records"))
    pairs = {name: (name, MOST_FREQUENT) for name in systems}
    pairs |= {f"{a} | {b}": (a, b) for a, b in _CONTRASTS}
    gains = {
        name: (marks[a].accuracy - marks[b].accuracy).to_frame("accuracy gain")
        for name, (a, b) in pairs.items()
    }
    return semeval_task.score_rows(step, marks) + semeval_task.score_rows(step, gains)


def _run(step: str) -> list[Row]:
    require_packages("transformers")
    task = french_task() if step == _SEMEVAL else europarl_task(LANGUAGES[step])
    wordnet_senses()  # built once for all uses, so not timed
    options, opinions, rows = ballot(task), {}, []
    for method in _FIELD:  # of two that share a model, the first is charged for it
        start = perf_counter()
        opinions[method.name] = opinion = hear(method(task))
        decided = opinion.in_context.groupby(options.target).nunique() > 1
        facts = {"seconds": perf_counter() - start, "coverage": 100 * decided.mean()}
        rows += [scored(step, method.name, k, value, len(decided)) for k, value in facts.items()]
    mark = _semeval_rows if step == _SEMEVAL else _europarl_rows
    return mark(step, task, _systems(options, opinions)) + rows


EXPERIMENT = Experiment(
    name="contest",
    summary="all four methods and a transformer translate nouns in context; needs transformers",
    minutes=10,
    quick=False,
    data=list(dict.fromkeys([*EUROPARL_DATA, *WORDNET_DATA, "semcor", *semeval_task.SEMEVAL_DATA])),
    steps=[*LANGUAGES, _SEMEVAL],
    run=_run,
    settings={
        "senses": contestants.N_SENSES,
        "sense smoothing": contestants.SENSE_SMOOTHING,
        "λ": contestants.CONTEXT_WEIGHT,
        "least probability": contestants.MIN_PROBABILITY,
        "transformer": transformer.MODEL,
        "C": transformer.INVERSE_PENALTY,
    },
    tolerance={"accuracy": 4, "accuracy gain": 4, "balanced accuracy": 8, "coverage": 2}
    | {"best": 3, "out-of-five": 3},
)
