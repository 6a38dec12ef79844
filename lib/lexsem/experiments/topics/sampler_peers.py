"""Four programs' topic samplers on one thread, behind one interface.

Each takes a `Corpus` and K, with α = 50/K and β = 0.01. tomotopy and gensim have no bilingual
model, so they see each pair as one document.
"""

import re
import shutil
import subprocess
import tempfile
from collections.abc import Callable
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pandas as pd

from lexsem.errors import LexsemError, MissingDataError
from lexsem.experiments.tomotopy_adapter import tomotopy_assignments, tomotopy_model
from lexsem.multiview import Corpus
from lexsem.topics.sampler import TopicChain

ALPHA_SUM, BETA = 50.0, 0.01


class Sampler(NamedTuple):
    """`assignments` gives the topics z (N,) that the last `sweep` left."""

    sweep: Callable[[], object]
    assignments: Callable[[], np.ndarray]


def require_peers() -> None:
    if not shutil.which("mallet") or not find_spec("tomotopy"):
        raise MissingDataError(
            "The comparison needs MALLET and tomotopy in this environment, and on the PATH. Get "
            "them with: conda install -c conda-forge mallet=2.0.8; pip install tomotopy"
        )


def lexsem_sampler(corpus: Corpus, n_topics: int) -> Sampler:
    chain = TopicChain(corpus, n_topics, ALPHA_SUM / n_topics, BETA, np.random.default_rng(0))
    return Sampler(chain.sweep, lambda: chain.assignments)


def tomotopy_sampler(corpus: Corpus, n_topics: int) -> Sampler:
    alpha = ALPHA_SUM / n_topics
    model = tomotopy_model("LDAModel", _joined(corpus), k=n_topics, alpha=alpha, eta=BETA)
    return Sampler(lambda: model.train(1, workers=1), lambda: tomotopy_assignments(model))


def gensim_sampler(corpus: Corpus, n_topics: int) -> Sampler:
    """Variational inference: a sweep is a pass, and z is drawn from the fitted q(z)."""
    from gensim.matutils import dirichlet_expectation
    from gensim.models import LdaModel

    documents = list(filter(len, _joined(corpus)))
    bags = [list(zip(*map(list, np.unique_counts(words)), strict=True)) for words in documents]
    model = LdaModel(
        num_topics=n_topics,
        id2word={word: str(word) for word in range(corpus.view_offsets[-1])},
        alpha=ALPHA_SUM / n_topics,
        eta=BETA,
        eval_every=None,
        random_state=0,
    )

    def assignments() -> np.ndarray:
        rng, log_phi, drawn = np.random.default_rng(0), model.state.get_Elogbeta().T.copy(), []
        for words, gamma in zip(documents, model.inference(bags)[0], strict=True):
            log_q = log_phi[words] + dirichlet_expectation(gamma)
            mass = np.exp(log_q - log_q.max(axis=1, keepdims=True)).cumsum(axis=1)
            points = rng.random(len(words)) * mass[:, -1]
            drawn.append((mass[:, :-1] <= points[:, None]).sum(axis=1))
        return np.concatenate(drawn)

    return Sampler(lambda: model.update(bags), assignments)


def run_mallet(corpus: Corpus, n_topics: int, n_sweeps: int) -> tuple[np.ndarray, np.ndarray]:
    """MALLET's polylingual model: the seconds of each sweep by its own clock, and the last z."""
    with tempfile.TemporaryDirectory() as folder:
        for side in (0, 1):
            bags = (corpus.words[start:stop] for start, stop in corpus.bounds[:, side : side + 2])
            lines = (f"{d} x {' '.join(map(str, bag))} .\n" for d, bag in enumerate(bags))
            Path(folder, f"{side}.txt").write_text("".join(lines))
            options = f"--input {side}.txt --output {side} --keep-sequence --token-regex [0-9]+"
            _mallet(folder, f"classify.tui.Csv2Vectors {options}")
        log = _mallet(
            folder,
            f"topics.PolylingualTopicModel --language-inputs 0 1 --num-topics {n_topics} "
            f"--alpha {ALPHA_SUM} --beta {BETA} --optimize-interval 0 --show-topics-interval 0 "
            f"--random-seed 1 --output-state z.gz --num-iterations {n_sweeps - 1}",  # it adds one
        )
        state = pd.read_csv(Path(folder, "z.gz"), sep=" ")
    seconds = mallet_seconds(log)
    if len(seconds) != n_sweeps or not np.array_equal(state["type"], corpus.words):
        raise LexsemError("MALLET did not sample the tokens, or the sweeps, that it was given.")
    return seconds, state["topic"].to_numpy()


def mallet_seconds(log: str) -> np.ndarray:
    """Each sweep prints its milliseconds. Every tenth adds a total and a likelihood, after tabs."""
    sweeps = re.sub(r"\t.*", "", log.partition("Data loaded.")[2])
    return np.array(sweeps.split(), float) / 1000


def _mallet(folder: str, arguments: str) -> str:
    # Not through its script, which turns on assertions and allows only 1 GB.
    home = Path(str(shutil.which("mallet"))).resolve().parents[1]
    java = shutil.which("java", path=home / "bin") or "java"
    command = [java, "-Xmx4g", "-cp", f"{home / 'class'}:{home / 'lib/mallet-deps.jar'}"]
    command += f"cc.mallet.{arguments}".split()
    run = subprocess.run(command, cwd=folder, capture_output=True, text=True)
    if run.returncode:
        raise LexsemError(f"MALLET failed: {run.stderr}")
    return run.stdout


def _joined(corpus: Corpus) -> list[np.ndarray]:
    return np.split(corpus.stacked_words(), corpus.bounds[1:, 0])
