"""Tables of pairs as people type or save them: finding the header and the two columns."""

import re
from collections.abc import Collection, Iterable, Sequence
from itertools import pairwise
from statistics import mode

from lexsem.errors import InputError, some, warn
from lexsem.formats.rows import TableRow
from lexsem.text import fold

LANGUAGE_NAMES = {
    "english": "en", "spanish": "es", "español": "es", "italian": "it", "italiano": "it",
    "dutch": "nl", "nederlands": "nl", "french": "fr", "français": "fr", "german": "de",
    "deutsch": "de", "portuguese": "pt", "português": "pt", "russian": "ru", "finnish": "fi",
    "greek": "el", "japanese": "ja", "chinese": "zh", "polish": "pl", "swedish": "sv",
    "turkish": "tr", "arabic": "ar",
}  # fmt: skip
_LOCALE = re.compile(r"([a-z]{2})[-_][A-Z]{2}")
_FIRST = {"source", "src", "sourceword", "sourcetext", "word", "word1", "w1", "term", "term1"}
_SECOND = {
    "target", "tgt", "trg", "targetword", "targettext", "translation", "word2", "w2", "term2",
}  # fmt: skip
_CREDIT = re.compile(r"CC[- ]?(BY|0)\b|https?://")
TITLE_ROWS = 20  # how far down a header is looked for
NUMBER = re.compile(r"[-+]?(\d+[.,]?\d*|[.,]\d+)([eE][-+]?\d+)?%?")


def named_columns(
    cells: Sequence[str], languages: Sequence[str] = (), guess: bool = True
) -> tuple[int, int] | None:
    """The positions of the two columns that `cells` name, or None if they are no header.

    With `guess`, any two languages will do, although they might be a pair of words.
    """
    names = [re.sub(r"[\W_]", "", fold(cell)) for cell in cells]
    codes = [
        tag[1].lower() if (tag := _LOCALE.fullmatch(cell)) else LANGUAGE_NAMES.get(name, name)
        for cell, name in zip(cells, names, strict=True)
    ]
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
    table: Iterable[TableRow], separator: str, name: object, languages: Sequence[str] = ()
) -> list[TableRow]:
    """Each row's two cells, without titles, header and extra columns. Either cell may be empty."""
    rows = list(table)
    start, columns = _find_header(rows, languages) or (_first_entry(rows, separator), None)
    beyond_doubt = bool(columns and named_columns(rows[start - 1].cells, languages, guess=False))
    if skipped := [separator.join(r.cells).strip(separator) for r in rows[: start - beyond_doubt]]:
        warn(f"Skipped as a title or header in {name}: {some(skipped)}")
    usual = mode([len(row.cells) for row in rows[start:]] or [0])
    width = len(rows[start - 1].cells) if columns else 2
    if usual > width and separator != " ":  # Tatoeba's ids and credits, for instance
        said = [at for at in range(usual) if _is_wording(rows[start:], at)]
        if columns is None and len(said) == 2:
            columns, width = (said[0], said[1]), usual
        elif all(at < width for at in said):
            width = usual
    first, second = columns or (0, 1)
    pairs = []
    for line, cells in rows[start:]:
        extra = [cell for cell in cells[width:] if cell and not NUMBER.fullmatch(cell)]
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


def _is_wording(rows: Sequence[TableRow], column: int) -> bool:
    cells = (row.cells[column] for row in rows if column < len(row.cells))
    return any(cell and not NUMBER.fullmatch(cell) and not _CREDIT.match(cell) for cell in cells)


def _position(names: Sequence[str], known: Collection[str]) -> int | None:
    return next((i for i, name in enumerate(names) if name in known), None)


def _find_header(
    rows: Sequence[TableRow], languages: Sequence[str]
) -> tuple[int, tuple[int, int]] | None:
    """The first row of data under a header that can be recognised, and its two columns."""
    entries = 0
    for number, (row, below) in enumerate(pairwise(rows[:TITLE_ROWS])):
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
    return not NUMBER.fullmatch(row.cells[2]) and bool(NUMBER.fullmatch(below.cells[2]))


def _first_entry(rows: Sequence[TableRow], separator: str) -> int:
    """With no header, titles are the top rows of one cell, or a misfit above an empty line."""
    start = 0
    for row, below in pairwise(rows[:TITLE_ROWS]):
        apart = below.line > row.line + 1 or row.cells[0].startswith("#")
        if _filled(row) > 1 and not (apart and separator == " " and _filled(row) > _filled(below)):
            break
        start += 1
    return start


def _filled(row: TableRow) -> int:
    return sum(map(bool, row.cells))
