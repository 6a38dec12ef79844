"""Each command's time and memory, at a usual size and at ten times that."""

import json
import tempfile
import warnings
from collections.abc import Callable, Iterator
from contextlib import chdir
from itertools import cycle, islice
from pathlib import Path
from xml.sax.saxutils import escape

import numpy as np
from scipy.stats import ortho_group

from lexsem.datasets.induction.senseval import load_senseval
from lexsem.datasets.inventories.wikispeedia import wikispeedia_articles
from lexsem.datasets.relations.word_similarity import load_simlex_nouns
from lexsem.errors import InputWarning
from lexsem.experiments.costs.profiling import measure
from lexsem.experiments.experiment import Experiment, ResultRow, scored
from lexsem.formats.atomic import staged_text
from lexsem.formats.documents import read_document_pairs
from lexsem.formats.text_files import read_text
from lexsem.formats.vectors import write_vectors
from lexsem.resources.folders import cache_folder
from lexsem.resources.registry import dataset
from lexsem.workflows import semcor_tagger, wordnet_senses
from lexsem.workflows.sense_models import SENSE_DATA

# Each of these writes its inputs into the current folder, and yields (label, size, arguments).
Commands = Iterator[tuple[str, int, str]]


def _vectors(scale: int) -> Commands:
    """Synthetic: one cloud and its noisy rotation, every tenth word being spelled alike."""
    n, rng = 20_000 * scale, np.random.default_rng(0)
    x = rng.standard_normal((n, 300), np.float32)
    y = x @ ortho_group.rvs(300, random_state=0) + rng.standard_normal(x.shape, np.float32)
    for side, vectors in (("s", x), ("t", y)):
        with staged_text(Path(f"{side}.vec")) as file:
            words = [f"{side if i % 10 else 'same'}{i}" for i in range(n)]
            write_vectors(words, vectors.round(4), file)
    Path("test.tsv").write_text("".join(f"s{i}\tt{i}\n" for i in range(5001, 20_000, 10)))
    yield "align", n, "align s.vec t.vec -o model"
    yield "translate", n, "translate model s1"
    yield "evaluate", n, "evaluate model test.tsv"
    yield "export", n, "export model"


def _documents(scale: int) -> Commands:
    """Wikipedia articles, cut to 3,000 characters."""
    n, folder = 300 * scale, dataset("ferrero-wikipedia").folder()
    with warnings.catch_warnings(action="ignore", category=InputWarning):  # unpaired articles
        pairs = read_document_pairs([folder / "en", folder / "fr"], ["en", "fr"])[:n]
    records = (json.dumps({"en": pair.source[:3000], "fr": pair.target[:3000]}) for pair in pairs)
    Path("pairs.jsonl").write_text("\n".join(records))
    yield "topics", n, "topics pairs.jsonl --languages en fr -o model --jobs 1"


def _two_corpora(scale: int) -> Commands:
    """Wikipedia articles, dealt out in turn."""
    articles = sorted((dataset("ferrero-wikipedia").folder() / "en").iterdir())[:2000]
    for side in (0, 1):
        words = islice(
            (w for path in articles[side::2] for w in read_text(path).split()), 50_000 * scale
        )
        Path(f"{side}.txt").write_text(" ".join(words), encoding="utf-8")
    yield "change", 50_000 * scale, "change 0.txt 1.txt --jobs 1"


def _contexts(scale: int) -> Commands:
    """Senseval's sentences with "line", repeated as often as needed."""
    n = 2000 * scale
    sentences = (" ".join(t.text for t in use.tokens) for use in load_senseval("line").occurrences)
    Path("contexts.txt").write_text("\n".join(islice(cycle(sentences), n)), encoding="utf-8")
    yield "induce", n, "induce contexts.txt --word line --jobs 1"


def _senses(scale: int) -> Commands:
    """SimLex's pairs and an English Wikipedia text, with the sense vectors already built."""
    semcor_tagger(wordnet_senses(all_words=True))
    pairs = islice(cycle(load_simlex_nouns().itertuples()), 2000 * scale)
    Path("pairs.tsv").write_text("".join(f"{pair.word1}\t{pair.word2}\n" for pair in pairs))
    yield "similarity", 2000 * scale, "similarity pairs.tsv"
    articles = sorted((dataset("ferrero-wikipedia").folder() / "en").iterdir())[:200]
    words = " ".join(map(read_text, articles)).split()[: 10_000 * scale]
    Path("text.txt").write_text(" ".join(words), encoding="utf-8")
    yield "disambiguate", len(words), "disambiguate text.txt --jobs 1"


def _pages(scale: int) -> Commands:
    """The first Wikispeedia articles, as a dump, to be joined with WordNet."""
    wordnet_senses()
    n = 400 * scale
    with staged_text(Path("dump.xml")) as file:
        file.write("<mediawiki>")
        for title, text, links, _ in islice(wikispeedia_articles(), n):
            markup = escape(" ".join([text, *(f"[[{target}]]" for target, _ in links)]))
            file.write(f"<page><title>{escape(title)}</title>")
            file.write(f"<revision><text>{markup}</text></revision></page>")
        file.write("</mediawiki>")
    yield "senses", n, "senses dump.xml -o model --jobs 1"


_INPUTS: dict[str, Callable[[int], Commands]] = {
    "words a language": _vectors,
    "pairs of documents": _documents,
    "contexts": _contexts,
    "pairs or words": _senses,
    "pages": _pages,
    "words a corpus": _two_corpora,
}
_SIZES = {"usual": 1, "ten times": 10}


def _run(step: str) -> list[ResultRow]:
    if step == "building sense vectors":
        return _building()
    kind, size = step.split(", ")
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        commands = _INPUTS[kind](_SIZES[size])
        return [
            row for name, n, arguments in commands for row in _measure(size, name, n, arguments)
        ]


def _building() -> list[ResultRow]:
    """From an empty cache, compilation included."""
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        Path("text.txt").write_text("She poured the tea into a cup.")
        Path("data").symlink_to(cache_folder("data"))
        empty = {"LEXSEM_CACHE": folder, "NUMBA_CACHE_DIR": folder}
        return _measure("first run", "disambiguate", 1, "disambiguate text.txt", **empty)


def _measure(
    size: str, command: str, n: int, arguments: str, **environment: str
) -> list[ResultRow]:
    costs = measure(["-m", "lexsem.cli", *arguments.split()], 0, **environment)
    return [scored(size, command, metric, value, n) for metric, value in costs.items()]


EXPERIMENT = Experiment(
    name="command-costs",
    summary="time and memory of each command, at a usual size and at ten times that",
    minutes=8,
    quick=False,
    data=["ferrero-wikipedia", "wikispeedia", "senseval", "semcor", *SENSE_DATA],
    steps=["building sense vectors", *(f"{kind}, {size}" for kind in _INPUTS for size in _SIZES)],
    run=_run,
    settings={"jobs": "1 where a command takes --jobs, so that one process holds all the memory"},
    tolerance={},
)
