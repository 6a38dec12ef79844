"""Nothing of the user's is lost or leaked."""

import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import psutil
import pytest

from lexsem.nasari import Nasari

SECRETS = ["quillon", "4929", "zq7hunter"]
NOTE = "Mr Quillon of 4929 Elm Road gave the bank the password zq7hunter, yes, zq7hunter quillon."
TOPICS = "--languages simplemma:es simplemma:en"


def _leaked(model):
    return [secret for secret in SECRETS if secret.encode() in Path(model).read_bytes().lower()]


@pytest.mark.parametrize("mode", ["", "--raw", "--word password --senses 1"])
def test_induced_senses_keep_nothing_that_one_context_had(lexsem, mode):
    Path("in").write_text(Path("bank.txt").read_text() + NOTE.replace("yes", "the bank said"))
    assert lexsem(f"induce in --word bank --language simplemma:en --save m {mode}").status == 0
    assert not _leaked("m") and b"river" in Path("m").read_bytes()


@pytest.mark.parametrize("options", ["", "--min-count 2"])
def test_topics_keep_nothing_that_one_pair_had(lexsem, options):
    Path("in").write_text(Path("pairs.tsv").read_text("utf-8") + f"{NOTE}\t{NOTE}", "utf-8")
    assert lexsem(f"topics in {TOPICS} -o m {options}").status == 0
    assert not _leaked("m") and b"queso" in Path("m").read_bytes()


def test_sense_vectors_keep_no_word_of_one_page_beyond_its_own_vector(lexsem):
    with Path("pages/Kotlin.md").open("a") as page:
        page.write(f"\n\n{NOTE.partition(',')[0]}")
    assert lexsem("senses pages --language simplemma:sv -o m").status == 0
    vectors = lexsem("export m --lexical").out
    assert _leaked("m") == [secret for secret in SECRETS if secret in vectors] != SECRETS


@pytest.mark.parametrize(
    "command",
    [
        f"topics spanish english {TOPICS} -o spanish/money.txt",
        f"topics spanish english {TOPICS} -o m --report link",
        "induce spanish --word banco -o spanish/money.txt",
        "disambiguate english spanish -o link",
        "senses spanish -o spanish/money.txt",
    ],
)
def test_no_command_writes_over_a_file_in_a_folder_that_it_reads(lexsem, command):
    before = Path("spanish/money.txt").read_bytes()
    Path("link").symlink_to("spanish/money.txt")
    assert lexsem(command).refused("would replace spanish/money.txt")
    assert Path("spanish/money.txt").read_bytes() == before


def test_a_protected_file_is_not_replaced(lexsem):
    Path("m").write_text("precious")
    Path("m").chmod(0o444)
    assert lexsem(f"topics pairs.tsv {TOPICS} -o m").refused("write-protected")
    assert Path("m").read_text() == "precious"


@pytest.mark.slow
def test_termination_leaves_no_draft_and_no_worker(lexsem, tiny_senses):
    Nasari(threshold=0.1).fit(*tiny_senses).save("m")
    Path("in").write_text("A crane saw a heron by the winch.\n\n" * 600_000)
    before = set(Path().iterdir())
    command = "-m lexsem.cli disambiguate in --model m --language simplemma:en --jobs 2 -o out"
    with subprocess.Popen([sys.executable, *command.split()]) as program:
        while not any(Path().glob(".lexsem-*")):
            assert program.poll() is None
            time.sleep(0.05)
        workers = psutil.Process(program.pid).children(recursive=True)
        os.kill(program.pid, signal.SIGTERM)
    assert program.returncode == 128 + signal.SIGTERM and len(workers) >= 2
    _, left = psutil.wait_procs(workers, timeout=20)
    assert all(worker.status() == psutil.STATUS_ZOMBIE for worker in left)
    assert set(Path().iterdir()) == before
