"""A digest of all the code that a module can reach, found by following its imports."""

import ast
import hashlib
import json
import sys
import time
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import cache, lru_cache
from importlib.metadata import PackageNotFoundError, version
from pathlib import Path
from typing import NamedTuple

from lexsem.process import IMPORTED_AT
from lexsem.resources.folders import cache_root

_DISTRIBUTIONS = {"bs4": "beautifulsoup4", "sklearn": "scikit-learn"}


class _Source(NamedTuple):
    """A file's code without comments or layout, and each name that it binds → what it imports."""

    digest: str
    imports: list[tuple[str, str]]


def code_digest(modules: Iterable[str]) -> str | None:
    """It changes with the code of `modules`, of all that they import, and with libraries' versions.

    There is none if the code that runs cannot be read: if it was typed into a notebook, or if its
    file has been edited since this process imported lexsem.
    """
    waiting = set(modules)
    roots = {name.partition(".")[0] for name in waiting} | {"lexsem"}
    found: dict[str, str] = {}
    while waiting:
        name = waiting.pop()
        root = name.partition(".")[0]
        if root not in roots:
            found[root] = _version(root)
        elif (files := _files(name)) and not any(map(_is_newly_edited, files)):
            found[name] = "".join(_source(file).digest for file in files)
            imported = (target for file in files for _, target in _source(file).imports)
            waiting |= {_home(target, roots) for target in imported} - found.keys()
        else:
            return None
    return hashlib.sha256(repr(sorted(found.items())).encode()).hexdigest()[:20]


def _files(module: str) -> list[Path]:
    """Its source, the stub that lists a package's lazy imports, and any table of the same name."""
    root, *inner = module.split(".")
    origin = getattr(sys.modules.get(root), "__file__", None)
    if origin is None or root == "__main__":
        return []
    stem = Path(origin).parent.joinpath(*inner) if inner else Path(origin).with_suffix("")
    stem = stem / "__init__" if stem.is_dir() else stem
    return [file for end in (".py", ".pyi", ".toml") if (file := stem.with_suffix(end)).is_file()]


def _home(target: str, roots: set[str]) -> str:
    """The module that holds `target`, which is a module or a name within one."""
    if target.partition(".")[0] not in roots or _files(target):
        return target
    owner, _, name = target.rpartition(".")
    stubs = (file for file in _files(owner) if file.suffix == ".pyi")
    lazy = dict(entry for stub in stubs for entry in _source(stub).imports)
    return _home(lazy[name], roots) if name in lazy else owner


def _is_newly_edited(file: Path) -> bool:
    return IMPORTED_AT < file.stat().st_mtime <= time.time()


def _source(file: Path) -> _Source:
    depth = next(
        n for n, folder in enumerate(file.parents) if not (folder / "__init__.py").exists()
    )
    package = file.relative_to(file.parents[depth]).parts[:-1]
    return _remembered(file.read_bytes(), package, file.suffix)


@lru_cache(maxsize=1024)
def _remembered(text: bytes, package: tuple[str, ...], suffix: str) -> _Source:
    """Parsing all the files behind an entry would take longer than reading that entry."""
    name = hashlib.sha256(repr([sys.version, package, suffix]).encode() + text).hexdigest()[:20]
    path = cache_root() / "code" / name
    with suppress(OSError, ValueError, TypeError):
        return _Source(*json.loads(path.read_bytes()))
    source = _parse(text, package, suffix)
    with suppress(OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(json.dumps(source))
    return source


def _parse(text: bytes, package: tuple[str, ...], suffix: str) -> _Source:
    if suffix == ".toml":
        return _Source(hashlib.sha256(text).hexdigest(), [])
    tree, imports = ast.parse(text), list[tuple[str, str]]()
    for node in ast.walk(tree):
        if isinstance(node, ast.Module | ast.ClassDef | ast.FunctionDef):
            node.body = node.body[ast.get_docstring(node, clean=False) is not None :]
        elif isinstance(node, ast.Import | ast.ImportFrom):
            imports += _imported(node, package)
    return _Source(hashlib.sha256(ast.dump(tree).encode()).hexdigest(), imports)


def _imported(
    node: ast.Import | ast.ImportFrom, package: tuple[str, ...]
) -> Iterator[tuple[str, str]]:
    if isinstance(node, ast.Import):
        for alias in node.names:  # `import a.b` binds all of a
            yield from ((name, name) for name in (alias.name, alias.name.partition(".")[0]))
        return
    above = package[: len(package) + 1 - node.level] if node.level else ()
    for alias in node.names:
        yield alias.name, ".".join(filter(None, [*above, node.module, alias.name]))


@cache
def _version(library: str) -> str:
    if library not in sys.stdlib_module_names:
        with suppress(PackageNotFoundError):
            return version(_DISTRIBUTIONS.get(library, library))
    return ""
