"""The texts of one file of a corpus: plain text, a table, JSON Lines or CoNLL-U."""

import json
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from pathlib import Path
from statistics import mean, mode
from typing import IO, Any, NamedTuple

from lexsem.errors import InputError, argument, some, warn
from lexsem.formats.compressed import decompressed, plain_name
from lexsem.formats.json_lines import is_json, json_objects
from lexsem.formats.rows import TableRow, is_spreadsheet, rows_by, split_rows, spreadsheet_rows
from lexsem.formats.tables import NUMBER, TITLE_ROWS
from lexsem.formats.text_files import lines_of, split_lines, text_stream
from lexsem.limits import MAX_TEXT_BYTES

PIECE = 200_000  # characters of running text in one record, at most
_TEXT_NAMES = ("text", "sentence", "context", "content", "body", "texto", "texte", "testo", "tekst")
_CONLLU = re.compile(r"(?:#.*\n|\n)*1(?:-\d+)?(?:\t[^\t\n]*){9}(?:\n|$)")
_MARKUP = re.compile(r"\s*<(\?xml|!doctype|html|tmx|tei)\b", re.IGNORECASE)
_CUTS = [re.compile(cut, re.DOTALL) for cut in (r".*\n\s*\n", r".*[.!?。]\s", r".*\s", r".*")]
_SAMPLE = 200  # rows, from which the text column is chosen


class Record(NamedTuple):
    """A text, where it stands, and what else is known of it.

    Attributes:
        line: its first line in a text file; otherwise the number of its row or sentence, from 1.
        start: its first character, in a text file or else in its cell or sentence.
        counts_lines: whether `line` goes up at each line end within it.
    """

    text: str
    line: int
    start: int
    metadata: dict[str, Any]
    counts_lines: bool = False


def lines_at(places: Iterable[tuple[Record, int]]) -> list[int]:
    """The `line` of each position in its record. Those of one record must come in order."""
    lines, current, reached, line = [], None, 0, 0
    for record, position in places:
        if record is not current:
            current, reached, line = record, 0, record.line
        line += record.text.count("\n", reached, position) if record.counts_lines else 0
        lines.append(line)
        reached = position
    return lines


def read_records(
    path: Path, running: bool, text_column: str | None, encoding: str | None
) -> Iterator[Record]:
    """A record for each row, object or sentence. Plain text gives lines, or `running` pieces."""
    with decompressed(path, MAX_TEXT_BYTES) as file:
        if is_spreadsheet(file):
            yield from _from_table(spreadsheet_rows(file, path), path, text_column)
            return
        with text_stream(file, path, encoding) as text:
            head = text.read(PIECE)
            text.seek(0)
            if _CONLLU.match(head):
                yield from _from_conllu(text, path)
            elif is_json(head):
                yield from _from_json(lines_of(text), path, text_column)
            elif _MARKUP.match(head):
                raise InputError(f"{path} is XML or HTML. Save its text as plain text or a table.")
            elif _is_table(head, plain_name(path), text_column):
                yield from _from_table(_rows(text), path, text_column)
            elif text_column:
                raise InputError(f"{path} is not a table with a column {text_column!r}.")
            else:
                yield from plain_records(text, running)


