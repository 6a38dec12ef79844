"""Writing that either completes or leaves the previous file as it was."""

import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path


@contextmanager
def staged(path: Path) -> Iterator[Path]:
    """Yield a scratch path for a file or folder, and move it to `path` if the block succeeds."""
    with tempfile.TemporaryDirectory(dir=path.parent, prefix=".lexsem-") as scratch:
        draft = Path(scratch) / path.name
        yield draft
        draft.replace(path)
