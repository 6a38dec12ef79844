"""The `lexsem` command."""

import sys

import typer

from lexsem.cli import data
from lexsem.errors import LexsemError

app = typer.Typer(
    help="Word meaning across senses and languages.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
app.add_typer(data.app, name="data")


def main() -> None:
    try:
        app()
    except LexsemError as error:
        typer.echo(f"lexsem: {error}", err=True)
        sys.exit(2)
