"""The bytes of a file, unpacked if it is compressed, and never more of them than a limit."""

import io
import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any

from xopen import xopen

from lexsem.errors import InputError
from lexsem.limits import require_within

_COMPRESSED = re.compile(r"\.(gz|bz2|xz|zst)$", re.IGNORECASE)


class _Unpacked(io.RawIOBase):
    def __init__(self, file: IO[bytes], name: object, limit: int | None, remedy: str) -> None:
        self._file, self._name, self._limit, self._remedy, self._size = file, name, limit, remedy, 0

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        try:
            data = self._file.read(len(buffer))
        except Exception as error:  # each decompressor has its own
            raise InputError(f"{self._name} is cut short or damaged: {error}.") from error
        buffer[: len(data)] = data
        self._size += len(data)
        if self._limit is not None:
            require_within(self._limit, self._size, "bytes or more", self._name, self._remedy)
        return len(data)


def plain_name(path: Path) -> str:
    """The file's name in lower case, without an ending for compression."""
    return _COMPRESSED.sub("", path.name.lower())


@contextmanager
def decompressed(
    path: Path, limit: int | None = None, remedy: str = "Use a part of it."
) -> Iterator["io.BufferedReader[Any]"]:
    """A stream of the file's bytes. Its contents, not its name, say whether it is compressed."""
    try:
        file = open(os.open(path, os.O_RDONLY), "rb")  # noqa: PTH123, SIM115 (nameless, for xopen)
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror or error}.") from error
    with file:
        if limit is not None:
            require_within(limit, os.fstat(file.fileno()).st_size, "bytes", path, remedy)
        with xopen(file, "rb", threads=0) as unpacked:
            yield limited(unpacked, path, limit, remedy)


def limited(
    file: IO[bytes], name: object, limit: int | None, remedy: str = "Use a part of it."
) -> "io.BufferedReader[Any]":
    return io.BufferedReader(_Unpacked(file, name, limit, remedy), 2**16)
