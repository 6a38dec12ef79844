"""Saved models: a NumPy `.npz` archive of plain arrays with one JSON header, and no pickle."""

import json
import zipfile
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import numpy as np

from lexsem.errors import ModelFileError
from lexsem.formats.atomic import staged

FORMAT_VERSION = 2
_HEADER = "lexsem.json"
_CSR_PARTS = ("data", "indices", "indptr")


def write_model(path: Path, kind: str, contents: Mapping[str, Any]) -> None:
    """Save `contents`, whose values are arrays, CSR matrices or anything that JSON can hold."""
    from scipy import sparse

    header: dict[str, Any] = {"format": FORMAT_VERSION, "kind": kind, "values": {}, "sparse": {}}
    arrays: dict[str, Any] = {}
    for name, value in contents.items():
        if isinstance(value, np.ndarray):
            arrays[name] = value
        elif sparse.issparse(value):
            header["sparse"][name] = value.shape
            arrays |= {f"{name}.{part}": getattr(value, part) for part in _CSR_PARTS}
        else:
            header["values"][name] = value
    encoded = json.dumps(header, default=lambda number: number.item()).encode()
    arrays[_HEADER] = np.frombuffer(encoded, np.uint8)
    try:
        with staged(path) as draft, draft.open("wb") as file:
            np.savez(file, allow_pickle=False, **arrays)
    except OSError as error:
        raise ModelFileError(f"Cannot write {path}: {error.strerror}.") from error


def model_kind(path: Path) -> str:
    """The name of the class that saved `path`."""
    with _archive(path) as (header, _):
        return str(header["kind"])


def read_model(path: Path, kind: str) -> dict[str, Any]:
    """The contents that `write_model` saved under this `kind`."""
    from scipy import sparse

    with _archive(path) as (header, archive):
        if header["kind"] != kind:
            raise ModelFileError(f"{path} holds a {header['kind']} model, not a {kind} model.")
        contents = {name: _read_array(archive, name) for name in archive if name != _HEADER}
        for name, shape in header["sparse"].items():
            parts = tuple(contents.pop(f"{name}.{part}") for part in _CSR_PARTS)
            matrix = sparse.csr_array(parts, shape=tuple(shape))
            matrix.check_format()  # compiled code trusts these indices
            contents[name] = matrix
        return contents | header["values"]


@contextmanager
def reading(path: Path) -> Iterator[None]:
    """Report whatever goes wrong in interpreting `path` as damage to that file."""
    try:
        yield
    except (ModelFileError, MemoryError):
        raise
    except Exception as error:  # zipfile, NumPy and json have a dozen ways to say so
        raise ModelFileError(f"{path} is damaged or incomplete. Copy or save it again.") from error


@contextmanager
def _archive(path: Path) -> Iterator[tuple[dict[str, Any], Any]]:
    foreign = ModelFileError(f"{path} is not a lexsem model.")
    try:
        file = path.open("rb")
    except OSError as error:
        raise ModelFileError(f"Cannot read {path}: {error.strerror}.") from error
    with file, reading(path):
        if not (file.peek(2).startswith(b"PK") or zipfile.is_zipfile(file)):
            raise foreign
        with np.lib.npyio.NpzFile(file, allow_pickle=False) as archive:
            if _HEADER not in archive:
                raise foreign
            header = json.loads(_read_array(archive, _HEADER).tobytes())
            if header["format"] > FORMAT_VERSION:
                raise ModelFileError(
                    f"{path} was saved by a newer lexsem, in format {header['format']}; this one "
                    f"reads up to format {FORMAT_VERSION}. Upgrade lexsem to open it."
                )
            yield header, archive


def _read_array(archive: Any, name: str) -> Any:
    with archive.zip.open(f"{name}.npy") as member:
        array = np.lib.format.read_array(member, allow_pickle=False)
        if member.read(1):  # the checksum is compared only at the member's end
            raise ValueError(name)
    return array
