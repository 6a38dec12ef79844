"""Options that several commands share, and the writing of their tables."""

from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from lexsem.errors import InputError
from lexsem.formats.output import destination, require_writable, write_table

if TYPE_CHECKING:
    import pandas as pd

Output = Annotated[
    Path | None,
    Option("-o", "--output", metavar="FILE", help="Write here instead of to standard output."),
]
SavedModel = Annotated[
    Path, Argument(metavar="MODEL", help="A model saved by `topics` or `align`.")
]
Encoding = Annotated[
    str | None,
    Option(metavar="NAME", help="Of input that is not Unicode, such as cp1252."),
]
Corpus = Annotated[
    list[Path],
    Argument(
        metavar="CORPUS...",
        help="Text files, folders, tables, JSON Lines or CoNLL-U, compressed or not.",
    ),
]
TextColumn = Annotated[
    str | None, Option(metavar="NAME", help="A table's column of text, where that is not plain.")
]
Encoder = Annotated[
    str | None,
    Option(metavar="NAME|FOLDER", help="Also use this masked language model. Needs transformers."),
]
Report = Annotated[
    Path | None, Option(metavar="FILE.html", help="Also write a page that shows the result.")
]
Seed = Annotated[int, Option(metavar="N", help="The same seed gives the same result.")]
Reverse = Annotated[bool, Option("--reverse", help="Go from the model's target language.")]
Jobs = Annotated[
    int | None, Option(metavar="N", help="Tasks at a time. By default, one for each core.")
]
Cluster = Annotated[
    str | None, Option(metavar="ADDRESS", help="Run the tasks on this Dask scheduler instead.")
]


def example(*lines: str) -> str:
    """An epilog whose lines are not re-wrapped."""
    return "\b\nExample:\n" + "\n".join(f"  {line}" for line in lines)


def emit(
    job: Callable[[], "pd.DataFrame | Iterator[pd.DataFrame]"],
    output: Path | None,
    in_use: Iterable[Path | None],
) -> None:
    """Check that `output` can be written, and only then run `job` and write its table or parts."""
    require_writable([output], in_use)
    result = job()
    parts = result if isinstance(result, Iterator) else iter([result])
    first = next(parts)
    with destination(output) as file:
        write_table(first, file)
        for part in parts:
            write_table(part, file, header=False)


def refuse(reason: str, **options: object) -> None:
    """Stop if any of these `options` was given, rather than ignore it."""
    if given := [f"--{name.replace('_', '-')}" for name, value in options.items() if value]:
        raise InputError(f"{' and '.join(given)} cannot be used {reason}.")
