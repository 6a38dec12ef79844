"""NASARI's released lexical vectors: a line has an identifier, a title and term_weight entries."""

import csv
import re
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import NamedTuple, TextIO

import numpy as np

from lexsem.errors import InputError, some, warn
from lexsem.formats.output import guard
from lexsem.formats.rows import split_cells
from lexsem.formats.text_files import read_text, split_lines

_NO_TITLE = "-NA-"
_ENTRY = re.compile(r"(.*)_(\d+(?:[.,]\d*)?(?:[eE][-+]?\d+)?)")
_SAMPLE_LINES = 200  # in which the first vector is looked for


class LexicalVector(NamedTuple):
    """A sense's identifier, its page's title if it has one, and its weight for each term."""

    name: str
    title: str
    weights: Mapping[str, float]


def read_lexical_vectors(path: Path, encoding: str | None = None) -> Iterator[LexicalVector]:
    """The release has tabs between its fields, and copies of it have semicolons or commas."""
    text = read_text(path, encoding)
    lines = [(n, line) for n, line in enumerate(split_lines(text), 1) if line.strip("\t;, ")]
    start, separator = _layout([line for _, line in lines], path)
    if start:
        warn(f"Skipped as a title or header in {path}: {some([x for _, x in lines[:start]])}")
    seen: dict[str, int] = {}
    for number, line in lines[start:]:
        vector = _parse(split_cells(line, separator), separator, f"{path}, line {number}")
        if seen.setdefault(vector.name, number) != number:
            raise InputError(
                f"{path} has {vector.name!r} on lines {seen[vector.name]} and {number}. Keep one."
            )
        yield vector


def write_lexical_vectors(vectors: Iterable[LexicalVector], file: TextIO) -> None:
    """As released: tabs between fields, `_` within titles and spaces within terms."""
    writer = csv.writer(file, delimiter="\t", lineterminator="\n")
    for name, title, weights in vectors:
        # The shortest decimal that gives the weight back, so that no two ranks merge.
        entries = (f"{t.replace('_', ' ')}_{np.float32(w)!s}" for t, w in weights.items())
        fields = [name, "_".join(title.split()) or _NO_TITLE, *entries]
        writer.writerow(guard(" ".join(field.split())) for field in fields)


def _layout(lines: list[str], path: Path) -> tuple[int, str]:
    """The first line of data, and the separator."""
    sample = lines[:_SAMPLE_LINES]
    for separator in "\t;,":
        rows = [split_cells(line, separator) for line in sample]
        full = [at for at, cells in enumerate(rows) if any(map(_ENTRY.fullmatch, cells[2:]))]
        if full:
            start = full[0]
            while start and len([*filter(None, rows[start - 1])]) == 2:  # an empty vector
                start -= 1
            return start, separator
    raise InputError(
        f"{path} is neither a MediaWiki dump nor a file of lexical vectors, whose lines hold an "
        "identifier, a title and entries like river_12.5. For pages of text, name their folder."
    )


def _parse(cells: list[str], separator: str, place: str) -> LexicalVector:
    name, *fields = cells
    if not name or not fields:
        raise InputError(f"{place}: a vector needs an identifier and a title.")
    if fields[-1].startswith('"') and fields[-1].count('"') == 1:
        raise InputError(f"{place} ends within quotes. Keep each vector on one line.")
    # Copies with semicolons do not quote those within a title or a term.
    split = separator != "\t"
    end = next((at for at in range(1, len(fields)) if _ENTRY.fullmatch(fields[at])), 1)
    end = end if split else 1
    title, weights, pending = separator.join(fields[:end]), dict[str, float](), list[str]()
    for field in filter(None, fields[end:]):
        entry = _ENTRY.fullmatch(field)
        if entry and (weight := float(entry[2].replace(",", "."))) < 1e38:
            if word := separator.join([*pending, entry[1]]).strip():  # the release has empty ones
                weights.setdefault(word, weight)
            pending = []
        else:
            pending.append(field)
            if not split or entry or "_" in field:
                break
    if pending:
        raise InputError(f"{place}: expected an entry like river_12.5, not {pending[-1][:60]!r}.")
    return LexicalVector(
        name, "" if title.upper() == _NO_TITLE else title.replace("_", " "), weights
    )
