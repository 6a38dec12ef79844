"""Where derived data is kept between runs."""

import hashlib
import json
import os
from pathlib import Path

import platformdirs


def cache_folder(name: str) -> Path:
    """A folder under `$LEXSEM_CACHE`, or else under the user's cache directory."""
    root = os.environ.get("LEXSEM_CACHE") or platformdirs.user_cache_dir("lexsem")
    folder = Path(root).expanduser().resolve() / name
    folder.mkdir(parents=True, exist_ok=True)
    return folder


def digest(*ingredients: object) -> str:
    """A file name that changes with any ingredient, so that no cache entry can be stale.

    A path stands for the bytes of that file. Code belongs among the ingredients, since students
    edit it.
    """
    encoded = json.dumps(ingredients, default=lambda path: path.read_bytes().hex())
    return hashlib.sha256(encoded.encode()).hexdigest()[:20]
