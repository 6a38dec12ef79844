"""Specificity beside SciPy, and MaxSim beside NLTK's Wu-Palmer, on the same input in one run."""

import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

import numpy as np
from scipy import stats
from threadpoolctl import threadpool_limits

from lexsem.datasets.inventories.glosses import load_glosses
from lexsem.datasets.inventories.wordnet import wordnet_reader
from lexsem.datasets.relations.word_similarity import load_simlex_nouns
from lexsem.errors import LexsemError
from lexsem.experiments.experiment import Experiment, ResultRow, scored
from lexsem.experiments.nasari.similarity_systems import TaxonomyMeasures, maxsim_scores
from lexsem.nasari import KINDS, specificity
from lexsem.workflows import wordnet_senses
from lexsem.workflows.sense_models import SENSE_DATA

_REPEATS, _N_COUNTS = 5, 5000


def median_seconds(job: Callable[[], object]) -> float:
    """After one untimed run, which compiles our code and fills NLTK's caches."""
    job()
    seconds = []
    for _ in range(_REPEATS):
        before = time.perf_counter()
        job()
        seconds.append(time.perf_counter() - before)
    return float(np.median(seconds))


def compare_specificity(T: int, t: np.ndarray, F: np.ndarray, f: np.ndarray) -> list[ResultRow]:
    """Only counts above chance are timed, since the library skips the others."""
    t, F, f = (counts[f * T > t * F] for counts in (t, F, f))
    jobs = {
        "scipy.stats.hypergeom.logsf": lambda: -stats.hypergeom.logsf(f - 1, T, F, t) / np.log(10),
        "lexsem": lambda: specificity(T, t, F, f),
    }
    theirs, ours = (job() for job in jobs.values())
    if not np.allclose(theirs, ours, atol=1e-6):
        raise LexsemError("The two specificities differ, so their times cannot be compared.")
    return _timed("Specificity", jobs, len(f))


def _timed(task: str, jobs: dict[str, Callable[[], object]], n: int) -> list[ResultRow]:
    return [scored(task, s, "milliseconds", 1000 * median_seconds(j), n) for s, j in jobs.items()]


def _specificity() -> list[ResultRow]:
    counts = load_glosses()[1].texts.counts.astype(np.int64)
    entries = counts.tocoo()
    drawn = np.random.default_rng(0).choice(entries.nnz, _N_COUNTS, replace=False)
    t, F = counts.sum(axis=1)[entries.row[drawn]], counts.sum(axis=0)[entries.col[drawn]]
    return compare_specificity(int(counts.sum()), t, F, entries.data[drawn])


def _maxsim() -> list[ResultRow]:
    model, pairs = wordnet_senses(), load_simlex_nouns()
    measures = TaxonomyMeasures(model.inventory_, wordnet_reader())
    jobs: dict[str, Callable[[], object]] = {"NLTK's Wu-Palmer": lambda: measures.wu_palmer(pairs)}
    jobs |= {f"lexsem, {kind}": partial(maxsim_scores, model, pairs, kind) for kind in KINDS}
    return _timed("MaxSim", jobs, len(pairs))


def _command() -> list[ResultRow]:
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "pair.tsv").write_text("crane\theron\n")
        command = [sys.executable, "-m", "lexsem.cli", "similarity", f"{folder}/pair.tsv"]
        job = partial(subprocess.run, command, check=True, capture_output=True)
        return _timed("The command", {"lexsem similarity": job}, 1)


_STEPS = {"specificity": _specificity, "MaxSim": _maxsim, "command": _command}


def _run(step: str) -> list[ResultRow]:
    with threadpool_limits(1):
        return _STEPS[step]()


EXPERIMENT = Experiment(
    name="sense-speed",
    summary="specificity beside SciPy, MaxSim beside NLTK, and `lexsem similarity` on one pair",
    minutes=1,
    quick=True,
    data=SENSE_DATA,
    steps=list(_STEPS),
    run=_run,
    settings={"repeats": _REPEATS, "threads": 1},
    tolerance={},
)
