"""Pairs of WordNet noun senses that OntoNotes' lexicographers merged, or kept apart."""

import pandas as pd

from lexsem.datasets.inventories.wordnet import noun_rows
from lexsem.resources.registry import dataset


def load_sense_pairs() -> pd.DataFrame:
    """13,188 pairs: `first second merged`, with the senses by position."""
    rows, folder = noun_rows(), dataset("ontonotes-sense-pairs").folder()
    texts = (
        (folder / f"noun{kind}Cleaned").read_text(encoding="utf-8")
        for kind in ("Positive", "Negative")
    )
    entries = (line.split() for text in texts for line in text.splitlines())
    pairs = [(rows[int(a[2:])], rows[int(b[2:])], label == "1") for a, b, label in entries]
    return pd.DataFrame(pairs, columns=["first", "second", "merged"])
