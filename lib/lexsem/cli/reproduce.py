"""`lexsem reproduce`: the recorded tables."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Exit, Option, Typer

from lexsem.cli.options import Cluster, Jobs, emit, example
from lexsem.errors import InputError

app = Typer()


@app.command(epilog=example("lexsem reproduce --list", "lexsem reproduce disambiguation --check"))
def reproduce(
    names: Annotated[
        list[str] | None, Argument(metavar="[NAME]...", help="By default, the quick experiments.")
    ] = None,
    everything: Annotated[bool, Option("--all", help="The slow experiments too.")] = False,
    check: Annotated[
        bool, Option("--check", help="Write nothing; exit with 1 if a recorded score differs.")
    ] = False,
    show: Annotated[bool, Option("--list", help="Only list the experiments.")] = False,
    results: Annotated[Path, Option(metavar="FOLDER", help="Where the tables are kept.")] = Path(
        "data/results"
    ),
    training: Annotated[
        Path | None,
        Option(
            metavar="FILE",
            help="With semeval-2007: your copy of its training contexts. Prints the scores under "
            "the paper's protocol, and records nothing.",
        ),
    ] = None,
    jobs: Jobs = None,
    cluster: Cluster = None,
) -> None:
    """Rerun the benchmark tables of the book."""
    from lexsem.experiments.catalogue import describe, select
    from lexsem.experiments.induction.semeval_2007 import official_protocol
    from lexsem.experiments.runner import find_differences, record
    from lexsem.parallel import workers

    if show:
        emit(describe, None, [])
        return
    chosen = select(names or (), everything)
    with workers(jobs, cluster):
        if training:
            if names != ["semeval-2007"] or check or everything:
                raise InputError("--training goes with `lexsem reproduce semeval-2007` alone.")
            emit(lambda: official_protocol(training), None, [])
            return
        if not check:
            emit(lambda: record(chosen, results), None, [])
            return
        differences = find_differences(chosen, results)
    emit(lambda: differences, None, [])
    raise Exit(1 if len(differences) else 0)
