"""The bilingual sampler beside MALLET, tomotopy and gensim, on the same tokens in one run."""

import time
import tracemalloc

import numpy as np
from threadpoolctl import threadpool_limits

from lexsem.datasets.translation.wikipedia_pairs import WIKIPEDIA_DATA, load_wikipedia_pairs
from lexsem.experiments.experiment import Experiment, ResultRow, scored
from lexsem.experiments.topics import sampler_peers as peers
from lexsem.experiments.topics.wikipedia import NOUNS
from lexsem.multiview import Corpus, encode, log_joint
from lexsem.topics.sampler import gather_repeats
from lexsem.vocabulary import Vocabulary

_SWEEPS, _WARM_UP = 50, 10  # the first sweeps are the densest, and Java compiles during them
_PATIENCE = 2  # a peer is stopped once it has had this many times MALLET's seconds
_SAMPLERS = {
    "lexsem": peers.lexsem_sampler,
    "tomotopy": peers.tomotopy_sampler,
    "gensim": peers.gensim_sampler,
}


def compare_samplers(corpus: Corpus, n_topics: int) -> list[ResultRow]:
    """The goal is the likelihood of MALLET's last sample. One function scores every sample."""

    def likelihood(z: np.ndarray) -> float:
        total = log_joint(corpus, z, n_topics, peers.ALPHA_SUM / n_topics, peers.BETA)
        return total / len(corpus.words)

    mallet, z = peers.run_mallet(corpus, n_topics, _SWEEPS)
    goal = likelihood(z)
    results = {"MALLET": _summary(mallet.tolist(), mallet.sum(), goal)}
    for name, start in _SAMPLERS.items():
        sampler, reached, score = start(corpus, n_topics), None, -np.inf
        seconds: list[float] = []
        while len(seconds) < _SWEEPS and sum(seconds) < _PATIENCE * mallet.sum():
            before = time.perf_counter()
            sampler.sweep()
            seconds.append(time.perf_counter() - before)
            score = likelihood(sampler.assignments())
            if reached is None and score >= goal:
                reached = sum(seconds)
        results[name] = _summary(seconds, reached, score)
    return [
        scored(f"K={n_topics}", name, metric, value, len(corpus.words))
        for name, summary in results.items()
        for metric, value in summary.items()
    ]


def _summary(seconds: list[float], reached: float | None, likelihood: float) -> dict[str, float]:
    return {
        "seconds a sweep": float(np.mean(seconds[_WARM_UP:] or seconds)),
        "seconds to the goal": np.nan if reached is None else reached,
        "sweeps": len(seconds),
        "last log-likelihood": likelihood,
    }


def _run(step: str) -> list[ResultRow]:
    peers.require_peers()
    sides = load_wikipedia_pairs(NOUNS)
    vocabularies = [Vocabulary.from_documents(side, 5) for side in sides]
    corpus = gather_repeats(encode(list(zip(*sides, strict=True)), vocabularies))
    n_topics = int(step.removeprefix("K="))
    peers.lexsem_sampler(corpus, 2).sweep()  # compile
    tracemalloc.start()
    peers.lexsem_sampler(corpus, n_topics).sweep()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    with threadpool_limits(1):
        rows = compare_samplers(corpus, n_topics)
    return [*rows, scored(step, "lexsem", "megabytes", peak / 1e6, len(corpus.words))]


EXPERIMENT = Experiment(
    name="sampler-speed",
    summary="the topic sampler beside MALLET, tomotopy and gensim, which you must install",
    minutes=13,
    quick=False,
    data=WIKIPEDIA_DATA,
    steps=["K=200", "K=1000", "K=2000"],
    run=_run,
    settings={"alpha": "50/K", "beta": peers.BETA, "sweeps": _SWEEPS, "threads": 1},
    tolerance={},
)
