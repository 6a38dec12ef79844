"""A table's rows and cells, from delimited text or a spreadsheet."""

import csv
import io
import re
import zipfile
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from itertools import chain, islice
from pathlib import Path
from statistics import mode
from typing import IO, NamedTuple

from lexsem.errors import InputError, some, warn
from lexsem.formats.compressed import decompressed
from lexsem.formats.output import unguard
from lexsem.formats.text_files import lines_of, text_stream
from lexsem.limits import MAX_SPREADSHEET_BYTES, MAX_TEXT_BYTES, require_within

BLANKS = " \t\r\ufeff"  # other Unicode spaces can be words
_SEPARATORS = ("\t", "|||", ";", ",", "|")
_CODE_FENCE = re.compile(r"```\w*\s*")  # left by pasting from Markdown
_SAMPLE = 1000  # lines, from which the separator is chosen
_LONGEST_QUOTE = 20_000_000  # characters; past that a quotation mark was never meant to open a cell


class TableRow(NamedTuple):
    line: int
    cells: list[str]


@contextmanager
def open_rows(
    path: Path, encoding: str | None, limit: int
) -> Iterator[tuple[Iterator[TableRow], str]]:
    """`split_rows` of a file, or the rows of a spreadsheet."""
    with decompressed(path, limit) as file:
        if is_spreadsheet(file):
            yield spreadsheet_rows(file, path), "\t"
        else:
            with text_stream(file, path, encoding) as text:
                yield split_rows(lines_of(text))


def split_rows(lines: Iterable[str]) -> tuple[Iterator[TableRow], str]:
    """The cells of each row that has any, and the separator: a space, if no other will do."""
    lines = iter(lines)
    sample = list(islice(lines, _SAMPLE))
    if sample and re.fullmatch("sep=.", sample[0].strip(BLANKS)):  # Excel's note to itself
        sample[0] = ""
    separator = _choose_separator(sample)
    return rows_by(chain(sample, lines), separator, _usual_width(sample, separator)), separator


def rows_by(lines: Iterable[str], separator: str, width: int = 0) -> Iterator[TableRow]:
    """Quotes are honoured where they are well formed, and are otherwise ordinary characters.

    If honouring them would give a row another `width` than the table's, they are not.
    """
    numbered, again = enumerate(lines, start=1), deque[tuple[int, str]]()

    def take() -> tuple[int, str] | None:
        return again.popleft() if again else next(numbered, None)

    def feed(taken: list[tuple[int, str]]) -> Iterator[str]:
        size = 0
        yield f"{taken[0][1]}\n"
        while separator != " " and size < _LONGEST_QUOTE and (entry := take()):
            taken.append(entry)
            size += len(entry[1])
            yield f"{entry[1]}\n"

    while first := take():
        number, line = first
        if separator == " ":
            line = line.replace("\t", " ").strip(BLANKS)
        cells, taken = line.split(separator), [(number, line)]
        if '"' in line and len(separator) == 1:
            parsed = _parse_quoted(feed(taken), separator)
            if parsed and _is_better(parsed, [text for _, text in taken], separator, width):
                cells = parsed
            else:
                again.extendleft(reversed(taken[1:]))
        cells = [unguard(cell.strip(BLANKS)) for cell in cells if cell or separator != " "]
        if any(cells) and not _CODE_FENCE.fullmatch(line):
            yield TableRow(number, cells)


def split_cells(line: str, separator: str) -> list[str]:
    return next(rows_by([line], separator), TableRow(0, [""])).cells


def is_spreadsheet(file: "io.BufferedReader") -> bool:
    return file.peek(4).startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0"))


def spreadsheet_rows(file: IO[bytes], name: object) -> Iterator[TableRow]:
    """The first sheet that has anything on it, from Excel or OpenDocument."""
    from python_calamine import CalamineError, CalamineWorkbook

    data = io.BytesIO(file.read())
    try:
        size = len(data.getbuffer())
        if zipfile.is_zipfile(data):
            size = sum(member.file_size for member in zipfile.ZipFile(data).infolist())
        require_within(MAX_SPREADSHEET_BYTES, size, "bytes unpacked", name, "Save it as CSV.")
        data.seek(0)
        book = CalamineWorkbook.from_filelike(data)
        sheets = [s for s in map(book.get_sheet_by_name, book.sheet_names) if s.height]
    except (CalamineError, zipfile.BadZipFile) as error:
        raise InputError(
            f"{name} is neither plain text nor a spreadsheet. If it is an archive, unpack it; if "
            "it is a word processor's file, save it as text."
        ) from error
    if sheets[1:]:
        others = some([sheet.name for sheet in sheets[1:]])
        warn(f"Read the sheet {sheets[0].name!r} of {name}, and not {others}")
    for sheet in sheets[:1]:
        for number, values in enumerate(sheet.to_python(), start=1 + (sheet.start or [0])[0]):
            if any(cells := list(map(_as_typed, values))):
                yield TableRow(number, cells)


def _as_typed(value: object) -> str:
    whole = isinstance(value, float) and value.is_integer()
    return (f"{value:.0f}" if whole else str(value)).strip(BLANKS)


def _parse_quoted(lines: Iterator[str], separator: str) -> list[str] | None:
    before = csv.field_size_limit(MAX_TEXT_BYTES)  # global, so it is put back
    try:
        # The csv module would end a row at a stray carriage return.
        tidy = (line.replace("\r", " ") for line in lines)
        with suppress(csv.Error):
            return next(csv.reader(tidy, delimiter=separator, skipinitialspace=True, strict=True))
        return None
    finally:
        csv.field_size_limit(before)


def _is_better(parsed: list[str], lines: list[str], separator: str, width: int) -> bool:
    """Whether `parsed` reads `lines` better than taking their quotation marks literally does."""
    plain = [line.count(separator) + 1 for line in lines if line]
    if len(lines) > 1:
        whole_rows = all(n == (width or n) and n > 1 for n in plain)
        return not whole_rows or (separator != "\t" and len(parsed) == (width or len(parsed)) > 1)
    if width > 1 and len(parsed) != width == plain[0]:
        return False
    return len(parsed) > 1 or (
        (width == 1 or separator not in parsed[0] or separator in ",;")
        and len(parsed[0].strip(separator)) > 1
    )


def _usual_width(sample: Sequence[str], separator: str) -> int:
    """By the lines with no quotation mark, if most are such; 0 if that is unknown."""
    lines = [line for line in sample if line.strip(BLANKS + separator)]
    widths = [line.count(separator) + 1 for line in lines if '"' not in line]
    return mode(widths) if separator != " " and 2 * len(widths) > len(lines) else 0


def _choose_separator(sample: Sequence[str]) -> str:
    """Tabs and triple bars are meant wherever most rows have them. Prose has the others too."""
    fits = {}
    for separator in _SEPARATORS:
        rows = [row.cells for row in rows_by(sample, separator, _usual_width(sample, separator))]
        widths = [len(cells) for cells in rows if len(cells) > 1]
        if widths and 2 * len(widths) >= len(rows):
            if separator in _SEPARATORS[:2]:
                return separator
            misquoted = sum(any('"' in cell for cell in cells) for cells in rows)
            fits[separator] = (len(widths) + widths.count(mode(widths)) - misquoted / 2) / len(rows)
    return max(fits, key=fits.__getitem__, default=" ")
