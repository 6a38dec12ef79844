"""Tables as people type or save them: finding the separator, the header and two columns."""

import csv
import re
from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager, suppress
from itertools import pairwise
from statistics import mode
from typing import NamedTuple

from lexsem.errors import InputError, some, warn
from lexsem.formats.output import unguard
from lexsem.limits import MAX_TEXT_BYTES
from lexsem.text import fold

LANGUAGE_NAMES = {
    "english": "en", "spanish": "es", "español": "es", "italian": "it", "italiano": "it",
    "dutch": "nl", "nederlands": "nl", "french": "fr", "français": "fr", "german": "de",
    "deutsch": "de", "portuguese": "pt", "português": "pt", "russian": "ru", "finnish": "fi",
    "greek": "el", "japanese": "ja", "chinese": "zh", "polish": "pl", "swedish": "sv",
    "turkish": "tr", "arabic": "ar",
}  # fmt: skip
_FIRST = {"source", "src", "sourceword", "sourcetext", "word", "word1", "w1", "term", "term1"}
_SECOND = {
    "target",
    "tgt",
    "trg",
    "targetword",
    "targettext",
    "translation",
    "word2",
    "w2",
    "term2",
}
_TITLE_ROWS = 20  # how far down a header is looked for
BLANKS = " \t"  # other Unicode spaces can be words
_NUMBER = re.compile(r"[-+]?(\d+[.,]?\d*|[.,]\d+)([eE][-+]?\d+)?%?")


@contextmanager
def long_cells() -> Iterator[None]:
    """A cell may be a whole document. The csv module's limit is global, so it is put back."""
    before = csv.field_size_limit(MAX_TEXT_BYTES)
    try:
        yield
    finally:
        csv.field_size_limit(before)


class TableRow(NamedTuple):
    line: int
    cells: list[str]


def split_rows(lines: Sequence[str]) -> tuple[list[TableRow], str]:
    """The cells of each line that has any, and the separator: the first that most lines have."""
    numbered = [(n, line) for n, line in enumerate(lines, start=1) if line.strip(BLANKS)]
    if numbered and re.fullmatch("sep=.", numbered[0][1]):  # Excel's note to itself
        del numbered[0]
    sample = [line for _, line in numbered[:1000]]
    separator = next((s for s in "\t;,|" if 2 * sum(s in x for x in sample) >= len(sample)), " ")
    rows = (TableRow(number, split_cells(line, separator)) for number, line in numbered)
    return [row for row in rows if any(row.cells)], separator


def split_cells(line: str, separator: str) -> list[str]:
    """Quotes are honoured where they are well formed, and are otherwise ordinary characters."""
    if separator == " ":
        line = line.replace("\t", " ").strip(" ")
    cells = line.split(separator)
    if '"' in line:
        with suppress(csv.Error), long_cells():
            parsed = next(
                csv.reader([line], delimiter=separator, skipinitialspace=True, strict=True)
            )
            if len(parsed) > 1 or len(parsed[0].strip(separator)) > 1:
                cells = parsed
    return [unguard(cell.strip(BLANKS)) for cell in cells if cell or separator != " "]


def named_columns(
    cells: Sequence[str], languages: Sequence[str] = (), guess: bool = True
) -> tuple[int, int] | None:
    """The positions of the two columns that `cells` name, or None if they are no header.

    With `guess`, any two languages will do, although they might be a pair of words.
    """
    names = [re.sub(r"[\W_]", "", fold(cell)) for cell in cells]
    codes = [LANGUAGE_NAMES.get(name, name) for name in names]
    if len(set(languages)) == 2 and set(languages) <= set(codes):
        return codes.index(languages[0]), codes.index(languages[1])
    first, second = (_position(names, known) for known in (_FIRST, _SECOND))
    if first is not None and second is not None:
        return first, second
    spoken = [i for i, code in enumerate(codes) if code in LANGUAGE_NAMES.values()]
    if guess and len(spoken) == 2 and codes[spoken[0]] != codes[spoken[1]]:
        return spoken[0], spoken[1]
    return None


def two_columns(
    rows: Sequence[TableRow], separator: str, name: object, languages: Sequence[str] = ()
) -> list[TableRow]:
    """Each row's two cells, without titles, header and extra columns. Either cell may be empty."""
    start, columns = _find_header(rows, languages) or (_first_entry(rows, separator), None)
    beyond_doubt = bool(columns and named_columns(rows[start - 1].cells, languages, guess=False))
    if skipped := [separator.join(r.cells).strip(separator) for r in rows[: start - beyond_doubt]]:
        warn(f"Skipped as a title or header in {name}: {some(skipped)}")
    width = len(rows[start - 1].cells) if columns else 2
    first, second = columns or (0, 1)
    usual = mode([len(row.cells) for row in rows[start:]] or [0])
    pairs = []
    for line, cells in rows[start:]:
        extra = [cell for cell in cells[width:] if cell and not _NUMBER.fullmatch(cell)]
        multiword = separator == " " and len(cells) != usual
        if extra or multiword or len(cells) <= max(first, second):
            raise InputError(
                f"{name}, line {line}: cannot tell which two entries are meant in "
                f"{separator.join(cells)[:80]!r}. Put one pair on each line, with a tab between "
                "them, or add a header that names the columns source and target."
            )
        pairs.append(TableRow(line, [cells[first], cells[second]]))
    if not pairs:
        raise InputError(f"{name} holds no pairs.")
    return pairs


def _position(names: Sequence[str], known: Collection[str]) -> int | None:
    return next((i for i, name in enumerate(names) if name in known), None)


def _find_header(
    rows: Sequence[TableRow], languages: Sequence[str]
) -> tuple[int, tuple[int, int]] | None:
    """The first row of data under a header that can be recognised, and its two columns."""
    entries = 0
    for number, (row, below) in enumerate(pairwise(rows[:_TITLE_ROWS])):
        columns = named_columns(row.cells, languages)
        if len(row.cells) <= len(below.cells) + 1 and columns and not named_columns(below.cells):
            return number + 1, columns
        if _labels_numbers(row, below):
            return number + 1, (0, 1)
        entries += _filled(row) >= 2 and len(row.cells) == len(below.cells)
        if entries > 1:  # further down, "source target" is an entry like any other
            break
    return None


def _labels_numbers(row: TableRow, below: TableRow) -> bool:
    """Whether `row` has a word over a third column of numbers, as in "a b rating"."""
    if not 3 <= len(row.cells) == len(below.cells) or not row.cells[2]:
        return False
    return not _NUMBER.fullmatch(row.cells[2]) and bool(_NUMBER.fullmatch(below.cells[2]))


def _first_entry(rows: Sequence[TableRow], separator: str) -> int:
    """With no header, titles are the top rows of one cell, or a misfit above an empty line."""
    start = 0
    for row, below in pairwise(rows[:_TITLE_ROWS]):
        apart = below.line > row.line + 1 or row.cells[0].startswith("#")
        if _filled(row) > 1 and not (apart and separator == " " and _filled(row) > _filled(below)):
            break
        start += 1
    return start


def _filled(row: TableRow) -> int:
    return sum(map(bool, row.cells))
