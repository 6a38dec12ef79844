"""Paths as callers give them."""

from collections.abc import Sequence
from pathlib import Path

PathLike = str | Path


def optional_path(path: PathLike | None) -> Path | None:
    return None if path is None else Path(path)


def as_paths(paths: PathLike | Sequence[PathLike]) -> list[Path]:
    return [Path(paths)] if isinstance(paths, PathLike) else list(map(Path, paths))
