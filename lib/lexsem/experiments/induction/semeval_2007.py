"""Brody and Lapata's experiments on the 35 nouns of SemEval-2007.

The task's training contexts cannot be had freely, so clusters are mapped by cross-validation within
the test set. The test contexts are fitted, unlabelled, together with any training text.
"""

from collections.abc import Iterator, Mapping, Sequence
from functools import cache

import numpy as np
import pandas as pd

from lexsem.datasets.induction.noun_uses import NEWS, news_texts, noun_uses, wikipedia_texts
from lexsem.datasets.induction.semeval import (
    ENTRANTS_2007,
    SEMEVAL_2007,
    key_2007,
    load_2007,
    load_2007_training,
)
from lexsem.datasets.induction.target_contexts import Contexts
from lexsem.evaluation.sense_mapping import Split, folds, supervised_counts
from lexsem.experiments.experiment import Experiment, ResultRow, scored
from lexsem.experiments.induction.recall import mean_counts, recall, recall_gain
from lexsem.experiments.induction.systems import Features, as_key, fitted_thetas, one_cluster
from lexsem.formats.paths import PathLike
from lexsem.formats.sense_keys import Key
from lexsem.induction import LAYERS, LayeredSenseModel, extract_features
from lexsem.text import Occurrence
from lexsem.workflows import fetch_data

_TEST, _NEWS, _WIKIPEDIA = "Test contexts alone", "With news", "With Wikipedia"
_TEXTS = {_NEWS: news_texts, _WIKIPEDIA: wikipedia_texts}
_SENSES = {_TEST: 4, _NEWS: 4, _WIKIPEDIA: 8}  # the paper's best, in and out of domain
_USES = 1000  # of each noun in a training text, at most
_BEST: tuple[str, ...] = ("10w", "5w")
_ALL = tuple(LAYERS)
_CHOICES: dict[str, dict[str, tuple[str, ...]]] = {
    "alone": {layer: (layer,) for layer in _ALL},
    "all but one": {f"all but {x}": tuple(y for y in _ALL if y != x) for x in _ALL},
    "combined": {"all six": _ALL}
    | {
        name: tuple(name.split("+"))
        for name in ("10w+5w", "5w+pg", "1w+ng", "10w+pg", "1w+pg", "10w+pg+dp")
    },
}
_SEEDS, _FEW_SEEDS = range(10), range(2)
_task = cache(load_2007)


@cache
def splits_2007(by_article: bool = True) -> list[Split]:
    task, articles = _task()
    return folds(task.gold, articles if by_article else None)


def official_protocol(training: PathLike) -> pd.DataFrame:
    """The paper's scores, given the task's `training` contexts: they alone map the clusters.

    Senses are induced from those, the test contexts and the news, and ten runs are averaged.
    """
    fetch_data([*SEMEVAL_2007, *NEWS, "en_core_web_lg"])
    train, test = load_2007_training(training), _task()[0]
    contexts = {word: {**train.contexts[word], **test.contexts[word]} for word in test.gold}
    items = _items(contexts, _uses(_NEWS, contexts), _BEST)
    ours = _keys(contexts, items, 4, _SEEDS)
    official, own = [(key_2007("train"), test.gold)], [(train.gold, test.gold)]
    counts = {name: supervised_counts(key, official) for name, key in _rivals().items()}
    counts["10w+5w"] = mean_counts(ours, own)
    rows = [row for name in counts for row in recall("Official split", name, counts[name])]
    return pd.DataFrame(rows)


def _uses(text: str, contexts: Contexts) -> dict[str, list[Occurrence]]:
    nouns = {word.removesuffix(".n"): word for word in contexts}
    if text == _TEST:
        return {word: [] for word in contexts}
    held_out = (use for uses in contexts.values() for use in uses.values())
    return {nouns[n]: uses for n, uses in noun_uses(_TEXTS[text](), nouns, _USES, held_out).items()}


@cache
def _training_uses(text: str) -> dict[str, list[Occurrence]]:
    return _uses(text, _task()[0].contexts)


def _items(
    contexts: Contexts, more: dict[str, list[Occurrence]], layers: Sequence[str]
) -> Features:
    return {w: extract_features([*contexts[w].values(), *more[w]], layers) for w in contexts}


def _keys(contexts: Contexts, items: Features, n_senses: int, seeds: Sequence[int]) -> list[Key]:
    models = (LayeredSenseModel.paper(n_senses=n_senses, random_state=seed) for seed in seeds)
    return [as_key(contexts, fitted_thetas(model, items)) for model in models]


