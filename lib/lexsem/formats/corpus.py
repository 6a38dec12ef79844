"""A corpus, in files or in memory, as records of text and metadata."""

import io
import pickle
import re
import tempfile
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any

import pandas as pd

from lexsem.errors import InputError, some, warn
from lexsem.formats.compressed import plain_name
from lexsem.formats.objects import is_doc, paths_or_texts
from lexsem.formats.paths import files_in, is_path
from lexsem.formats.records import PIECE, Record, choose_column, plain_records, read_records
from lexsem.limits import MAX_TEXT_BYTES, require_within

_NO_TEXT = re.compile(r"\.(pdf|docx?|odt|png|jpe?g|gif|zip|html?|xml)$")


class TextCorpus:
    """Records that have all been read and checked, and wait on disk to be gone through.

    Attributes:
        name: what messages and reports call it.
        columns: the names of the metadata, in order.
        n_records, n_characters: its size.
    """

    def __init__(self, name: str, records: Iterator[Record], spool: IO[bytes]) -> None:
        self.name, self._spool, self.n_records, self.n_characters = name, spool, 0, 0
        columns: dict[str, Any] = {}
        for record in records:
            self.n_records += 1
            self.n_characters += len(record.text)
            size = self.n_characters + self.n_records
            require_within(MAX_TEXT_BYTES, size, "characters or more", name, "Use a part of it.")
            columns |= record.metadata
            pickle.dump(tuple(record), spool)
        self.columns = list(columns)

    def __iter__(self) -> Iterator[Record]:
        self._spool.seek(0)
        return (Record(*pickle.load(self._spool)) for _ in range(self.n_records))

    def batches(self, size: int) -> Iterator[list[Record]]:
        """The records, about `size` characters at a time."""
        batch, room = [], size
        for record in self:
            batch.append(record)
            room -= len(record.text) + 100
            if room <= 0:
                yield batch
                batch, room = [], size
        if batch:
            yield batch

    def with_metadata(self, table: pd.DataFrame, metadata: list[dict[str, Any]]) -> pd.DataFrame:
        """`table` with each row's `metadata` after its own columns, which keep their names."""
        more = pd.DataFrame(metadata, table.index, self.columns)
        return table.join(more.rename(columns=lambda name: column_name(name, table.columns)))


def column_name(name: str, taken: Collection[str]) -> str:
    return f"corpus_{name}" if name in taken else name


def corpus_files(given: Any) -> list[Path]:
    """The files and folders that a corpus argument names, if it names any."""
    listed = given if isinstance(given, list | tuple) else [given]
    return [Path(item) for item in listed if is_path(item) and len(str(item)) < 4096]


@contextmanager
def open_corpus(
    given: Any, *, running: bool, text_column: str | None = None, encoding: str | None = None
) -> Iterator[TextCorpus]:
    """Read files, folders or objects. Plain text gives lines or, if `running`, longer pieces."""
    if isinstance(given, pd.DataFrame):
        name, records = "the table", _from_frame(given, text_column)
    elif isinstance(found := paths_or_texts(given, "text"), list):
        name = ", ".join(map(str, found[:3])) + f" and {len(found) - 3} more" * (len(found) > 3)
        records = _from_files(found, running, text_column, encoding)
    elif is_doc(given) or isinstance(given, io.TextIOBase):
        name, records = "the text", plain_records(io.StringIO(found[0], newline="\n"), running)
    else:
        name = "the text"
        records = (Record(t, n, 0, {"document": k}) for n, (k, t) in enumerate(found.items(), 1))
    with tempfile.TemporaryFile() as spool:
        yield TextCorpus(name, _in_pieces(records) if running else records, spool)


def _in_pieces(records: Iterator[Record]) -> Iterator[Record]:
    for record in records:
        if len(record.text) <= PIECE:
            yield record
        else:
            for piece in plain_records(io.StringIO(record.text, newline="\n"), running=True):
                yield record._replace(text=piece.text, start=piece.start)


def _from_frame(table: pd.DataFrame, text_column: str | None) -> Iterator[Record]:
    names = list(map(str, table.columns))
    at = choose_column(names, table.head(200).to_numpy(object).tolist(), text_column, "The table")
    rows = zip(paths_or_texts(table.iloc[:, at], "text"), table.to_numpy(object), strict=True)
    for number, (text, cells) in enumerate(rows, start=1):
        yield Record(str(text), number, 0, {n: cells[i] for i, n in enumerate(names) if i != at})


def _from_files(
    paths: list[Path], running: bool, text_column: str | None, encoding: str | None
) -> Iterator[Record]:
    files: list[Path] = []
    for path in paths:
        inside = files_in(path) if path.is_dir() else []
        if others := [str(file) for file in inside if _NO_TEXT.search(plain_name(file))]:
            warn(f"Left out, since they are not plain text or tables: {some(others)}")
        inside = [file for file in inside if not _NO_TEXT.search(plain_name(file))]
        if path.is_dir() and not inside:
            raise InputError(f"{path} holds no text file.")
        files += inside or [path]
    size = sum(file.stat().st_size for file in files if file.is_file())
    subject = files[0] if len(files) == 1 else f"The set of {len(files):,} files"
    require_within(MAX_TEXT_BYTES, size, "bytes", subject, "Use a part of it.")
    in_folders = len({file.parent for file in files}) > 1
    for file in files:
        place = {} if files == paths and len(files) == 1 else {"file": str(file)}
        place |= {"folder": file.resolve().parent.name} if in_folders else {}
        for record in read_records(file, running, text_column, encoding):
            own = {column_name(name, place): value for name, value in record.metadata.items()}
            yield record._replace(metadata=place | own)
