"""`lexsem data`: corpora, pipelines and benchmarks."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option, Typer

from lexsem import workflows
from lexsem.cli.options import Output, emit, example

app = Typer(
    help="Show, get or mirror datasets and spaCy pipelines.",
    epilog=example("lexsem data fetch wordnet omw-1.4"),
    no_args_is_help=True,
)
Names = Annotated[
    list[str] | None, Argument(metavar="[NAME]...", help="By default, what the book reads.")
]
Everything = Annotated[bool, Option("--all", help="The benchmarks too.")]


@app.command("list", epilog=example("lexsem data list"))
def list_datasets(output: Output = None) -> None:
    """Show each dataset with its size, licence and whom to credit."""
    emit(workflows.list_data, output, [])


@app.command(epilog=example("lexsem data fetch muse de_core_news_md"))
def fetch(names: Names = None, everything: Everything = False) -> None:
    """Get what is not installed: from the folder $LEXSEM_MIRROR if set, or else the network."""
    workflows.fetch_data(names or (), everything=everything)


@app.command(epilog=example("lexsem data pack --all -o mirror/"))
def pack(
    output: Annotated[Path, Option("-o", "--output", metavar="FOLDER", help="The mirror to fill.")],
    names: Names = None,
    everything: Everything = False,
) -> None:
    """Write archives that $LEXSEM_MIRROR can point to, for use without a network."""
    workflows.pack_data(output, names or (), everything=everything)