def plain_records(text: IO[str], running: bool) -> Iterator[Record]:
    line, start, rest = 1, 0, ""
    if not running:
        for line, context in enumerate(lines_of(text), start=1):
            yield Record(context, line, start, {})
            start += len(context) + 1
        return
    while rest := rest + text.read(PIECE - len(rest)):
        cuts = (cut.match(rest, PIECE // 2) for cut in _CUTS)
        end = next(filter(None, cuts)).end() if len(rest) == PIECE else len(rest)
        yield Record(rest[:end], line, start, {}, counts_lines=True)
        line, start, rest = line + rest.count("\n", 0, end), start + end, rest[end:]


def choose_column(
    names: Sequence[str], sample: Sequence[Sequence[Any]], wanted: str | None, source: object
) -> int:
    """The position of the text: the `wanted` name or number, a usual name, or the only prose."""
    folded = [name.strip().lower() for name in names]
    if wanted is not None:
        if str(wanted).lower() in folded:
            return folded.index(str(wanted).lower())
        if str(wanted).isdecimal() and 1 <= int(wanted) <= len(names):
            return int(wanted) - 1
        raise InputError(f"{source} has no column {wanted!r}, only {some(names, 20)}.")
    named = [at for at, name in enumerate(folded) if name in _TEXT_NAMES]
    prose = [
        at for at in range(len(names)) if _is_prose([row[at] for row in sample if at < len(row)])
    ]
    for candidates in (
        [at for at in named if folded[at] == "text"],
        named,
        prose,
        range(len(names)),
    ):
        if len(candidates) == 1:
            return candidates[0]
    raise InputError(
        f"{source} is a table, and any of {some(names, 20)} might hold its text. Say which with "
        f"{argument('text_column')}."
    )


def _is_prose(cells: Sequence[Any]) -> bool:
    texts = [cell for cell in cells if isinstance(cell, str) and cell]
    lengths = [len(t.split()) if t.isascii() else max(len(t.split()), len(t) / 6) for t in texts]
    return bool(texts) and mean(lengths) >= 3


def _is_name(cell: str) -> bool:
    return len(cell.split()) <= 3 and not NUMBER.fullmatch(cell) and not cell.endswith(tuple(".!?"))


def _is_table(head: str, name: str, wanted: str | None) -> bool:
    """By its name, a header that names its text, or tabs or identifiers in nearly every row."""
    if name.endswith((".csv", ".tsv", ".tab")):
        return True
    found, separator = split_rows(split_lines(head))
    rows = [row.cells for row in found]
    if separator == " " or len(rows) < 2:
        return False
    width = mode(map(len, rows))
    regular = [cells for cells in rows if len(cells) == width and sum(map(bool, cells)) > 1]
    if 10 * len(regular) < 8 * len(rows) - 10 or len(regular) < 2:
        return False
    named = {*_TEXT_NAMES, str(wanted).lower()} & {cell.lower() for cell in regular[0]}
    numbered = all(NUMBER.fullmatch(cells[0]) for cells in regular[1:])
    return bool(
        separator in ("\t", "|||")
        or numbered
        or (wanted or "").isdecimal()
        or (named and all(map(_is_name, regular[0])))
    )


def _rows(text: IO[str]) -> Iterator[TableRow]:
    rows, separator = split_rows(lines_of(text))
    first = next(rows, None)
    text.seek(0)
    if separator == " " or (
        first and len(first.cells) == 1 and first.cells[0].lower() in _TEXT_NAMES
    ):
        return rows_by(lines_of(text), "\t", 1)  # one column, whose commas are the text's own
    return split_rows(lines_of(text))[0]


def _from_table(rows: Iterator[TableRow], path: Path, wanted: str | None) -> Iterator[Record]:
    sample = list(islice(rows, _SAMPLE))
    if not sample:
        return
    width = mode(len(row.cells) for row in sample[::-1])
    titles = 0
    while titles < min(TITLE_ROWS, len(sample) - 1) and sum(map(bool, sample[titles].cells)) < min(
        width, 2
    ):
        titles += 1
    if titles:
        warn(f"Skipped as a title in {path}: {some([''.join(r.cells) for r in sample[:titles]])}")
    top, *below = sample[titles:]
    has_header = all(map(_is_name, top.cells)) and any(top.cells)
    names = [
        cell or f"column{n}" for n, cell in enumerate(top.cells if has_header else [""] * width, 1)
    ]
    names = [f"{name}_{n + 1}" if name in names[:n] else name for n, name in enumerate(names)]
    body = below if has_header else [top, *below]
    at = choose_column(names, [row.cells for row in body], wanted, path)
    for number, (line, cells) in enumerate(chain(body, rows), start=1):
        if any(cells[len(names) :]):
            raise InputError(
                f"{path}, line {line}, has {len(cells)} cells, but the table has {len(names)} "
                "columns. Put quotation marks around a cell that holds the separator."
            )
        cells = [*cells, *[""] * (len(names) - len(cells))]
        filled = (
            n for n in range(len(names)) if n != at and (cells[n] or (has_header and top.cells[n]))
        )
        yield Record(cells[at], number, 0, {names[n]: cells[n] for n in filled})


def _from_json(lines: Iterable[str], path: Path, wanted: str | None) -> Iterator[Record]:
    objects = json_objects(lines, path)
    sample = list(islice(objects, _SAMPLE))
    names = list(dict.fromkeys(key for _, entry in sample for key in entry))
    values = [list(map(entry.get, names)) for _, entry in sample]
    key = names[choose_column(names, values, wanted, path)]
    for number, (line, entry) in enumerate(chain(sample, objects), start=1):
        text = entry.pop(key, None)
        if not isinstance(text, str | None):
            raise InputError(f"{path}, line {line}: {key!r} should be a string, not {text!r:.40}.")
        shown = {
            k: v if isinstance(v, str) else json.dumps(v, ensure_ascii=False)
            for k, v in entry.items()
            if v is not None
        }
        yield Record(text or "", number, 0, shown)


def _from_conllu(text: Any, path: Path) -> Iterator[Record]:
    """Each sentence's text and comments. A document's identifier holds until the next one."""
    from conllu import parse_incr
    from conllu.exceptions import ParseException

    document: dict[str, str] = {}
    try:
        sentences = filter(None, parse_incr(text))
        for number, sentence in enumerate(sentences, start=1):
            comments = dict(sentence.metadata)
            if "newdoc id" in comments:
                document = {"newdoc id": comments["newdoc id"]}
            written = comments.pop("text", None) or "".join(_surface(sentence)).rstrip()
            yield Record(written, number, 0, document | comments)
    except ParseException as error:
        raise InputError(f"{path} is not valid CoNLL-U: {error}") from error


def _surface(sentence: Iterable[Any]) -> Iterator[str]:
    """A multiword token such as "del" stands for its parts, and an empty node for nothing."""
    covered = 0
    for token in sentence:
        number = token["id"]
        if isinstance(number, tuple) and number[1] == "-":
            covered = number[2]
        elif isinstance(number, tuple) or number <= covered:
            continue
        yield token["form"] + ("" if (token.get("misc") or {}).get("SpaceAfter") == "No" else " ")
