"""Showing, getting and mirroring the named datasets."""

import logging
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from lexsem.errors import warn
from lexsem.formats.paths import PathLike, as_path
from lexsem.resources.dataset import Dataset
from lexsem.resources.packaged import SpacyPipeline, lacking_packages
from lexsem.resources.registry import DATASETS, PACKAGED, dataset

if TYPE_CHECKING:
    import pandas as pd

log = logging.getLogger(__name__)


def list_data() -> "pd.DataFrame":
    """The named datasets.

    Returns:
        `name installed megabytes contents licence credit`, the size being that when unpacked.

    Example:
        >>> list_data().set_index("name").licence["muse"]
        'CC BY-NC 4.0'
    """
    import pandas as pd

    rows = [
        (d.name, "yes" if d.find() else "no", d.megabytes, d.contents, d.licence, d.credit)
        for d in DATASETS.values()
    ]
    return pd.DataFrame(
        rows, columns=["name", "installed", "megabytes", "contents", "licence", "credit"]
    )


def fetch_data(names: Sequence[str] = (), *, everything: bool = False) -> None:
    """Install datasets, from the folder `$LEXSEM_MIRROR` if that is set and else from the network.

    Args:
        names: of datasets or spaCy pipelines; by default those that the book reads.
        everything: the benchmarks too.

    Returns:
        Nothing. What is already installed, and undamaged, is left as it is.

    Example:
        >>> from lexsem.workflows import list_data
        >>> fetch_data(["wordnet"])
        >>> list_data().set_index("name").installed["wordnet"]
        'yes'
    """
    for entry in _chosen(names, everything):
        if entry.find() is None:
            log.info(f"Fetching {entry.name}: {entry.contents} (licence: {entry.licence}).")
            entry.fetch()
        if isinstance(entry, SpacyPipeline) and (lacking := lacking_packages(entry.folder())):
            warn(lacking)


def pack_data(mirror: PathLike, names: Sequence[str] = (), *, everything: bool = False) -> None:
    """Write datasets as archives, fetching them first if need be.

    Args:
        mirror: the folder to fill, which `$LEXSEM_MIRROR` can then name.
        names: as for `fetch_data`.
        everything: the benchmarks too.

    Returns:
        Nothing: the archives are written.

    Example:
        >>> from pathlib import Path
        >>> pack_data("mirror", ["senseval"])
        >>> [path.name for path in Path("mirror").iterdir()]
        ['senseval.tar.xz']
    """
    chosen = _chosen(names, everything)
    as_path(mirror, "mirror").mkdir(parents=True, exist_ok=True)
    for entry in chosen:
        fetch_data([entry.name])
        log.info(f"Wrote {entry.pack(Path(mirror))}.")


def _chosen(names: Sequence[str], everything: bool) -> list[Dataset]:
    named = [dataset(name) for name in ([names] if isinstance(names, str) else names)]
    return (
        [*DATASETS.values(), *(d for d in named if d.name not in DATASETS)]
        if everything
        else named or PACKAGED
    )
