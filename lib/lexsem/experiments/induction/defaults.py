"""What `lexsem induce` finds by default, and how many senses each method believes in."""

from collections.abc import Callable, Iterator, Sequence
from functools import cache, partial
from itertools import combinations
from typing import Any

import numpy as np
from sklearn.metrics import adjusted_rand_score, v_measure_score

from lexsem.datasets.induction.noun_uses import pseudo_words
from lexsem.datasets.induction.senseval import SENSEVAL_WORDS, SenseTagged, load_senseval
from lexsem.evaluation.intervals import seed_interval
from lexsem.evaluation.sense_mapping import mapping_accuracy
from lexsem.experiments.experiment import Experiment, ResultRow, require_packages, scored
from lexsem.experiments.induction.peers import tomotopy_hdp
from lexsem.experiments.induction.systems import Features, fitted_thetas, k_means
from lexsem.induction import HierarchicalSenseModel, LayeredSenseModel, extract_features
from lexsem.parallel import parallel_map
from lexsem.workflows import sense_layers

_SEEDS = (0, 1, 2)
# None of these nouns had a part in choosing the defaults.
_PAIRS = [
    {"song": 500, "mountain": 500},
    {"computer": 500, "emperor": 500},
    {"tree": 600, "treaty": 400},
    {"poem": 300, "railway": 700},
    {"temperature": 750, "novel": 250},
    {"tax": 200, "ocean": 800},
]
_SIX = dict.fromkeys(["song", "mountain", "computer", "emperor", "temperature", "tax"], 167)
Words = dict[str, SenseTagged]
System = Callable[[int], dict[str, np.ndarray]]  # seed → word → θ


def senseval_sample(size: int) -> Words:
    return {word: _drawn(load_senseval(word), size) for word in SENSEVAL_WORDS}


@cache
def _pseudo_words() -> Words:
    return pseudo_words([*_PAIRS, _SIX])


def _pairs(size: int) -> Words:
    return {word: _drawn(uses, size) for word, uses in list(_pseudo_words().items())[:-1]}


_DATA: dict[str, Callable[[], Words]] = {
    "Senseval, 100 uses": partial(senseval_sample, 100),
    "Senseval, 400 uses": partial(senseval_sample, 400),
    "Senseval, 2,000 uses": partial(senseval_sample, 2000),
    "Two nouns, 1,000 uses": partial(_pairs, 1000),
    "Six nouns, 1,000 uses": lambda: dict(list(_pseudo_words().items())[-1:]),
}


def _drawn(word: SenseTagged, size: int) -> SenseTagged:
    rows = np.random.default_rng(1).permutation(len(word.senses))[:size]
    return SenseTagged([word.occurrences[i] for i in rows], [word.senses[i] for i in rows])


def _features(words: Words, layers: Any) -> Features:
    return {word: extract_features(uses.occurrences, layers) for word, uses in words.items()}


def _system(kind: Any, items: Features, **settings: Any) -> System:
    return lambda seed: fitted_thetas(kind(random_state=seed, **settings), items)


def _rows(name: str, words: Words, systems: dict[str, System]) -> Iterator[ResultRow]:
    """Means over words, of one label for each use, with intervals over seeds."""
    row = partial(scored, name, n=sum(len(uses.senses) for uses in words.values()))
    gold = [uses.senses for uses in words.values()]
    baseline = np.mean([mapping_accuracy(np.zeros(len(senses)), senses) for senses in gold])
    yield row("Most frequent sense", "accuracy", float(baseline))
    for system, fit in systems.items():
        runs = [[theta.argmax(axis=1) for theta in fit(seed).values()] for seed in _SEEDS]
        counts = np.array([[len(set(labels)) for labels in run] for run in runs])
        accuracy = [np.mean(list(map(mapping_accuracy, run, gold))) for run in runs]
        v_measure = [100 * np.mean(list(map(v_measure_score, gold, run))) for run in runs]
        alike = [list(map(adjusted_rand_score, *pair)) for pair in combinations(runs, 2)]
        yield row(system, "accuracy", seed_interval(accuracy))
        yield row(system, "V-measure", seed_interval(v_measure))
        yield row(system, "agreement between seeds", 100 * float(np.mean(alike)))
        yield row(system, "senses", counts.mean())
        yield row(system, "fewest senses", counts.min())
        yield row(system, "most senses", counts.max())


def _defaults(name: str) -> list[ResultRow]:
    words, layers = _DATA[name](), sense_layers()
    items = _features(words, layers)
    systems = {"Default": _system(LayeredSenseModel, items)}
    if name.startswith("Senseval"):
        systems["8 senses"] = _system(LayeredSenseModel, items, n_senses=8)
    if name in ("Senseval, 400 uses", "Senseval, 2,000 uses"):
        systems["8 senses, one long chain"] = _system(LayeredSenseModel.paper, items, n_senses=8)
    if name == "Senseval, 400 uses":
        plain = _features(words, [layer for layer in layers if layer != "related"])
        systems |= {
            "8 senses, no related words": _system(LayeredSenseModel, plain, n_senses=8),
            "8 senses, k-means": lambda seed: {w: k_means(items[w], 8, seed) for w in items},
        }
    return list(_rows(name, words, systems))


def _hierarchical(name: str) -> list[ResultRow]:
    require_packages("tomotopy")
    words = _DATA[name]()
    items = _features(words, ["10w"])

    def tomotopy(beta: float, seed: int) -> dict[str, np.ndarray]:
        settings = HierarchicalSenseModel(beta=beta, random_state=seed)
        bags: Sequence[Any] = [[item["10w"] for item in uses] for uses in items.values()]
        thetas = parallel_map(partial(tomotopy_hdp, settings), bags, "Words")
        return dict(zip(items, thetas, strict=True))

    systems = {f"S = {s}": _system(LayeredSenseModel.paper, items, n_senses=s) for s in (4, 8)}
    for beta in (0.1, 0.5):
        systems[f"HDP, β = {beta}"] = _system(HierarchicalSenseModel, items, beta=beta)
        systems[f"tomotopy's HDP, β = {beta}"] = partial(tomotopy, beta)
    return list(_rows(name, words, systems))


_TOLERANCE = {"accuracy": 3, "V-measure": 3, "agreement between seeds": 8} | dict.fromkeys(
    ["senses", "fewest senses", "most senses"], 2
)
EXPERIMENT = Experiment(
    name="induction-default",
    summary="the default sense induction and its parts, on Senseval and on pseudo-words",
    minutes=8,
    quick=False,
    data=["senseval", "wikispeedia", "en_core_web_lg"],
    steps=list(_DATA),
    run=_defaults,
    settings=LayeredSenseModel().get_params(),
    seeds=_SEEDS,
    tolerance=_TOLERANCE,
)
HIERARCHICAL = Experiment(
    name="induction-hdp",
    summary="a hierarchical Dirichlet process beside fixed S and tomotopy, which you must install",
    minutes=2,
    quick=False,
    data=EXPERIMENT.data,
    steps=["Senseval, 100 uses", "Senseval, 400 uses", "Two nouns, 1,000 uses"],
    run=_hierarchical,
    settings=HierarchicalSenseModel().get_params() | {"layers": ["10w"]},
    seeds=_SEEDS,
    tolerance=_TOLERANCE,
)
