"""Writing that either completes or leaves the previous file as it was."""

import os
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TextIO

from lexsem.errors import InputError


def require_unprotected(path: Path) -> None:
    """Renaming would replace a read-only file, and the superuser may write to any."""
    if path.is_file() and not (path.stat().st_mode & 0o222 and os.access(path, os.W_OK)):
        raise InputError(f"Cannot write {path}: it is write-protected. Choose another name.")


@contextmanager
def staged(path: Path) -> Iterator[Path]:
    """Yield a scratch path for a file or folder, and move it to `path` if the block succeeds."""
    if path.exists() and not (path.is_file() or path.is_dir()):
        yield path  # a pipe or a device such as /dev/null is written to, never replaced
        return
    require_unprotected(path)
    path = path.resolve()  # a link keeps pointing at the new contents
    with tempfile.TemporaryDirectory(dir=path.parent, prefix=".lexsem-") as scratch:
        draft = Path(scratch) / path.name
        yield draft
        if path.is_file():
            shutil.copymode(path, draft)
        draft.replace(path)


@contextmanager
def staged_text(path: Path) -> Iterator[TextIO]:
    """`staged`, opened for UTF-8 text."""
    try:
        with staged(path) as draft, draft.open("w", encoding="utf-8", newline="") as file:
            yield file
    except OSError as error:
        raise InputError(f"Cannot write {path}: {error.strerror}.") from error
