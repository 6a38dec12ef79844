"""Results as TSV, and the check that they can be written."""

import os
import re
import sys
import tempfile
from collections.abc import Iterable
from contextlib import AbstractContextManager, nullcontext
from pathlib import Path
from typing import TYPE_CHECKING, TextIO

from lexsem.errors import InputError
from lexsem.formats.atomic import require_unprotected, staged_text
from lexsem.formats.paths import files_in

if TYPE_CHECKING:
    import pandas as pd

# What a spreadsheet would compute or call. "-ing", "@home" and "=)" are harmless.
_FORMULA = re.compile(r"'*(?:=.*\w|[-+@].*\w.*[(|!])", re.DOTALL)


def guard(cell: object) -> object:
    """Put an apostrophe before text that a spreadsheet would take for a formula."""
    return f"'{cell}" if isinstance(cell, str) and _FORMULA.match(cell) else cell


def unguard(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell) else cell


def destination(path: Path | None) -> AbstractContextManager[TextIO]:
    """A file that appears only once it is complete, or else standard output."""
    return staged_text(path) if path else nullcontext(sys.stdout)


def write_table(table: "pd.DataFrame", file: TextIO, header: bool = True) -> None:
    """TSV with a header. A cell that holds a tab, a quote or a line end is quoted, as in CSV."""
    words = table.select_dtypes(exclude="number")
    table = table.assign(**{name: words[name].map(guard) for name in words})
    names = header and list(map(guard, table.columns))
    table.to_csv(
        file, sep="\t", index=False, header=names, lineterminator="\n", float_format="%.4g"
    )


def require_writable(outputs: Iterable[Path | None], inputs: Iterable[Path | None] = ()) -> None:
    """Refuse outputs that cannot be written, or that would replace an input or each other.

    A folder among the `inputs` stands for every file in it.
    """
    taken = [path for path in inputs if path is not None]
    for path in filter(None, outputs):
        exists = path.is_file()
        for other in taken:
            # Not `Path.is_dir`, which raises on a text that is too long for a name.
            inside = files_in(other) if exists and os.path.isdir(other) else []  # noqa: PTH112
            for file in [other, *inside]:
                if _is_same(path, file):
                    raise InputError(
                        f"Writing {path} would replace {file}, which this job also uses."
                    )
        if path.is_dir():
            raise InputError(f"Cannot write {path}: it is a folder. Give a file name.")
        require_unprotected(path)
        if exists or not path.exists():
            try:
                tempfile.TemporaryFile(dir=path.resolve().parent).close()
            except OSError as error:
                raise InputError(f"Cannot write {path}: {error.strerror}.") from error
        taken.append(path)


def _is_same(output: Path, other: Path) -> bool:
    try:
        return (
            output.is_file() and output.samefile(other)
            if output.exists()
            else output.resolve() == other.resolve()
        )
    except (OSError, ValueError):
        return False
