"""Dictionaries, pairs of words to compare, and plain lists of words."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import IO

from lexsem.errors import InputError, some, warn
from lexsem.formats.compressed import limited
from lexsem.formats.paths import PathLike, as_path
from lexsem.formats.rows import BLANKS, open_rows, rows_by
from lexsem.formats.tables import two_columns
from lexsem.formats.text_files import lines_of, read_text, text_stream
from lexsem.limits import MAX_LIST_BYTES

_QUERY_HEADER = re.compile(r"(word|term)\t(sentence|context|text)", re.IGNORECASE)


def read_word_pairs(
    path: Path, encoding: str | None = None, languages: Sequence[str] = ()
) -> list[tuple[str, str]]:
    """Every pair of a two-column table, in order. A missing word is the empty string."""
    with open_rows(path, encoding, MAX_LIST_BYTES) as table:
        return [(first, second) for _, (first, second) in two_columns(*table, path, languages)]


def read_dictionary(
    path: PathLike, encoding: str | None = None, languages: Sequence[str] = ()
) -> list[tuple[str, str]]:
    """The (word, translation) pairs. A word with several translations has a line for each."""
    return complete_pairs(read_word_pairs(as_path(path), encoding, languages), path)


def complete_pairs(pairs: Sequence[tuple[str, str]], name: object) -> list[tuple[str, str]]:
    """The `pairs` that have both their words. A warning names the others."""
    if halves := ["".join(pair) for pair in pairs if not all(pair)]:
        warn(f"Left out for want of a partner in {name}: {some(halves)}")
    if len(halves) == len(pairs):
        raise InputError(f"{name} holds no complete pair.")
    return [pair for pair in pairs if all(pair)]


def read_words(path: Path, encoding: str | None = None) -> list[str]:
    """Words or phrases, one a line or between commas, semicolons or tabs."""
    text = read_text(path, encoding, MAX_LIST_BYTES)
    words = [word for cell in re.split("[\n\t,;]", text) if (word := cell.strip(BLANKS + '"'))]
    if not words:
        raise InputError(f"{path} holds no words.")
    return words


def read_queries(file: IO[bytes], name: str, encoding: str | None = None) -> list[tuple[str, str]]:
    """A word a line, whatever characters it holds, and after a tab its sentence or nothing."""
    with text_stream(limited(file, name, MAX_LIST_BYTES), name, encoding) as text:
        lines = [line.strip(BLANKS) for line in lines_of(text)]
    rows = (row.cells for line in lines for row in rows_by([line], "\t"))
    queries = [(word, " ".join(rest).strip()) for word, *rest in rows]
    return queries[bool(queries and _QUERY_HEADER.fullmatch("\t".join(queries[0]))) :]
