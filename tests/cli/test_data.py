import subprocess
import sys


def lexsem(*arguments):
    program = "from lexsem.cli import main; main()"
    command = [sys.executable, "-X", "importtime", "-c", program, *arguments]
    return subprocess.run(command, capture_output=True, text=True)


def test_help_loads_no_heavy_library():
    run = lexsem("--help")
    imported = {line.rpartition("|")[2].strip() for line in run.stderr.splitlines()}
    assert "data" in run.stdout and "typer" in imported
    assert not imported & {"torch", "spacy", "numpy", "nltk"}


def test_list_is_a_table_with_licences():
    header, *rows = (line.split("\t") for line in lexsem("data", "list").stdout.splitlines())
    licences = {row[0]: row[header.index("licence")] for row in rows}
    assert licences["it_core_news_md"] == "CC BY-NC-SA 3.0"


def test_an_unknown_dataset_exits_with_one_message():
    run = lexsem("data", "fetch", "wordnett")
    [message] = [line for line in run.stderr.splitlines() if not line.startswith("import time")]
    assert run.returncode == 2 and "'wordnet'" in message and "'wordnett'" in message
