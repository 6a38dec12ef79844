"""Showing, getting and mirroring the named datasets."""

import logging
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from lexsem.datasets.base import Dataset
from lexsem.datasets.registry import DATASETS, PACKAGED, dataset
from lexsem.formats.paths import PathLike

if TYPE_CHECKING:
    import pandas as pd

log = logging.getLogger(__name__)


def list_data() -> "pd.DataFrame":
    """`name installed megabytes contents licence credit`, the size being that when unpacked."""
    import pandas as pd

    rows = [
        (d.name, "yes" if d.find() else "no", d.megabytes, d.contents, d.licence, d.credit)
        for d in DATASETS.values()
    ]
    return pd.DataFrame(
        rows, columns=["name", "installed", "megabytes", "contents", "licence", "credit"]
    )


def fetch_data(names: Sequence[str] = (), *, everything: bool = False) -> None:
    """Install the named datasets: by default those that the book reads."""
    for entry in _chosen(names, everything):
        if entry.find() is None:
            log.info(f"Fetching {entry.name}: {entry.contents} (licence: {entry.licence}).")
            entry.fetch()


def pack_data(mirror: PathLike, names: Sequence[str] = (), *, everything: bool = False) -> None:
    """Write the named datasets to the folder `mirror`, fetching them first if need be."""
    chosen = _chosen(names, everything)
    Path(mirror).mkdir(parents=True, exist_ok=True)
    for entry in chosen:
        fetch_data([entry.name])
        log.info(f"Wrote {entry.pack(Path(mirror))}.")


def _chosen(names: Sequence[str], everything: bool) -> list[Dataset]:
    named = [dataset(name) for name in names]
    return (
        [*DATASETS.values(), *(d for d in named if d.name not in DATASETS)]
        if everything
        else named or PACKAGED
    )
