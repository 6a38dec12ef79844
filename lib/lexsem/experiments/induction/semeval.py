"""Our defaults, and substitutes, on the three SemEval tasks. Only test contexts are fitted."""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial

import numpy as np
import pandas as pd
from scipy import stats

from lexsem.datasets.induction import semeval as tasks
from lexsem.evaluation.intervals import bootstrap, mean_interval
from lexsem.evaluation.sense_clusters import cluster_scores, fuzzy_b_cubed, graded_scores
from lexsem.experiments.experiment import Experiment, ResultRow, require_packages, scored
from lexsem.experiments.induction.recall import mean_counts, recall, recall_gain
from lexsem.experiments.induction.semeval_2007 import splits_2007
from lexsem.experiments.induction.systems import (
    DISTILBERT,
    Features,
    as_key,
    features,
    fitted_thetas,
    k_means,
    one_cluster,
    substitute_items,
)
from lexsem.formats.sense_keys import Key
from lexsem.induction import HierarchicalSenseModel, LayeredSenseModel
from lexsem.workflows import sense_layers

_SEEDS = (0, 1, 2)
_LEAST_SHARE = 0.1  # of θ, for a sense to be part of a graded answer
_ONE, _EACH, _FOUR = "One cluster", "A cluster each", "4 senses"
Thetas = Mapping[str, np.ndarray]


def _fits(task: tasks.InductionTask, with_four: bool = False) -> dict[str, list[Thetas]]:
    """Each system's θ by word, for each seed."""
    windows, default = (features(task.contexts, x) for x in (["10w", "5w"], sense_layers()))
    guessed = {word: substitute_items(list(uses.values())) for word, uses in task.contexts.items()}
    plans: dict[str, tuple[Features, partial]] = {
        "The paper's model": (windows, partial(LayeredSenseModel.paper)),
        "HDP": (windows, partial(HierarchicalSenseModel)),
    }
    for name, items in (("Default", default), ("Substitutes", guessed)):
        plans[name] = items, partial(LayeredSenseModel)
        if with_four:
            plans[f"{name}, {_FOUR}"] = items, partial(LayeredSenseModel, n_senses=4)
    fits: dict[str, list[Thetas]] = {}
    for name, (items, model) in plans.items():
        fits[name] = [fitted_thetas(model(random_state=seed), items) for seed in _SEEDS]
        if name in ("Default", "Substitutes"):  # with as many clusters as the model chose
            fits[f"{name}, k-means"] = [
                {word: k_means(items[word], theta.shape[1], seed) for word, theta in run.items()}
                for seed, run in zip(_SEEDS, fits[name], strict=True)
            ]
    return fits


def _baselines(gold: Key) -> dict[str, list[Key]]:
    each = {word: {name: {name: 1.0} for name in answers} for word, answers in gold.items()}
    return {_ONE: [one_cluster(gold)], _EACH: [each]}


def _hard_rows(year: str, gold: Key, systems: dict[str, list[Key]]) -> Iterator[ResultRow]:
    splits = splits_2007() if year == "2007" else tasks.splits_2010()
    metrics = ["F-score", "purity", "entropy"] if year == "2007" else ["V-measure", "paired F"]
    counts = {name: mean_counts(keys, splits) for name, keys in systems.items()}
    for name, keys in systems.items():
        yield from recall(year, name, counts[name])
        by_word = _mean([cluster_scores(key, gold) for key in keys])
        for metric in metrics:
            score = bootstrap(lambda x, n: np.average(x, weights=n), by_word[metric], by_word.n)
            yield scored(year, name, metric, score, int(by_word.n.sum()))
        yield _senses(year, name, keys, gold)
    rivals = [("Default", _ONE), ("Default", "Default, k-means")]
    rivals += [("Substitutes", "Substitutes, k-means")]
    rivals += [("Default", "I2R"), ("Substitutes", "I2R")] if year == "2007" else []
    rivals += [(name.removesuffix(f", {_FOUR}"), name) for name in systems if _FOUR in name]
    for name, rival in rivals:
        yield from recall_gain(f"{year}, against {rival}", name, counts[name], counts[rival])


def graded_rows(gold: Key, systems: dict[str, list[Key]]) -> Iterator[ResultRow]:
    def geometric_mean(nmi: np.ndarray, *b_cubed: np.ndarray) -> float:
        return float(np.sqrt(nmi.mean() * fuzzy_b_cubed(*b_cubed)))

    for name, keys in systems.items():
        row = partial(scored, "2013", name, n=sum(map(len, gold.values())))
        nmi, *b_cubed = _mean([graded_scores(key, gold) for key in keys]).to_numpy().T
        yield row("fuzzy NMI", mean_interval(nmi))
        yield row("fuzzy B-cubed", bootstrap(fuzzy_b_cubed, *b_cubed))
        yield row("geometric mean", bootstrap(geometric_mean, nmi, *b_cubed))
        yield _senses("2013", name, keys, gold)


