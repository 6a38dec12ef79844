"""Bytes to text, for every file that users bring. No encoding is guessed."""

import codecs
import io
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import SpooledTemporaryFile
from typing import IO, Any

from bs4.dammit import EncodingDetector

from lexsem.errors import InputError, argument
from lexsem.formats.compressed import decompressed
from lexsem.limits import MAX_TEXT_BYTES

_BLOCK, _IN_MEMORY = 2**20, 2**24


def require_encoding(encoding: str | None) -> None:
    try:
        "a".encode(encoding or "utf-8")
    except LookupError as error:
        raise InputError(f"There is no encoding {encoding!r}. Try utf-8 or cp1252.") from error


def undecodable(place: str, encoding: str | None) -> InputError:
    """The refusal of bytes that are not in `encoding`."""
    return InputError(
        f"{place} is not in the encoding {encoding or 'UTF-8'}. If only that line is damaged, mend "
        f"or delete it. Otherwise name the encoding: {argument('encoding', 'cp1252')} is Windows' "
        "for Western Europe, cp1251 for Cyrillic, and cp932 for Japanese."
    )


@contextmanager
def text_stream(file: IO[bytes], name: object, encoding: str | None = None) -> Iterator[IO[str]]:
    """All of `file`, checked, as text that can be read more than once. Lines end in one character.

    `encoding` is for what is not Unicode, so that one option can serve files of both kinds. A
    carriage return ends a line only in a file where that is the rule.
    """
    require_encoding(encoding)
    with _spool() as data, _spool() as plain:
        shutil.copyfileobj(file, data)
        data.seek(0)
        declared = EncodingDetector.strip_byte_order_mark(data.read(4))[1]
        encoding = declared or (encoding if encoding and not _is_utf8(data) else None)
        n_returns = n_feeds = 0
        for block in _decoded(data, name, encoding):
            if "\0" in block or block.startswith("%PDF"):
                raise InputError(
                    f"{name} is not plain text. If it is a PDF, an archive or a word processor's "
                    "file, save it as text; if it is UTF-16 with no byte-order mark, pass "
                    f"{argument('encoding', 'utf-16-le')}."
                )
            n_returns, n_feeds = n_returns + block.count("\r"), n_feeds + block.count("\n")
            plain.write(block.encode())
        plain.seek(0)
        with io.TextIOWrapper(
            plain, "utf-8-sig", newline=None if n_returns > 2 * n_feeds + 1 or not n_feeds else "\n"
        ) as text:
            yield text


@contextmanager
def open_text(
    path: Path, encoding: str | None = None, limit: int = MAX_TEXT_BYTES
) -> Iterator[IO[str]]:
    """`text_stream` for a file, which may be compressed."""
    with decompressed(path, limit) as file, text_stream(file, path, encoding) as text:
        yield text


def read_text(path: Path, encoding: str | None = None, limit: int = MAX_TEXT_BYTES) -> str:
    with open_text(path, encoding, limit) as text:
        return text.read()


def lines_of(text: IO[str]) -> Iterator[str]:
    return (line.removesuffix("\n") for line in text)


def split_lines(text: str) -> list[str]:
    """The lines as an editor numbers them; `str.splitlines` also breaks at form feeds and such."""
    return text.removesuffix("\n").split("\n") if text else []


def _spool() -> Any:
    return SpooledTemporaryFile(_IN_MEMORY)


def _decoded(data: IO[bytes], name: object, encoding: str | None) -> Iterator[str]:
    data.seek(0)
    decoder, line, held = codecs.getincrementaldecoder(encoding or "utf-8")(), 1, ""
    while True:
        block = data.read(_BLOCK)
        try:
            text = held + decoder.decode(block, final=not block)
        except UnicodeError as error:
            sound = getattr(error, "object", b"")[: getattr(error, "start", 0)]
            line += sound.decode(encoding or "utf-8", "ignore").count("\n")
            raise undecodable(f"{name}, line {line},", encoding) from error
        held = "\r" if block and text.endswith("\r") else ""
        line += text.count("\n")
        yield text.removesuffix(held).replace("\r\n", "\n")
        if not block:
            return


def _is_utf8(data: IO[bytes]) -> bool:
    """Beyond ASCII, no other encoding passes for it by chance."""
    try:
        return any([not block.isascii() for block in _decoded(data, "", None)])  # noqa: C419
    except InputError:
        return False
