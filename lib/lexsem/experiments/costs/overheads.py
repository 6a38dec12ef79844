"""What each command costs beyond the work that it cannot avoid, as ratios within one run."""

import re
import shutil
import tempfile
from collections.abc import Sequence
from contextlib import chdir
from pathlib import Path

from lexsem.datasets.translation.wiki_residue import strip_markup
from lexsem.experiments.costs.profiling import measure
from lexsem.experiments.experiment import Experiment, ResultRow, scored
from lexsem.experiments.tables import DATA
from lexsem.resources.registry import dataset
from lexsem.workflows import semcor_tagger, sense_layers, wordnet_senses
from lexsem.workflows.sense_models import SENSE_DATA

_LOAD = "import spacy; spacy.load('en_core_web_lg')"
_TAG = """import pathlib, spacy
nlp = spacy.load("en_core_web_lg", exclude=["ner", "parser"])
for doc in nlp.pipe(pathlib.Path("text.txt").read_text().split("\\n\\n"), batch_size=32):
    pass
"""
_SMALL = {
    "induce, the sample": "induce bank.txt --word bank",
    "induce, the sample, one job": "induce bank.txt --word bank --jobs 1",
    "disambiguate, one sentence": "disambiguate nouns.txt",
    "translate, topics": "translate topics queso",
    "translate, vectors": "translate vectors dog",
}
_WORD = "spring"


def _command(arguments: str) -> list[str]:
    return ["-m", "lexsem.cli", *arguments.split()]


def _rows(
    step: str, name: str, program: Sequence[str], n: int = 1, repeats: int = 1, status: int = 0
) -> list[ResultRow]:
    """The quickest of the `repeats`."""
    runs = (measure(program, status) for _ in range(repeats))
    costs = min(runs, key=lambda run: run["CPU seconds"])
    return [scored(step, name, metric, costs[metric], n) for metric in ("CPU seconds", "gigabytes")]


def _wikipedia(n_words: int) -> str:
    """Articles from the end of the collection, on which nothing was tuned."""
    texts = []
    for path in sorted((dataset("ferrero-wikipedia").folder() / "en").iterdir(), reverse=True):
        texts.append(strip_markup(path.read_text(encoding="utf-8")))
        if (n_words := n_words - len(texts[-1].split())) <= 0:
            break
    return "\n\n".join(texts)


def _small(step: str) -> list[ResultRow]:
    shutil.copytree(DATA / "samples", ".", dirs_exist_ok=True)
    measure(_command("topics pairs.tsv --languages es en -o topics"))
    measure(_command("align en.vec es.vec -o vectors"))
    rows = _rows(step, "Loading spaCy", ["-c", _LOAD], repeats=2)
    for name, arguments in _SMALL.items():
        rows += _rows(step, name, _command(arguments), repeats=2)
    return rows + _rows(step, "a missing file", _command("induce absent --word a"), 1, 2, status=2)


def _one_word(step: str) -> list[ResultRow]:
    text = _wikipedia(2_500_000)
    sentences = re.split(r"(?<=[.!?])\s+|\n", text)
    uses = "\n\n".join(filter(re.compile(rf"\b{_WORD}s?\b", re.IGNORECASE).search, sentences))
    rows = []
    for name, given in (("induce, its sentences alone", uses), ("induce, the corpus", text)):
        Path("text.txt").write_text(given, encoding="utf-8")
        program = _command(f"induce text.txt --raw --word {_WORD}")
        rows += _rows(step, name, program, len(given.split()), repeats=2)
    return rows


def _running_text(step: str) -> list[ResultRow]:
    Path("text.txt").write_text(text := _wikipedia(300_000), encoding="utf-8")
    n_words = len(text.split())
    rows = _rows(step, "Tagging with spaCy", ["-c", _TAG], n_words)
    for name, options in {"disambiguate": "", "disambiguate --pos noun": " --pos noun"}.items():
        rows += _rows(step, name, _command(f"disambiguate text.txt --jobs 1{options}"), n_words)
    return rows


_STEPS = {"small inputs": _small, "one word": _one_word, "running text": _running_text}


def _run(step: str) -> list[ResultRow]:
    semcor_tagger(wordnet_senses(all_words=True))  # fill the cache
    sense_layers("en")
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        return _STEPS[step](step)


EXPERIMENT = Experiment(
    name="command-overheads",
    summary="the commands' time beside that of loading spaCy, and of tagging the same text",
    minutes=4,
    quick=False,
    data=["ferrero-wikipedia", "semcor", *SENSE_DATA],
    steps=list(_STEPS),
    run=_run,
    settings={"word": _WORD},
    tolerance={},
)
