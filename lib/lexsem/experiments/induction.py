"""What `lexsem induce` finds by default, with few uses of a word and with many."""

from functools import partial

import numpy as np

from lexsem.datasets.senseval import SENSEVAL_WORDS, SenseTagged, load_senseval
from lexsem.evaluation.intervals import seed_interval
from lexsem.evaluation.sense_mapping import mapping_accuracy
from lexsem.experiments.experiment import Experiment, Row, scored
from lexsem.induction import WordSenses
from lexsem.parallel import parallel_map

_SIZES = {"100 uses": 100, "400 uses": 400, "2,000 uses": 2000}
_SEEDS = (0, 1, 2, 3)


def _run(step: str) -> list[Row]:
    data = {word: load_senseval(word) for word in SENSEVAL_WORDS}
    samples = [(seed, _sample(data, _SIZES[step], seed)) for seed in _SEEDS]
    baseline, default = np.transpose(parallel_map(_accuracies, samples, "Seeds"))
    row = partial(scored, step, metric="accuracy", n=len(data) * _SIZES[step])
    return [
        row("Most frequent sense", score=seed_interval(baseline)),
        row("Default", score=seed_interval(default)),
    ]


def _sample(data: dict[str, SenseTagged], size: int, seed: int) -> dict[str, SenseTagged]:
    rng, sample = np.random.default_rng(seed), {}
    for word, (occurrences, senses) in data.items():
        rows = rng.choice(len(senses), size, replace=False)
        sample[word] = SenseTagged([occurrences[i] for i in rows], [senses[i] for i in rows])
    return sample


def _accuracies(task: tuple[int, dict[str, SenseTagged]]) -> np.ndarray:
    """Of the baseline and of the model, each a mean over the words."""
    seed, sample = task
    fitted = WordSenses(random_state=seed).fit({w: s.occurrences for w, s in sample.items()})
    scores = [
        [mapping_accuracy(c, senses) for c in (np.zeros(len(senses)), fitted.models_[word].theta_)]
        for word, (_, senses) in sample.items()
    ]
    return np.mean(scores, axis=0)


EXPERIMENT = Experiment(
    name="induction-by-size",
    summary="induced senses of the four Senseval words, from 100 to 2,000 uses",
    minutes=3,
    quick=True,
    data=["senseval", "en_core_web_lg"],
    steps=list(_SIZES),
    run=_run,
    settings=WordSenses().get_params(),
    seeds=_SEEDS,
    tolerance={"accuracy": 0.01},
)
