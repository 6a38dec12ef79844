"""Dictionaries, pairs of words to compare, and plain lists of words."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import IO

from lexsem.errors import InputError, some, warn
from lexsem.formats.paths import PathLike, as_path
from lexsem.formats.tables import BLANKS, split_rows, two_columns
from lexsem.formats.text_files import read_stream, read_text, split_lines, warn_guessed


def read_word_pairs(
    path: Path, encoding: str | None = None, languages: Sequence[str] = ()
) -> list[tuple[str, str]]:
    """Every pair of a two-column table, in order. A missing word is the empty string."""
    rows = two_columns(*split_rows(split_lines(read_text(path, encoding))), path, languages)
    return [(first, second) for _, (first, second) in rows]


def read_dictionary(
    path: PathLike, encoding: str | None = None, languages: Sequence[str] = ()
) -> list[tuple[str, str]]:
    """The (word, translation) pairs. A word with several translations has a line for each."""
    return complete_pairs(read_word_pairs(as_path(path), encoding, languages), path)


def complete_pairs(pairs: Sequence[tuple[str, str]], path: object) -> list[tuple[str, str]]:
    """The `pairs` that have both their words. A warning names the others."""
    if halves := ["".join(pair) for pair in pairs if not all(pair)]:
        warn(f"Left out for want of a partner in {path}: {some(halves)}")
    if len(halves) == len(pairs):
        raise InputError(f"{path} holds no complete pair.")
    return [pair for pair in pairs if all(pair)]


def read_words(path: Path, encoding: str | None = None) -> list[str]:
    """Words, one a line or between commas, semicolons or tabs."""
    cells = (cell.strip(BLANKS + '"') for cell in re.split("[\n\t,;]", read_text(path, encoding)))
    words = [cell for cell in cells if cell]
    if not words:
        raise InputError(f"{path} holds no words.")
    return words


def read_word_lines(file: IO[bytes], name: str, encoding: str | None = None) -> list[str]:
    """One word a line, whatever characters it holds."""
    text, guess = read_stream(file, name, encoding)
    warn_guessed(guess, [name])
    return [word for line in split_lines(text) if (word := line.strip(BLANKS))]
