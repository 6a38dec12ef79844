"""How well `lexsem change` ranks DWUG's words, and whether it finds change where there is none."""

from collections.abc import Iterator
from functools import cache, partial

import numpy as np
import pandas as pd

from lexsem.change import Period, compare
from lexsem.change.comparison import WEIGHTS
from lexsem.change.periods import CorpusUse
from lexsem.datasets.change.dwug import load_dwug
from lexsem.datasets.change.state_union import load_state_union
from lexsem.evaluation.intervals import Estimate, seed_interval
from lexsem.evaluation.ratings import spearman
from lexsem.experiments.encoders.models import BERT
from lexsem.experiments.experiment import Experiment, ResultRow, require_packages, scored
from lexsem.nlp.encoder import Encoder
from lexsem.nlp.taggers import Tagger
from lexsem.text import Occurrence, Token
from lexsem.workflows import change, sense_layers

_SEEDS = (0, 1, 2)
_CONTROLS = {"Random halves": 0.5, "A fifth against the rest": 0.2}


@cache
def dwug_corpora() -> tuple[list[Period], dict[str, list[CorpusUse]]]:
    """All the sentences of each period as a corpus, and each word's uses in them."""
    table, tagger = load_dwug()[0], Tagger.choose("simplemma:en")
    before, after = (tagger.annotate(list(table[side])) for side in ("before", "after"))
    sentences: list[list[list[Token]]] = [[], []]
    uses: dict[str, list[CorpusUse]] = {word: [] for word in sorted(set(table.word))}
    for row, left, right in zip(table.itertuples(), before, after, strict=True):
        tokens = [*left, Token(row.target, row.word.partition("_")[0]), *right]
        own = sentences[row.period]
        uses[row.word].append(CorpusUse(row.period, len(own), Occurrence(tokens, len(left))))
        own.append(tokens)
    return list(map(Period.of, sentences)), uses


def _dwug() -> Iterator[ResultRow]:
    require_packages("transformers")
    (periods, uses), gold, encoder = dwug_corpora(), load_dwug()[1], Encoder(BERT)
    runs = [
        compare(periods, uses, sense_layers(), encoder=encoder, seed=seed, keep=True).table
        for seed in _SEEDS
    ]
    static = pd.Series(WEIGHTS).drop("encoder")
    systems = {name.title(): [run[name] for run in runs] for name in WEIGHTS}
    systems["Default"] = [run[static.index] @ static for run in runs]
    systems["With the encoder"] = [run.score for run in runs]
    tests = {f"DWUG, {part}": own.dwug for part, own in gold.groupby("part")}
    tests["SemEval-2020, test words"] = gold.query("part == 'test'").semeval.dropna()
    tests["SemEval-2020, all words"] = gold.semeval.dropna()
    for name, truth in tests.items():
        for system, scores in systems.items():
            by_seed = np.array([spearman(own[truth.index], truth) for own in scores])
            yield scored(name, system, "Spearman", Estimate(*by_seed.mean(axis=0)), len(truth))


def _controls() -> Iterator[ResultRow]:
    """Addresses are dealt out at random, so that only the words' frequencies can differ."""
    texts = load_state_union().text
    for name, share in _CONTROLS.items():
        tables = []
        for seed in range(5):
            some = texts.sample(frac=share, random_state=seed)
            tables.append(change(some, texts.drop(some.index), top=10, seed=seed))
        row = partial(scored, name, "Default", n=len(tables))
        yield row("runs that find a change", sum(table.changed.any() for table in tables))
        yield row("highest score", seed_interval([table.score.max() for table in tables]))


EXPERIMENT = Experiment(
    name="semantic-change",
    summary="DWUG's English words ranked by change, and controls with none; needs transformers",
    minutes=12,
    quick=False,
    data=["semantic-change", "state_union", "en_core_web_lg"],
    steps=["DWUG", "Controls"],
    run=lambda step: list(_dwug() if step == "DWUG" else _controls()),
    settings={"weights": WEIGHTS, "encoder": BERT},
    seeds=_SEEDS,
    tolerance={"Spearman": 0.08, "runs that find a change": 1, "highest score": 0.05},
)
