"""Whether the scores of `lexsem topics` can be believed, on corpora from ample to hopeless.

The formula was chosen on Spanish. These are Italian, and nothing was tuned on them.
"""

from itertools import chain
from typing import Any

import numpy as np
import pandas as pd

from lexsem.datasets.translation.europarl import load_europarl
from lexsem.datasets.translation.muse import load_muse
from lexsem.evaluation.intervals import mean_interval
from lexsem.experiments.experiment import Experiment, ResultRow, scored
from lexsem.text import content_lemmas
from lexsem.topics import BilingualLDA

# Pairs, sentences in each, and whether each document gets another's partner
_CORPORA = {
    "10,000 sentences": (10_000, 1, False),
    "300 sentences": (300, 1, False),
    "100 passages": (100, 30, False),
    "30 passages": (30, 30, False),
    "9 long documents": (9, 1000, False),
    "2,000 mismatched sentences": (2000, 1, True),
    "100 mismatched passages": (100, 30, True),
}
_BANDS = {"under 0.1": 0, "0.1 to 0.3": 0.1, "0.3 to 0.5": 0.3, "0.5 to 0.7": 0.5, "over 0.7": 0.7}
_SHORT: dict[str, Any] = {
    "n_chains": 1,
    "n_sweeps": 30,
}  # the links, which decide the score, need no sampling


def _documents(sentences: list[list[str]], n_pairs: int, length: int) -> list[list[str]]:
    return [list(chain(*sentences[n * length : (n + 1) * length])) for n in range(n_pairs)]


def _run(_: str) -> list[ResultRow]:
    pairs = load_europarl("it")
    sides = [content_lemmas(p.source) for p in pairs], [content_lemmas(p.target) for p in pairs]
    gold = load_muse("it", "en", "train") | load_muse("it", "en", "test")
    rows, answers = [], []
    for name, (n_pairs, length, mismatched) in _CORPORA.items():
        source, target = (_documents(side, n_pairs, length) for side in sides)
        if mismatched:
            target = target[n_pairs // 2 :] + target[: n_pairs // 2]
        model = BilingualLDA(**_SHORT).fit(source, target)
        first = model.translate([w for w in model.source_vocabulary_ if w in gold], top=1)
        links = model.lexicon_.links.max(axis=1).toarray()
        first["share"] = links[model.source_vocabulary_.encode(first.word)]
        first["share"] /= model.word_counts(first.word)
        first["right"] = [100 * (t in gold[w]) for w, t in first[["word", "translation"]].values]
        answers.append(first)
        figures = {
            "P@1": first.right.mean(),
            "share over 0.5 (%)": 100 * (first.share > 0.5).mean(),
            "score over 0.5 (%)": 100 * (first.score > 0.5).mean(),
            "supported (%)": 100 * model.supported_share(),
        }
        rows += [scored(name, "Default", *figure, len(first)) for figure in figures.items()]
    pooled = pd.concat(answers)
    for system, column in (("Share of links", "share"), ("Score", "score")):
        bands = pd.cut(pooled[column], [*_BANDS.values(), np.inf], right=False, labels=[*_BANDS])
        for band, right in pooled.right.groupby(bands.to_numpy(), observed=True):
            rows.append(scored(band, system, "P@1", mean_interval(right), len(right)))
    return rows


EXPERIMENT = Experiment(
    name="lexicon-confidence",
    summary="how often a translation of `lexsem topics` is right, by its score",
    minutes=1,
    quick=True,
    data=["europarl_raw", "muse", "en_core_web_lg", "it_core_news_md"],
    steps=["Italian"],
    run=_run,
    settings=_SHORT,
    tolerance=dict.fromkeys(
        ["P@1", "share over 0.5 (%)", "score over 0.5 (%)", "supported (%)"], 3
    ),
)
