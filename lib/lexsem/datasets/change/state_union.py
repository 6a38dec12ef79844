"""The State of the Union addresses of the presidents of the United States, 1945 to 2006."""

import pandas as pd

from lexsem.resources.registry import dataset


def load_state_union() -> pd.DataFrame:
    """`year president text`, a row for each of the 65 addresses."""
    paths = sorted(dataset("state_union").folder().glob("*.txt"))
    rows = [(int(p.stem[:4]), p.stem.split("-")[1], p.read_text(encoding="latin-1")) for p in paths]
    return pd.DataFrame(rows, columns=["year", "president", "text"])
