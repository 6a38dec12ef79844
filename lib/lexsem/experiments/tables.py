"""Recorded tables, as the book shows them."""

from collections.abc import Sequence

import pandas as pd

from lexsem.evaluation.intervals import Estimate


def recorded(name: str) -> pd.DataFrame:
    """An experiment's rows, read from within `notebooks/`."""
    return pd.read_csv(f"../data/results/{name}.csv")


def published(citation: str) -> pd.Series:
    """One source's figures by dataset and system, read from within `notebooks/`."""
    figures = pd.read_csv("../data/published.csv").set_index(["dataset", "system"])
    return figures.value[figures.citation == citation]


def estimates(rows: pd.DataFrame, by: str = "system") -> dict[str, Estimate]:
    """Each row's value and interval, under its entry in the column `by`."""
    indexed = rows.set_index(by)
    return {name: Estimate(row.value, row.low, row.high) for name, row in indexed.iterrows()}


def table(
    rows: pd.DataFrame,
    index: str | Sequence[str] = "system",
    columns: str = "dataset",
    spec: str = ".1f",
) -> pd.DataFrame:
    """A wide table of "value (low, high)", in the order of `rows`."""
    shown = [
        format(row.value if pd.isna(row.low) else Estimate(row.value, row.low, row.high), spec)
        for row in rows.itertuples()
    ]
    shown = [text.replace(", ", ",\N{NO-BREAK SPACE}") for text in shown]  # keep an interval whole
    wide = rows.assign(shown=shown).pivot_table("shown", index, columns, "first", "", sort=False)
    return wide.rename_axis(index=[None] * wide.index.nlevels, columns=None)
