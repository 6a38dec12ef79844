"""Paths as callers give them."""

import os
from pathlib import Path
from typing import TypeAlias, TypeGuard

from lexsem.errors import InputError, wrong_type

PathLike: TypeAlias = str | os.PathLike[str]


def is_path(value: object) -> TypeGuard[PathLike]:
    return isinstance(value, str | os.PathLike)


def as_path(path: object, name: str = "path") -> Path:
    if not is_path(path):
        raise wrong_type(name, path, "a string or a Path that names a file")
    return Path(path)


def optional_path(path: object, name: str = "path") -> Path | None:
    return None if path is None else as_path(path, name)


def path_if_any(value: object) -> Path | None:
    """For an argument that may be a file or the data itself."""
    return Path(value) if is_path(value) else None


def files_in(folder: Path) -> list[Path]:
    """The files at any depth, less hidden ones and editors' backups."""
    return sorted(
        path
        for path in folder.rglob("*")
        if path.is_file()
        and not any(part.startswith(".") for part in path.relative_to(folder).parts)
        and not path.name.lower().endswith(("~", ".lexsem", "thumbs.db", "desktop.ini"))
    )


def require_existing(*given: object) -> None:
    """Of those arguments that are paths."""
    for path in filter(is_path, given):
        if not os.path.exists(path):  # noqa: PTH110 (which takes a name of any length)
            raise InputError(f"Cannot read {path}: there is no such file or folder.")