def _fitted(text: str, layers: Sequence[str], n_senses: int, seeds: Sequence[int]) -> list[Key]:
    contexts = _task()[0].contexts
    return _keys(contexts, _items(contexts, _training_uses(text), layers), n_senses, seeds)


def _rivals() -> dict[str, Key]:
    entrants = {name: key_2007(name) for name in ENTRANTS_2007}
    return {"Most frequent sense": one_cluster(entrants["I2R"]), **entrants}


def _systems() -> Iterator[ResultRow]:
    (task, articles), rivals = _task(), _rivals()
    for name, key in rivals.items():
        counts = supervised_counts(key, [(key_2007("train"), task.gold)])
        yield scored("Official split", name, "correct", counts.correct.sum(), counts.total.sum())
        yield from recall("Official split", name, counts)
    keys = {name: [key] for name, key in rivals.items()}
    for text, n_senses in _SENSES.items():
        keys[f"10w+5w, {text[0].lower()}{text[1:]}"] = _fitted(text, _BEST, n_senses, _SEEDS)
        size = sum(map(len, _training_uses(text).values()))
        yield scored(text, "Training text", "uses", size, size)
    keys["All six, test contexts alone"] = _fitted(_TEST, _ALL, 4, _SEEDS)
    for name, runs in keys.items():
        yield from recall("Random folds", name, mean_counts(runs, splits_2007(False)))
    yield from _article_alone(task.gold, articles)
    by_article = {name: mean_counts(runs, splits_2007()) for name, runs in keys.items()}
    for name, counts in by_article.items():
        yield from recall("Folds by article", name, counts)
        for rival in ("Most frequent sense", "UMND2", "I2R") if name not in rivals else ():
            yield from recall_gain(f"Against {rival}", name, counts, by_article[rival])
    news, wikipedia = by_article["10w+5w, with news"], by_article["10w+5w, with Wikipedia"]
    yield from recall_gain("Against Wikipedia", "10w+5w, with news", news, wikipedia)


def _article_alone(gold: Key, articles: Mapping[str, Mapping[str, str]]) -> Iterator[ResultRow]:
    """A cluster for each article, and a trace of one common cluster for unseen articles."""
    key = {w: {i: {articles[w][i]: 1.0, "all": 1e-6} for i in gold[w]} for w in gold}
    for name, by_article in (("Random folds", False), ("Folds by article", True)):
        counts = mean_counts([key], splits_2007(by_article))
        yield from recall(name, "The article alone", counts)


def _drug() -> Iterator[ResultRow]:
    uses = _training_uses(_NEWS)["drug.n"]
    contexts = {"drug.n": _task()[0].contexts["drug.n"]}
    model = LayeredSenseModel.paper().fit(_items(contexts, {"drug.n": uses}, _BEST)["drug.n"])
    sizes = np.bincount(model.labels_, minlength=4)
    top = model.top_features("10w", 9).query("feature != 'drug'").groupby("sense").head(8)
    for sense, _, word, probability in top.itertuples(index=False):
        yield scored(f"drug {sense}", word, "probability (%)", 100 * probability, sizes[sense])


def _run(step: str) -> list[ResultRow]:
    if step in ("systems", "drug"):
        return list(_systems() if step == "systems" else _drug())
    text, _, varied = step.partition(": ")
    if varied == "senses":
        variants = {f"S={n}": (_BEST, n) for n in range(3, 10)}
    else:
        variants = {name: (layers, _SENSES[text]) for name, layers in _CHOICES[varied].items()}
    return [
        row
        for name, variant in variants.items()
        for row in recall(
            step, name, mean_counts(_fitted(text, *variant, _FEW_SEEDS), splits_2007())
        )
    ]


EXPERIMENT = Experiment(
    name="semeval-2007",
    summary="Brody and Lapata's experiments: senses, layers, training text and rivals",
    minutes=10,
    quick=False,
    data=[*SEMEVAL_2007, *NEWS, "wikispeedia", "en_core_web_lg"],
    steps=[
        "systems",
        "drug",
        *(f"{text}: senses" for text in _SENSES),
        *(f"{text}: {choice}" for text in (_TEST, _NEWS) for choice in _CHOICES),
        f"{_WIKIPEDIA}: alone",
    ],
    run=_run,
    settings=LayeredSenseModel.paper().get_params() | {"uses": _USES, "seeds of a variant": 2},
    seeds=_SEEDS,
    tolerance={
        "recall": 1.5,
        "answered": 1,
        "gain": 1.5,
        "p": 0.3,
        "correct": 0,
        "uses": 100,
        "probability (%)": 0.5,
    },
)
