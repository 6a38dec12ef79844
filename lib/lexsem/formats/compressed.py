"""Files that may be compressed, as dumps and vectors are published."""

import bz2
import gzip
import io
import lzma
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from lexsem.errors import InputError
from lexsem.formats.text_files import opened

_OPENERS: dict[bytes, Callable[..., Any]] = {
    b"BZh": bz2.open,
    b"\x1f\x8b": gzip.open,
    b"\xfd7zXZ": lzma.open,
}


@contextmanager
def decompressed(path: Path) -> Iterator["io.BufferedReader[Any]"]:
    """A stream of the file's bytes, after bzip2, gzip or xz if it starts like one of those."""
    with opened(path) as file:
        head = file.peek(6)
        opener = next((opener for mark, opener in _OPENERS.items() if head.startswith(mark)), None)
        try:
            yield io.BufferedReader(opener(file), 2**16) if opener else file
        except (EOFError, zlib.error, gzip.BadGzipFile, lzma.LZMAError) as error:
            raise InputError(f"{path} is cut short or damaged: {error}.") from error
