"""Pairs of documents: two folders, two files of parallel lines, a table, JSON Lines or TMX."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from lexsem.errors import InputError, some, warn
from lexsem.formats.compressed import decompressed
from lexsem.formats.json_lines import is_json, json_objects
from lexsem.formats.paths import files_in, require_existing
from lexsem.formats.rows import TableRow, is_spreadsheet, split_rows, spreadsheet_rows
from lexsem.formats.tables import named_columns, two_columns
from lexsem.formats.text_files import lines_of, read_text, split_lines, text_stream
from lexsem.formats.tmx import tmx_pairs
from lexsem.limits import MAX_PAIRED_BYTES, MAX_ROWS, require_within
from lexsem.text import fold

_XML_START = re.compile(rb"(\xef\xbb\xbf|\xff\xfe|\xfe\xff)?[\s\0]*<\0?(\?\0?x|!\0?D|t\0?m\0?x)")


class DocumentPair(NamedTuple):
    """Two texts on one subject. The `name` is a file name or a line number, for messages."""

    name: str
    source: str
    target: str


def read_document_pairs(
    paths: Sequence[Path], languages: Sequence[str], encoding: str | None = None
) -> list[DocumentPair]:
    """Read whichever layout `paths` have. Language codes may name columns or end file names."""
    require_existing(*paths)
    match [path.is_dir() for path in paths]:
        case [True, True]:
            return _from_folders(paths, languages, encoding)
        case [False, False]:
            return _from_parallel_lines(paths, encoding)
        case [False]:
            return _within_limits(_from_file(paths[0], languages, encoding), paths[0])
    raise InputError("Give two folders, two files of parallel lines, or one file of pairs.")


def _within_limits(pairs: Iterable[DocumentPair], name: object) -> list[DocumentPair]:
    kept, size = [], 0
    for pair in pairs:
        kept.append(pair)
        size += len(pair.source) + len(pair.target)
        require_within(MAX_PAIRED_BYTES, size, "characters or more", name, "Use a part of it.")
        require_within(MAX_ROWS, len(kept), "pairs or more", name, "Use a part of it.")
    return kept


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
    size = sum(side[name].stat().st_size for side in (source, target) for name in shared)
    require_within(MAX_PAIRED_BYTES, size, "bytes", "The pair of folders", "Use a part of it.")
    pairs = (
        DocumentPair(name, *(read_text(side[name], encoding) for side in (source, target)))
        for name in shared
    )
    return _within_limits(pairs, "The pair of folders")


def _by_name(folder: Path, languages: Sequence[str]) -> dict[str, Path]:
    """Letter case, ".txt" and a closing language code do not count: A-es.txt pairs with a.en."""
    codes = "|".join(map(re.escape, languages))
    endings = re.compile(rf"(\.txt)?([-_.]({codes}))?(\.(txt|text|md))?(\.(gz|bz2|xz|zst))?$")
    files: dict[str, Path] = {}
    for path in files_in(folder):
        name = endings.sub("", fold(path.relative_to(folder).as_posix()), count=1)
        if files.setdefault(name, path) != path:
            raise InputError(f"{files[name]} and {path} would take the same partner. Rename one.")
    return files


def _from_parallel_lines(paths: Sequence[Path], encoding: str | None) -> list[DocumentPair]:
    """Empty lines at the end may be untranslated segments, or only the end of the file."""
    texts = [read_text(path, encoding, MAX_PAIRED_BYTES // 2) for path in paths]
    require_within(MAX_ROWS, texts[0].count("\n"), "lines", paths[0], "Use a part of it.")
    source, target = map(split_lines, texts)
    shorter, longer = sorted([source, target], key=len)
    if any(map(str.strip, longer[len(shorter) :])):
        raise InputError(
            f"{paths[0]} has {len(source):,} lines and {paths[1]} has {len(target):,}, "
            "so they cannot be paired line by line."
        )
    pairs = enumerate(zip(source, target, strict=False), start=1)
    return [DocumentPair(f"line {n}", *pair) for n, pair in pairs if "".join(pair).strip()]


def _from_file(
    path: Path, languages: Sequence[str], encoding: str | None
) -> Iterator[DocumentPair]:
    with decompressed(path, MAX_PAIRED_BYTES) as file:
        if is_spreadsheet(file):
            yield from _from_rows(spreadsheet_rows(file, path), "\t", path, languages)
        elif _XML_START.match(file.peek(100)):
            for number, texts in enumerate(tmx_pairs(file, path, languages), start=1):
                yield DocumentPair(f"unit {number}", *texts)
        else:
            with text_stream(file, path, encoding) as text:
                head = text.read(10_000)
                text.seek(0)
                if is_json(head):
                    yield from _from_json_lines(lines_of(text), path, languages)
                else:
                    yield from _from_rows(*split_rows(lines_of(text)), path, languages)


def _from_rows(
    rows: Iterable[TableRow], separator: str, path: Path, languages: Sequence[str]
) -> Iterator[DocumentPair]:
    if separator == " ":
        raise InputError(f"{path} needs a tab between the two documents on each line.")
    rows = list(islice(rows, MAX_ROWS + 1))
    require_within(MAX_ROWS, len(rows), "rows or more", path, "Use a part of it.")
    for line, cells in two_columns(rows, separator, path, languages):
        yield DocumentPair(f"line {line}", *cells)


def _from_json_lines(
    lines: Iterable[str], path: Path, languages: Sequence[str]
) -> Iterator[DocumentPair]:
    for number, record in json_objects(lines, path):
        if isinstance(record.get("translation"), dict):  # as translation datasets nest them
            record = record["translation"]
        columns = named_columns(list(record), languages)
        values = list(record.values())
        if columns is None or not all(isinstance(values[i], str | None) for i in columns):
            raise InputError(
                f'{path}, line {number}: expected text under "source" and "target", or under '
                f'"{languages[0]}" and "{languages[1]}". Its keys are {some(list(record))}.'
            )
        yield DocumentPair(f"line {number}", *(values[i] or "" for i in columns))
