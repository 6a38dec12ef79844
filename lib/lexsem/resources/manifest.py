"""What a folder of data held when it was installed, so that damage to it shows."""

import hashlib
import json
import os
from contextlib import suppress
from pathlib import Path

from lexsem.errors import InputError
from lexsem.formats.atomic import staged_text


def files_by_name(folder: Path) -> dict[str, Path]:
    return {name: folder / name for name in _names(folder)}


def content_digest(folder: Path) -> str:
    """SHA-256 over the files' names and bytes. It does not depend on how they were packed."""
    total = hashlib.sha256()
    for name, path in files_by_name(folder).items():
        with path.open("rb") as file:
            total.update(name.encode() + b"\0" + hashlib.file_digest(file, "sha256").digest())
    return total.hexdigest()


def write_manifest(folder: Path) -> None:
    notes = {"contents": content_digest(folder), "stamp": _stamp(folder)}
    with suppress(InputError), staged_text(_path(folder)) as file:  # a shared cache is read-only
        json.dump(notes, file)


def recorded_digest(folder: Path) -> str | None:
    return _read(folder).get("contents")


def matches_manifest(folder: Path) -> bool:
    """The files are read only if a size or a date has changed, as when a cache is copied."""
    notes = _read(folder)
    if notes.get("stamp") == _stamp(folder):
        return True
    if intact := notes.get("contents") == content_digest(folder):
        write_manifest(folder)
    return intact


def _read(folder: Path) -> dict[str, str]:
    with suppress(OSError, ValueError, TypeError):
        return dict(json.loads(_path(folder).read_bytes()))
    return {}


def _names(folder: Path) -> list[str]:
    """With `os`, since every command checks thousands of files and `pathlib` is far slower."""
    places = ((os.path.relpath(place, folder), files) for place, _, files in os.walk(folder))
    return sorted(f"{place}/{file}".removeprefix("./") for place, files in places for file in files)


def _stamp(folder: Path) -> str:
    facts = ((name, os.stat(f"{folder}/{name}")) for name in _names(folder))  # noqa: PTH116
    listed = [(name, stat.st_size, stat.st_mtime_ns) for name, stat in facts]
    return hashlib.sha256(repr(listed).encode()).hexdigest()


def _path(folder: Path) -> Path:
    return folder.with_name(f"{folder.name}.manifest")
