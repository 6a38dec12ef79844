"""The `lexsem` command. Nothing heavy is imported until a command runs."""

import atexit
import gc
import io
import logging
import os
import signal
import sys
import warnings
from typing import Annotated, Any

import typer

import lexsem
from lexsem import process
from lexsem.cli import change, data, lexicons, reproduce, senses
from lexsem.cli.options import example
from lexsem.errors import InputWarning, LexsemError, name_options

app = typer.Typer(
    help="Word meaning across senses and languages.",
    epilog=example(
        "lexsem align en.vec es.vec -o en-es.lexsem", "lexsem translate en-es.lexsem dog"
    ),
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
for commands in (lexicons.app, senses.app, change.app, reproduce.app):
    app.add_typer(commands)
app.add_typer(data.app, name="data")


@app.callback(invoke_without_command=True)
def _before_any_command(
    context: typer.Context,
    version: Annotated[bool, typer.Option("--version", help="Show the version.")] = False,
) -> None:
    if version:
        typer.echo(f"lexsem {lexsem.__version__}")
        raise typer.Exit
    group: Any = context.command
    if command := group.commands.get(context.invoked_subcommand):
        # A command's parameters have the names of its workflow's, so messages can use either.
        options = {p.name: max(p.opts, key=len) for p in command.params if p.opts[0][0] == "-"}
        name_options(options)


class _Messages(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        _say(record.getMessage())


def _say(message: object, *_: object, **__: object) -> None:
    from tqdm import tqdm

    tqdm.write(f"lexsem: {message}", file=sys.stderr)  # clears any progress bar first


def _stop(number: int, _: object) -> None:
    """As an exception, so that drafts are removed and workers are ended on the way out."""
    sys.exit(128 + number)


def main() -> None:
    from lexsem.progress import show_progress

    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")
    gc.set_threshold(100_000, 100)  # imports and models make many objects, and little garbage
    process.is_command = True
    os.environ["MPLBACKEND"] = "agg"  # reports need no screen
    show_progress()
    logger, handler = logging.getLogger("lexsem"), _Messages()
    logger.setLevel(logging.INFO)
    logger.addHandler(handler)
    before = signal.signal(signal.SIGTERM, _stop)
    try:
        with warnings.catch_warnings(action="always", category=InputWarning):
            warnings.showwarning = _say
            app(prog_name="lexsem")
    except (LexsemError, OSError) as error:
        _say(error)
        sys.exit(2)
    except MemoryError:
        _say("There is not enough memory for this input. Use a part of it.")
        sys.exit(2)
    finally:
        logger.removeHandler(handler)
        show_progress(False)
        signal.signal(signal.SIGTERM, before)
        name_options({})
        process.is_command = False
        atexit.register(gc.freeze)  # else Python spends half a second freeing its modules