def graded_key(gold: Key, thetas: Thetas) -> Key:
    return {
        word: {
            name: {str(s): p for s, p in enumerate(theta) if p >= min(_LEAST_SHARE, theta.max())}
            for name, theta in zip(answers, thetas[word], strict=True)
        }
        for word, answers in gold.items()
    }


def _senses(year: str, system: str, keys: Sequence[Key], gold: Key) -> ResultRow:
    return scored(year, system, "senses", float(_numbers(keys, gold).mean()), len(gold))


def _numbers(keys: Sequence[Key], gold: Key) -> np.ndarray:
    """(runs, words) how many senses each key uses."""
    return np.array(
        [
            [len(set().union(*(key[word].get(name, ()) for name in gold[word]))) for word in gold]
            for key in keys
        ]
    )


def _number_rows(gold: Key, systems: dict[str, list[Key]]) -> Iterator[ResultRow]:
    """The number of senses found against the gold number, as a mean over seeds."""
    [truth] = _numbers([gold], gold)
    found = {name: _numbers(systems[name], gold) for name in ("Default", "Substitutes", "HDP")}
    for name, numbers in (found | {"Always four": np.full((1, len(gold)), 4)}).items():
        row = partial(scored, "2010, number of senses", name, n=len(gold))
        errors = np.abs(numbers - truth).mean(axis=0)
        yield row("error", mean_interval(errors))
        if name in found:
            yield row("error beyond four's", mean_interval(errors - np.abs(4 - truth)))
            ranks = bootstrap(lambda a, b: stats.spearmanr(a, b)[0], numbers.mean(axis=0), truth)
            yield row("Spearman", ranks)
    for name, numbers in (found | {"Gold": truth[None]}).items():
        for word, number in zip(gold, numbers.mean(axis=0), strict=True):
            yield scored(f"2010, {word}", name, "senses of the word", number, len(gold[word]))


def _mean(tables: Sequence[pd.DataFrame]) -> pd.DataFrame:
    return pd.concat(tables).groupby(level=0).mean()


def _run(year: str) -> list[ResultRow]:
    require_packages("transformers")
    if year == "2013":
        task = tasks.load_2013()
        systems = _baselines(task.gold) | {n: [tasks.key_2013(n)] for n in tasks.ENTRANTS_2013}
        for name, runs in _fits(task).items():
            systems[name] = [graded_key(task.gold, run) for run in runs]
        return [*graded_rows(task.gold, systems), _senses(year, "Gold", [task.gold], task.gold)]
    if year == "2007":
        task, entrants = tasks.load_2007()[0], {n: [tasks.key_2007(n)] for n in ("I2R", "UMND2")}
    else:
        task, entrants = tasks.load_2010(), {n: [tasks.key_2010(n)] for n in tasks.ENTRANTS_2010}
    fits = _fits(task, with_four=year == "2010")
    ours = {name: [as_key(task.contexts, run) for run in runs] for name, runs in fits.items()}
    rows = list(_hard_rows(year, task.gold, _baselines(task.gold) | entrants | ours))
    if year == "2010":
        rows += _number_rows(task.gold, ours)
    return [*rows, _senses(year, "Gold", [task.gold], task.gold)]


EXPERIMENT = Experiment(
    name="semeval-induction",
    summary="related words and substitutes on SemEval-2007, 2010 and 2013; needs transformers",
    minutes=20,
    quick=False,
    data=[*tasks.SEMEVAL_2007, tasks.SEMEVAL_2010, tasks.SEMEVAL_2013, "en_core_web_lg"],
    steps=["2007", "2010", "2013"],
    run=_run,
    settings=LayeredSenseModel().get_params() | {"network": DISTILBERT, "graded": _LEAST_SHARE},
    seeds=_SEEDS,
    tolerance=dict.fromkeys(["recall", "answered", "gain", "F-score", "purity", "entropy"], 1.5)
    | dict.fromkeys(["V-measure", "paired F", "fuzzy NMI", "fuzzy B-cubed", "geometric mean"], 1.5)
    | {"p": 0.3, "senses": 0.5, "senses of the word": 3, "Spearman": 0.15}
    | dict.fromkeys(["error", "error beyond four's"], 0.3),
)
