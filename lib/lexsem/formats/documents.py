"""Pairs of documents: two folders, two files of parallel lines, a table, or JSON Lines."""

import csv
import json
import re
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from lexsem.errors import InputError, some, warn
from lexsem.formats.tables import TableRow, long_cells, named_columns, split_rows, two_columns
from lexsem.formats.text_files import read_text, read_texts, split_lines
from lexsem.text import fold

_JSON_START = re.compile(r'^[ \t\[]*\{\s*"', re.MULTILINE)


class DocumentPair(NamedTuple):
    """Two texts on one subject. The `name` is a file name or a line number, for messages."""

    name: str
    source: str
    target: str


def read_document_pairs(
    paths: Sequence[Path], languages: Sequence[str], encoding: str | None = None
) -> list[DocumentPair]:
    """Read whichever layout `paths` have. Language codes may name columns or end file names."""
    for path in paths:
        if not path.exists():
            raise InputError(f"Cannot read {path}: there is no such file or folder.")
    match [path.is_dir() for path in paths]:
        case [True, True]:
            return _from_folders(paths, languages, encoding)
        case [False, False]:
            return _from_parallel_lines(paths, encoding)
        case [False]:
            text = read_text(paths[0], encoding)
            reader = _from_json_lines if _JSON_START.search(text, 0, 10_000) else _from_table
            return reader(text, paths[0], languages)
    raise InputError(
        "Give two folders, two files of parallel lines, or one TSV or JSON Lines file."
    )


def files_in(folder: Path) -> list[Path]:
    """The files at any depth, less hidden ones and editors' backups."""
    return sorted(
        path
        for path in folder.rglob("*")
        if path.is_file()
        and not any(part.startswith(".") for part in path.relative_to(folder).parts)
        and not path.name.lower().endswith(("~", ".lexsem", "thumbs.db", "desktop.ini"))
    )


def _from_folders(
    folders: Sequence[Path], languages: Sequence[str], encoding: str | None
) -> list[DocumentPair]:
    source, target = (_by_name(folder, languages) for folder in folders)
    shared = sorted(source.keys() & target.keys())
    if not shared:
        raise InputError(f"No file in {folders[0]} has the same name as one in {folders[1]}.")
    for ours, theirs in ((source, target), (target, source)):
        if alone := [str(path) for name, path in ours.items() if name not in theirs]:
            warn(f"Left out for want of a partner: {some(alone)}")
    texts = (read_texts([side[name] for name in shared], encoding) for side in (source, target))
    return list(map(DocumentPair, shared, *texts))


def _by_name(folder: Path, languages: Sequence[str]) -> dict[str, Path]:
    """Letter case, ".txt" and a closing language code do not count: A-es.txt pairs with a.en."""
    codes = "|".join(map(re.escape, languages))
    endings = re.compile(rf"(\.txt)?([-_.]({codes}))?(\.(txt|text|md))?$")
    files: dict[str, Path] = {}
    for path in files_in(folder):
        name = endings.sub("", fold(path.relative_to(folder).as_posix()), count=1)
        if files.setdefault(name, path) != path:
            raise InputError(f"{files[name]} and {path} would take the same partner. Rename one.")
    return files


def _from_parallel_lines(paths: Sequence[Path], encoding: str | None) -> list[DocumentPair]:
    source, target = (split_lines(read_text(path, encoding).rstrip()) for path in paths)
    if len(source) != len(target):
        raise InputError(
            f"{paths[0]} has {len(source):,} lines and {paths[1]} has {len(target):,}, "
            "so they cannot be paired line by line."
        )
    pairs = enumerate(zip(source, target, strict=True), start=1)
    return [DocumentPair(f"line {n}", *pair) for n, pair in pairs if "".join(pair).strip()]


def _from_table(text: str, path: Path, languages: Sequence[str]) -> list[DocumentPair]:
    lines = split_lines(text)
    rows, separator = split_rows(lines)
    if "\t" in text and (separator != "\t" or any(len(row.cells) < 2 for row in rows)):
        # Spreadsheets put quotes around a cell of several lines.
        with suppress(csv.Error), long_cells():
            reader = csv.reader((f"{line}\n" for line in lines), delimiter="\t", strict=True)
            records = [
                TableRow(reader.line_num, cells) for cells in reader if "".join(cells).strip()
            ]
            if len(records) < len(rows):
                rows, separator = records, "\t"
    if separator == " ":
        raise InputError(f"{path} needs a tab between the two documents on each line.")
    pairs = two_columns(rows, separator, path, languages)
    return [DocumentPair(f"line {line}", *cells) for line, cells in pairs]


def _from_json_lines(text: str, path: Path, languages: Sequence[str]) -> list[DocumentPair]:
    pairs = []
    for number, line in enumerate(split_lines(text), start=1):
        if not line.strip() or line.startswith(("#", "//")):
            continue
        try:
            record = json.loads(line)
        except (ValueError, RecursionError):
            record = None
        if not isinstance(record, dict):
            raise InputError(f"{path}, line {number}: JSON Lines needs one whole object a line.")
        if isinstance(record.get("translation"), dict):  # as translation datasets nest them
            record = record["translation"]
        columns = named_columns(list(record), languages)
        values = list(record.values())
        if columns is None or not all(isinstance(values[i], str | None) for i in columns):
            raise InputError(
                f'{path}, line {number}: expected text under "source" and "target", or under '
                f'"{languages[0]}" and "{languages[1]}". Its keys are {some(list(record))}.'
            )
        pairs.append(DocumentPair(f"line {number}", *(values[i] or "" for i in columns)))
    return pairs
