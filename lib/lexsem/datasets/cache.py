"""Where derived data is kept between runs."""

import hashlib
import json
import os
from pathlib import Path

import platformdirs


def cache_root() -> Path:
    """`$LEXSEM_CACHE`, or else a folder in the user's cache directory. It may not exist yet."""
    root = os.environ.get("LEXSEM_CACHE") or platformdirs.user_cache_dir("lexsem")
    return Path(root).expanduser().resolve()


def cache_folder(name: str) -> Path:
    """A folder of the cache, ready to be written to."""
    folder = cache_root() / name
    folder.mkdir(parents=True, exist_ok=True)
    return folder


def digest(*ingredients: object) -> str:
    """A file name that changes with any ingredient, so that no cache entry can be stale.

    A path stands for the bytes of that file. Code belongs among the ingredients, since students
    edit it.
    """
    encoded = json.dumps(ingredients, default=lambda path: path.read_bytes().hex())
    return hashlib.sha256(encoded.encode()).hexdigest()[:20]
