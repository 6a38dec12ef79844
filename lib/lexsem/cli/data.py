"""`lexsem data`: the corpora and pipelines that the book reads."""

from typing import Annotated

import typer

from lexsem.datasets.registry import DATASETS, dataset

app = typer.Typer(help="Show or get the corpora and pipelines.", no_args_is_help=True)


@app.command("list")
def list_datasets() -> None:
    """Show each dataset with its licence and whom to credit, as TSV."""
    typer.echo("name\tinstalled\tcontents\tlicence\tcredit")
    for entry in DATASETS.values():
        installed = "no" if entry.find() is None else "yes"
        typer.echo("\t".join([entry.name, installed, entry.contents, entry.licence, entry.credit]))


@app.command()
def fetch(
    names: Annotated[list[str] | None, typer.Argument(help="By default, all.")] = None,
) -> None:
    """Download what is not installed. Example: lexsem data fetch wordnet omw-1.4"""
    for entry in [dataset(name) for name in names or DATASETS]:
        if entry.find() is None:
            typer.echo(f"Fetching {entry.name} ({entry.contents})", err=True)
            entry.fetch()
