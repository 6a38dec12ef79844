"""What holds for every command, seen from a process of its own."""

import os
import pty
import shlex
import subprocess
import sys
import termios

import pytest
from typer.main import get_command

from lexsem.cli import app
from lexsem.errors import InputError
from lexsem.workflows import build_senses, induce

PROGRAM = [sys.executable, "-m", "lexsem.cli"]
ROOT = get_command(app)
COMMANDS = [
    [],
    *([name] for name in ROOT.commands),
    *(["data", n] for n in ROOT.commands["data"].commands),
]


def test_help_loads_no_heavy_library():
    run = subprocess.run(
        [sys.executable, "-X", "importtime", *PROGRAM[1:], "align", "--help"],
        capture_output=True,
        text=True,
    )
    imported = {line.rpartition("|")[2].strip() for line in run.stderr.splitlines()}
    assert "SRC_VECTORS" in run.stdout and "typer" in imported
    assert not imported & {"torch", "spacy", "numpy", "pandas", "nltk"}


@pytest.mark.parametrize("command", COMMANDS, ids=" ".join)
def test_help_shows_examples_that_parse(lexsem, command):
    examples = lexsem("", *command, "--help").out.partition("Example:")[2].strip().splitlines()
    assert examples
    for example in examples:
        _, *arguments = shlex.split(example)
        assert arguments[: len(command)] == command
        parser = ROOT
        while hasattr(parser, "commands"):
            parser = parser.commands[arguments.pop(0)]
        parser.make_context("lexsem", arguments)


def test_a_new_process_answers_in_utf8_with_no_gpu_and_no_noise(aligned):
    plain = os.environ | {"CUDA_VISIBLE_DEVICES": "", "PYTHONIOENCODING": "ascii"}
    run = subprocess.run(
        [*PROGRAM, "translate", "aligned", "--top", "1"],
        input=b"bird\n",
        env=plain,
        capture_output=True,
    )
    assert "bird\t1\tpájaro\t" in run.stdout.decode() and not run.stderr


def test_progress_shows_on_a_terminal_only():
    slow = (
        "import time; from lexsem.progress import *; show_progress()\n"
        "for _ in track(range(13), 'Waiting'): time.sleep(0.1)"
    )
    assert not subprocess.run([sys.executable, "-c", slow], capture_output=True, check=True).stderr
    screen, terminal = pty.openpty()
    termios.tcsetwinsize(terminal, (24, 80))
    subprocess.run([sys.executable, "-c", slow], stderr=terminal, check=True)
    os.write(terminal, b"done")
    assert b"Waiting" in os.read(screen, 4096)
    os.close(screen)
    os.close(terminal)


def test_data_list_gives_size_licence_and_credit(lexsem):
    table = lexsem("data list").table.set_index("name")
    assert table.licence["it_core_news_md"] == "CC BY-NC-SA 3.0"
    assert table.loc["muse", ["megabytes", "licence"]].tolist() == ["31", "CC BY-NC 4.0"]
    assert (table != "").all(axis=None)


@pytest.mark.parametrize(
    ("command", "causes"),
    [
        ("data fetch wordnett", ["'wordnet'", "'wordnett'"]),
        ("reproduce nonsense", ["'disambiguation'"]),
        ("translate absent dog", ["Cannot read absent"]),
        ("translate en.vec dog", ["not a lexsem model"]),
        ("similarity word-pairs.csv --encoding klingon", ["no encoding 'klingon'"]),
        ("topics pairs.tsv -o m", ["--languages"]),
        ("topics pairs.tsv --languages es xx -o m", ["no language 'xx'", " sv "]),
        ("topics pairs.tsv --languages es ko -o m", ["lexsem data fetch ko_core_news_sm"]),
        ("topics pairs.tsv --languages es en -o m --topics 10001", ["limit is 10,000"]),
        ("topics pairs.tsv --languages es en -o m --jobs 0", ["jobs must be"]),
        ("topics spanish --model m --report r.html", ["--report cannot be used with --model"]),
        ("induce bank.txt --jobs 2 --cluster tcp://127.0.0.1:0", ["not both"]),
        ("induce bank.txt", ["--word"]),
        ("induce bank.txt --word bank --senses 201", ["limit is 200"]),
        ("align en.vec es.vec -o m --max-words 3000001", ["limit is 3,000,000"]),
        ("translate m dog --top 1001", ["limit is 1,000"]),
    ],
)
def test_bad_input_gets_status_2_and_one_message(lexsem, command, causes):
    run = lexsem(command)
    assert run.refused(*causes) and run.err.count("\n") == 1


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("align absent es.vec -o nowhere/m", "Cannot write nowhere/m"),
        ("align absent es.vec -o m --report nowhere/r", "Cannot write nowhere/r"),
        ("align absent es.vec -o spanish", "is a folder"),
        ("align absent es.vec -o m --dictionary story.txt", "story.txt, line 1"),
        ("align absent es.vec -o es.vec", "would replace es.vec"),
        ("align absent es.vec -o m --report ./m", "would replace m"),
        ("topics absent --languages es en -o nowhere/m", "Cannot write nowhere/m"),
        ("induce absent --word a --save nowhere/m", "Cannot write nowhere/m"),
        ("induce absent --words targets.txt --save targets.txt", "would replace targets.txt"),
        ("induce bank.txt --word a -o bank.txt", "would replace bank.txt"),
        ("similarity absent -o nowhere/t", "Cannot write nowhere/t"),
    ],
)
def test_outputs_and_the_dictionary_are_checked_before_the_data_is_read(lexsem, command, cause):
    assert lexsem(command).refused(cause)


@pytest.mark.parametrize(
    ("command", "call", "option", "argument"),
    [
        (
            "induce bank.txt --word a --senses 0",
            lambda: induce("bank.txt", "a", n_senses=0),
            "--senses",
            "n_senses",
        ),
        ("induce bank.txt", lambda: induce("bank.txt"), "--word", "with words"),
        (
            "senses --no-wordnet -o m",
            lambda: build_senses(wordnet=False),
            "--no-wordnet",
            "wordnet=False",
        ),
        (
            "senses --max-pages 0 -o m",
            lambda: build_senses(max_pages=0),
            "--max-pages",
            "max_pages",
        ),
    ],
)
def test_the_command_names_its_options_and_python_its_arguments(
    lexsem, command, call, option, argument
):
    assert lexsem(command).refused(option)
    with pytest.raises(InputError, match=argument) as error:
        call()
    assert "--" not in str(error.value)


@pytest.mark.parametrize(
    "command",
    [
        "induce absent --word a",
        "disambiguate nouns.txt --language xx",
        "topics pairs.tsv --languages es en -o m --topics 0",
        "align en.vec es.vec -o m --method magic",
        "translate absent dog",
        "evaluate pairs.tsv absent",
        "export absent",
        "similarity word-pairs.csv --kind odd",
        "senses absent -o m",
    ],
)
def test_a_bad_argument_is_refused_before_a_slow_library_is_loaded(lexsem, command):
    program = [sys.executable, "-X", "importtime", *PROGRAM[1:], *command.split()]
    run = subprocess.run(program, capture_output=True, text=True)
    imported = {line.rpartition("|")[2].strip() for line in run.stderr.splitlines()}
    assert run.returncode == 2 and not imported & {"torch", "spacy", "sklearn", "numba", "gensim"}
