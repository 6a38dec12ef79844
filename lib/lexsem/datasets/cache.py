"""Where derived data is kept between runs."""

import hashlib
import json
import os
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any, TypeVar

import platformdirs

from lexsem.formats.atomic import staged_text

T = TypeVar("T", bound=tuple[Any, ...])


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


def cached_tokens(
    name: str, tag: Callable[[], Iterable[Iterable[T]]], rebuild: Callable[[list[Any]], T]
) -> list[list[T]]:
    """The texts that `tag` returns, kept under `name`. `rebuild` makes a token of its fields."""
    path = cache_folder("annotations") / f"{name}.json"
    if not path.exists():
        # Most tokens repeat, so each is stored once and texts refer to it by number.
        numbers: dict[T, int] = {}
        encoded = [[numbers.setdefault(t, len(numbers)) for t in tokens] for tokens in tag()]
        with staged_text(path) as file:
            file.write(json.dumps([list(numbers), encoded]))
    fields, encoded = json.loads(path.read_text(encoding="utf-8"))
    distinct = list(map(rebuild, fields))
    return [[distinct[number] for number in tokens] for tokens in encoded]
