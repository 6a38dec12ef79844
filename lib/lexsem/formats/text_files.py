"""Bytes to text, for every file that users bring."""

import codecs
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from io import BufferedReader
from pathlib import Path
from typing import IO

from bs4 import UnicodeDammit

from lexsem.errors import InputError, argument, some, warn
from lexsem.limits import MAX_TEXT_BYTES, require_within


@contextmanager
def opened(path: Path) -> Iterator[BufferedReader]:
    try:
        with path.open("rb") as file:
            yield file
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror or error}.") from error


def require_encoding(encoding: str | None) -> None:
    try:
        "a".encode(encoding or "utf-8")
    except LookupError as error:
        raise InputError(f"There is no encoding {encoding!r}. Try utf-8 or cp1252.") from error


def decode(data: bytes, name: object, encoding: str | None = None) -> tuple[str, str | None]:
    """The text with plain line ends, and its encoding if that was guessed and is not Unicode."""
    require_encoding(encoding)
    guess = None
    if encoding or not data:
        try:
            text = data.decode(encoding or "utf-8")
        except UnicodeError as error:
            raise InputError(f"{name} is not in the encoding {encoding}: {error}.") from error
    else:
        decoded = UnicodeDammit(data, user_encodings=["utf-8", "cp1252"])
        text, guess = decoded.unicode_markup or "", decoded.original_encoding
    if "\0" in text or text.startswith("%PDF"):
        raise InputError(
            f"{name} is not plain text. If it is a spreadsheet, a PDF or an archive, save it as "
            "text; if it is UTF-16 with no byte-order mark, pass "
            f"{argument('encoding', 'utf-16-le')}."
        )
    text = text.replace("\ufeff", "").replace("\r\n", "\n").replace("\r", "\n")
    return text, None if guess is None or codecs.lookup(guess).name.startswith("utf") else guess


def warn_guessed(encoding: str | None, names: Sequence[object]) -> None:
    if encoding:
        remedy = f"if that is wrong, pass {argument('encoding')}"
        warn(f"Read as {encoding}, not Unicode ({remedy}): {some(names)}")


def read_texts(paths: Sequence[Path], encoding: str | None = None) -> list[str]:
    """Each file's text. A guessed encoding is named once for all of them."""
    total = sum(path.stat().st_size for path in paths if path.is_file())
    subject = paths[0] if len(paths) == 1 else f"The set of {len(paths):,} files"
    require_within(MAX_TEXT_BYTES, total, "bytes", subject, "Use a part of it.")
    texts, guessed = [], defaultdict(list)
    for path in paths:
        with opened(path) as file:
            text, guess = read_stream(file, path, encoding)
        texts.append(text)
        guessed[guess].append(str(path))
    for guess, names in guessed.items():
        warn_guessed(guess, names)
    return texts


def read_stream(file: IO[bytes], name: object, encoding: str | None) -> tuple[str, str | None]:
    """Like `decode`. A pipe has no size to check beforehand, so reading stops at the limit."""
    data = bytearray()
    while block := file.read(2**20):
        data += block
        require_within(MAX_TEXT_BYTES, len(data), "bytes or more", name, "Use a part of it.")
    return decode(bytes(data), name, encoding)


def read_text(path: Path, encoding: str | None = None) -> str:
    return read_texts([path], encoding)[0]


def split_lines(text: str) -> list[str]:
    """The lines as an editor numbers them; `str.splitlines` also breaks at form feeds and such."""
    return text.removesuffix("\n").split("\n") if text else []
