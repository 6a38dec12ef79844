"""Part 5: `change`."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option, Typer

from lexsem import workflows
from lexsem.cli.options import (
    Encoder,
    Encoding,
    Jobs,
    Output,
    Report,
    Seed,
    TextColumn,
    emit,
    example,
)

app = Typer()
_CORPUS = "A text file, folder, table, JSON Lines or CoNLL-U, compressed or not."


@app.command(
    epilog=example(
        "lexsem change 1950s/ 2000s/ --report change.html",
        "lexsem change old.csv new.csv --words targets.txt --encoder google-bert/bert-base-uncased",
    )
)
def change(
    first: Annotated[Path, Argument(metavar="CORPUS", help=_CORPUS)],
    second: Annotated[Path, Argument(metavar="CORPUS", help="The one to compare it with.")],
    words: Annotated[
        Path | None, Option(metavar="FILE", help="A list of words. By default they are sought.")
    ] = None,
    word: Annotated[
        list[str] | None, Option(metavar="W", help="A word or phrase to compare. Repeatable.")
    ] = None,
    language: Annotated[str | None, Option(metavar="CODE", help="By default, en.")] = None,
    encoder: Encoder = None,
    top: Annotated[
        int | None, Option(metavar="N", help="Words to show. By default all asked for, or 20.")
    ] = None,
    text_column: TextColumn = None,
    report: Report = None,
    output: Output = None,
    seed: Seed = 0,
    encoding: Encoding = None,
    jobs: Jobs = None,
) -> None:
    """Rank words by how far their meaning differs between two corpora."""
    from lexsem.formats.output import require_writable
    from lexsem.formats.word_lists import read_words
    from lexsem.parallel import workers

    inputs = [first, second, words, Path(encoder) if encoder else None]
    require_writable([report], inputs)
    asked = [*(word or []), *read_words(words, encoding)] if words else word or None
    with workers(jobs):
        emit(
            lambda: workflows.change(
                first,
                second,
                asked,
                language=language,
                encoder=encoder,
                top=top,
                text_column=text_column,
                seed=seed,
                report=report,
                encoding=encoding,
            ),
            output,
            [*inputs, report],
        )
