"""The page of data sources leaves nothing out."""

from pathlib import Path

import pytest

from lexsem.resources.registry import DATASETS, PACKAGED

ROWS = (Path(__file__).parents[2] / "book/data.md").read_text(encoding="utf-8").splitlines()


@pytest.mark.parametrize("entry", DATASETS.values(), ids=DATASETS)
def test_each_dataset_is_listed(entry):
    [row] = [row for row in ROWS if f"`{entry.name}`" in row]
    if entry not in PACKAGED:  # those have fuller credits, with citations
        assert row.endswith(f"| {entry.credit} | {entry.licence} |")
