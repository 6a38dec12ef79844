"""Recorded tables, as the book shows them."""

from collections.abc import Sequence
from pathlib import Path

import pandas as pd

from lexsem.evaluation.intervals import Estimate

# A wheel carries its own copy. In a clone, what `lexsem reproduce` writes is seen at once.
_PACKED = Path(__file__).with_name("data")
DATA = _PACKED if _PACKED.is_dir() else Path(__file__).parents[3] / "data"


def recorded(name: str) -> pd.DataFrame:
    """An experiment's rows: `dataset system metric value low high n`."""
    return pd.read_csv(DATA / "results" / f"{name}.csv")


def published_rows(*citations: str) -> pd.DataFrame:
    """The checked figures of these sources, or of all, in the form of recorded rows."""
    figures = pd.read_csv(DATA / "published.csv").assign(low=float("nan"), high=float("nan"))
    return figures[figures.citation.isin(citations)] if citations else figures


def published(citation: str) -> pd.Series:
    """One source's figures by dataset and system."""
    return published_rows(citation).set_index(["dataset", "system"]).value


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
