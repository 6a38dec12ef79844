"""Two rules for the whole test run: what missing data means, and which digits may vary."""

import os
import re

import pytest

from lexsem.datasets.registry import dataset

NUMBER = re.compile(r"[-−+]?\d+(?:[.,]\d+)*")


def pytest_collection_modifyitems(items):
    for item in items:
        if item.path.suffix == ".ipynb":
            item.add_marker(pytest.mark.needs(*item.parent.nb.metadata.get("needs", "").split()))
            if "digits-vary" in item.cell.metadata.get("tags", []):
                item.sanitize = mask_digits


def mask_digits(output):
    """Leave a cell's words and layout to be compared. Its own assertions check the numbers."""
    return " ".join(NUMBER.sub("#", output).split()) if isinstance(output, str) else output


def pytest_runtest_setup(item):
    names = [name for mark in item.iter_markers("needs") for name in mark.args]
    missing = " ".join(name for name in names if dataset(name).find() is None)
    if missing:
        stop = pytest.fail if os.environ.get("CI") == "true" else pytest.skip
        stop(f"{item.path.name} needs data: run `lexsem data fetch {missing}`")
