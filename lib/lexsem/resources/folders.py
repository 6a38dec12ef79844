"""Where lexsem keeps what it fetches and derives."""

import os
from pathlib import Path

import platformdirs

from lexsem.errors import MissingDataError


def cache_root() -> Path:
    """`$LEXSEM_CACHE`, or else a folder in the user's cache directory. It may not exist yet."""
    root = os.environ.get("LEXSEM_CACHE") or platformdirs.user_cache_dir("lexsem")
    return Path(root).expanduser().resolve()


def cache_folder(name: str) -> Path:
    """A folder of the cache, ready to be written to."""
    folder = cache_root() / name
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise MissingDataError(
            f"Cannot keep data in {folder}: {error.strerror}. Set LEXSEM_CACHE to a folder that "
            "you can write to."
        ) from error
    return folder
