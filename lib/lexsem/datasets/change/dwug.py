"""DWUG EN: uses of 46 words from 1810–1860 and 1960–2010, whose meanings people compared."""

import csv
from pathlib import Path

import pandas as pd

from lexsem.resources.registry import dataset


def load_dwug() -> tuple[pd.DataFrame, pd.DataFrame]:
    """The uses, and the gold.

    Returns:
        `word period year before target after`, with the periods 0 and 1, in order of time; and by
        word `dwug semeval part`. `semeval` is the gold of SemEval-2020, which has 37 of the words.
        In alphabetical order, the words are "development" and "test" in turn.
    """
    folder = dataset("semantic-change").folder()
    raw = pd.concat(map(_read, sorted(folder.glob("dwug_en/data/*/uses.csv"))))
    raw = raw.sort_values(["date", "identifier"], ignore_index=True)
    spans = raw.indexes_target_token.str.split(":", expand=True).astype(int).to_numpy()
    parts = [
        (text[:a], text[a:b], text[b:]) for text, (a, b) in zip(raw.context, spans, strict=True)
    ]
    uses = pd.DataFrame({"word": raw.lemma, "period": raw.grouping - 1, "year": raw.date})
    uses[["before", "target", "after"]] = parts
    graded = _read(folder / "dwug_en/stats/opt/stats_groupings.csv").set_index("lemma")
    task = folder / "test_data_truth/task2/english_pos.txt"
    gold = graded.change_graded.sort_index().rename_axis("word").to_frame("dwug")
    gold["semeval"] = pd.read_csv(task, sep="\t", header=None, index_col=0)[1]
    return uses, gold.assign(part=[("development", "test")[n % 2] for n in range(len(gold))])


def _read(path: Path) -> pd.DataFrame:
    return pd.read_csv(path, sep="\t", quoting=csv.QUOTE_NONE, na_filter=False)
