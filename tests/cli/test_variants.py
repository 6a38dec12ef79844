"""Each sample file, as people really save it, gives each command's usual result."""

import gzip
import unicodedata
from pathlib import Path

import pytest

from lexsem.nasari import Nasari

ANY_FILE = {
    "CRLF": lambda text: text.replace("\n", "\r\n").encode(),
    "CR": lambda text: text.replace("\n", "\r").encode(),
    "byte-order mark": lambda text: text.encode("utf-8-sig"),
    "UTF-16": lambda text: text.encode("utf-16"),
    "gzip": lambda text: gzip.compress(text.encode()),
    "no last line end": lambda text: text.rstrip().encode(),
    "trailing spaces": lambda text: text.replace("\n", " \n").encode(),
}
WORDS = {
    "capitals": lambda text: text.upper().encode(),
    "decomposed": lambda text: unicodedata.normalize("NFD", text).encode(),
}
TABLE = {
    "title": lambda text: f"My list of words\n\n{text}".encode(),
    "blank rows": lambda text: text.replace("\n", "\n\n").encode(),
    "empty cells": lambda text: text.replace("\n", "\t\n\t\t\n").encode(),
}
SEPARATORS = {
    name: lambda text, separator=separator: text.replace("\t", separator).encode()
    for name, separator in {"comma": ",", "semicolon": ";", "spaces": "  ", "padded": " , "}.items()
}
TABS = {"tabs": lambda text: text.replace(" ", "\t").encode()}
ALIGN = "align en.vec es.vec -o m"
JOBS = {
    "align": ("es.vec", [ALIGN, "export m --lexicon"], TABS),
    "dictionary": (
        "train.tsv",
        [f"{ALIGN} --dictionary train.tsv", "export m"],
        WORDS | TABLE | SEPARATORS,
    ),
    "evaluate": ("test.tsv", ["evaluate aligned test.tsv"], WORDS | TABLE | SEPARATORS),
    "export": ("new-en.vec", ["export aligned --vectors new-en.vec"], TABS),
    "topics": (
        "pairs.tsv",
        ["topics pairs.tsv --languages simplemma:es simplemma:en -o m", "export m"],
        WORDS | TABLE,
    ),
    "induce": ("bank.txt", ["induce bank.txt --word bank --language simplemma:en"], WORDS),
    "targets": (
        "targets.txt",
        ["induce story.txt --words targets.txt --language simplemma:en"],
        WORDS | TABLE,
    ),
    "lexical vectors": (
        "lexical.txt",
        ["senses lexical.txt --language sv -o m", "export m --lexical"],
        WORDS | TABLE | {name: SEPARATORS[name] for name in ("comma", "semicolon")},
    ),
    "pages": (
        "pages/Kotlin.md",
        ["senses pages --language simplemma:sv -o m", "export m --lexical"],
        WORDS,
    ),
    "similarity": (
        "word-pairs.csv",
        ["similarity word-pairs.csv --model senses"],
        WORDS | {"title": TABLE["title"]},
    ),
}


@pytest.mark.parametrize("job", JOBS)
def test_variants_give_the_clean_result(aligned, tiny_senses, job):
    name, commands, further = JOBS[job]
    Nasari(threshold=0.1).fit(*tiny_senses).save("senses")

    def result(variant):
        runs = [aligned(command) for command in commands]
        assert all(run.status == 0 for run in runs), (variant, runs)
        if commands[0].startswith("induce"):  # offsets follow the file
            return runs[-1].table.drop(columns=["start", "end"]).to_csv().lower()
        return runs[-1].out.lower()

    text = Path(name).read_text("utf-8")
    clean = result("clean")
    assert clean.count("\n") > 2
    for variant, save in (ANY_FILE | further).items():
        Path(name).write_bytes(save(text))
        assert result(variant) == clean, variant
    Path(name).write_bytes(text.encode("cp1252"))
    if not text.isascii():
        assert aligned(commands[0]).refused(name, "line", "--encoding cp1252")
    commands = [f"{commands[0]} --encoding cp1252", *commands[1:]]
    assert result("Windows-1252") == clean


def test_an_encoding_can_be_named(aligned):
    Path("test.tsv").write_bytes("bird\tpájaro\n".encode("mac-roman"))
    assert aligned("evaluate aligned test.tsv").status == 2
    assert "P@1\t100" in aligned("evaluate aligned test.tsv --encoding mac-roman").out
    assert aligned("evaluate aligned test.tsv --encoding utf-8").refused("line 1", "encoding utf-8")
