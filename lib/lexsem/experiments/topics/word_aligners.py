"""The glossary of `lexsem topics` beside those of word aligners, from the same plain text."""

import tempfile
import warnings
from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import chain, cycle, islice
from pathlib import Path

import numpy as np
import pandas as pd

from lexsem.datasets.inventories.wordnet import load_inventory
from lexsem.datasets.translation.europarl import europarl_text_pairs
from lexsem.datasets.translation.muse import load_muse
from lexsem.errors import InputWarning
from lexsem.evaluation.intervals import mean_interval
from lexsem.evaluation.lexicon import Dictionary, covered
from lexsem.experiments.costs.profiling import measure
from lexsem.experiments.experiment import Experiment, ResultRow, require_packages, scored
from lexsem.experiments.topics import eflomal_peer
from lexsem.experiments.topics.europarl import LANGUAGES
from lexsem.nlp.dictionaries import dictionary_form, stop_words
from lexsem.nlp.phrases import read_side
from lexsem.nlp.taggers import Tagger
from lexsem.topics import BilingualLDA, model_one_lexicon
from lexsem.workflows import learn_topics

_SIZE, _STARTS = 2000, (0, 4000)  # settings were chosen on the pairs between these two corpora
_LEAST_USES = 3
_TIMED = {"2,000 pairs": 2000, "100,000 pairs": 100_000}


def _gold(sides: Sequence[Sequence[Sequence[str]]], language: str) -> Dictionary:
    """Words seen three times, stop words aside, that have a listed translation in the corpus."""
    uses = Counter(chain(*sides[0]))
    words = {w for w, n in uses.items() if n >= _LEAST_USES and w.isalpha()} - stop_words(language)
    if language == "nl":  # which MUSE lacks
        inventory = load_inventory([language])
        listed = {word: inventory.translations(word, language) for word in sorted(words)}
    else:
        entries = load_muse(language, "en", "all").items()
        listed = {w: {dictionary_form(t, "en") for t in own} for w, own in entries if w in words}
    return covered(listed, words, set(chain(*sides[1])))


def _right(pairs: Sequence[tuple[str, str]], language: str) -> pd.DataFrame:
    """Word × system: 100 if its first translation is listed, and 0 if not or if it has none."""
    texts, codes = list(zip(*pairs, strict=True)), [language, "en"]
    sides = list(map(eflomal_peer.lemmas, texts, codes))
    gold, rng = _gold(sides, language), np.random.default_rng(0)
    words = [
        read_side(t, Tagger.choose(c, quick=True)).documents
        for t, c in zip(texts, codes, strict=True)
    ]
    shuffled = [rng.permutation(document).tolist() for document in words[0]]
    short = BilingualLDA(n_chains=1, n_sweeps=30)  # topics only break ties
    with warnings.catch_warnings(action="ignore", category=InputWarning):
        tables = {
            "IBM Model 1": model_one_lexicon(sides[0], sides[1], list(gold), top=1),
            "IBM Model 1, both ways": model_one_lexicon(
                sides[0], sides[1], list(gold), top=1, both_ways=True
            ),
            "Default": learn_topics(pairs, codes).translate(list(gold), top=1),
            "Default without word order": short.fit(shuffled, words[1]).translate(
                list(gold), top=1
            ),
            "Default without spelling": short.set_params(spelling=False)
            .fit(*words)
            .translate(list(gold), top=1),
        }
    answers: dict[str, Mapping[str, str]] = {
        "eflomal": eflomal_peer.eflomal_glossary(sides[0], sides[1])
    }
    answers |= {name: dict(zip(t.word, t.translation, strict=True)) for name, t in tables.items()}
    right = {name: [100 * (own.get(w) in gold[w]) for w in gold] for name, own in answers.items()}
    return pd.DataFrame(right, list(gold))


def _accuracy(step: str) -> list[ResultRow]:
    pairs = europarl_text_pairs(LANGUAGES[step])
    right = pd.concat(_right(pairs[start : start + _SIZE], LANGUAGES[step]) for start in _STARTS)
    right = right.groupby(level=0).mean()  # a word of both corpora counts once
    right["Default less eflomal"] = right.Default - right.eflomal
    return [scored(step, name, "P@1", mean_interval(own), len(own)) for name, own in right.items()]


def _speed(step: str) -> list[ResultRow]:
    """Whole programs. Past the 15,000 Spanish pairs that there are, they are repeated."""
    pairs = islice(cycle(europarl_text_pairs("es")), _TIMED[step])
    with tempfile.TemporaryDirectory() as folder:
        Path(path := f"{folder}/pairs.tsv").write_text("\n".join(map("\t".join, pairs)), "utf-8")
        ours = ["-m", "lexsem.cli", "topics", path, "--languages", "es", "en", "-o", f"{folder}/m"]
        peer = ["-m", eflomal_peer.__name__, path, "es", "en"]
        programs = {"lexsem": ours, "eflomal": [*peer, "both"]}
        if _TIMED[step] == _SIZE:
            programs |= {
                "lexsem, one job": [*ours, "--jobs", "1"],
                "eflomal, one way": [*peer, "one"],
            }
        # eflomal's idle threads would spin, and count against it.
        costs = {name: measure(p, OMP_NUM_THREADS="1") for name, p in programs.items()}
    metrics = ("CPU seconds", "gigabytes")
    return [
        scored(step, name, m, own[m], _TIMED[step]) for name, own in costs.items() for m in metrics
    ]


def _run(step: str) -> list[ResultRow]:
    require_packages("eflomal")
    return _speed(step) if step in _TIMED else _accuracy(step)


EXPERIMENT = Experiment(
    name="word-aligners",
    summary="`lexsem topics` beside IBM Model 1 and eflomal, which you must install",
    minutes=12,
    quick=False,
    data=["europarl_raw", "muse", "wordnet", "omw-1.4"],
    steps=[*LANGUAGES, *_TIMED],
    run=_run,
    settings=BilingualLDA().get_params() | {"pairs": _SIZE, "first pairs": _STARTS},
    tolerance={"P@1": 2},  # eflomal takes no seed
)
