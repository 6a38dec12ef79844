"""Slow results, kept between runs under a key of everything that they depend on."""

import dataclasses
import hashlib
import json
import logging
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from functools import partial
from inspect import isfunction
from itertools import chain, pairwise
from typing import Any, Generic, NamedTuple, TypeVar

import numpy as np
from filelock import FileLock

from lexsem.errors import MissingDataError, ModelFileError, warn
from lexsem.formats.model_file import read_model, write_model
from lexsem.resources.folders import cache_folder, cache_root
from lexsem.resources.registry import dataset, require_installed
from lexsem.resources.source_code import code_digest

log = logging.getLogger(__name__)
T = TypeVar("T")
_KIND = "Cached"


class Codec(NamedTuple, Generic[T]):
    """How a result becomes arrays and JSON values, and comes back from them."""

    encode: Callable[[T], Mapping[str, Any]]
    decode: Callable[[dict[str, Any]], T]


def cached(
    name: str,
    codec: Codec[T],
    function: Callable[..., T],
    *arguments: object,
    data: Sequence[str] = (),
    notice: str = "",
) -> T:
    """`function(*arguments)`, computed only if no sound entry holds it yet.

    The key covers the arguments, the datasets `data`, and all the code that the function and the
    arguments can reach. If two processes want one entry, the second waits for the first.

    Args:
        name: "folder/label", within the cache.
        function: one that is defined at the top of a module, so that it hides no state.
        notice: logged if the work has to be done.
    """
    require_installed(data)
    modules: set[str] = set()
    inputs = [function, arguments, [dataset(entry).fingerprint() for entry in data]]
    key = digest(inputs, partial(_describe, modules))
    code = code_digest(modules)
    if code is None:
        return function(*arguments)
    path = cache_root() / f"{name}-{key}-{code}.lexsem"
    with suppress(ModelFileError):  # absent or damaged
        return codec.decode(read_model(path, _KIND))
    try:
        folder, lock = cache_folder(name.partition("/")[0]), cache_folder("locks") / key
        lock.touch()
    except (MissingDataError, OSError) as error:
        warn(f"This will be computed again next time. {error}")
        return function(*arguments)
    with FileLock(lock):
        with suppress(ModelFileError):
            return codec.decode(read_model(path, _KIND))
        if notice:
            log.info(notice)
        result = function(*arguments)
        for outdated in folder.glob(f"*-{key}-*"):
            outdated.unlink(missing_ok=True)
        write_model(path, _KIND, codec.encode(result))
        return result


def digest(value: object, describe: Callable[[Any], object] | None = None) -> str:
    """A short name for a JSON `value`."""
    return hashlib.sha256(json.dumps(value, default=describe).encode()).hexdigest()[:20]


def model_codec(kind: Any) -> Codec[Any]:
    """For a fitted model of the class `kind`."""
    return Codec(kind.contents, kind.from_contents)


def token_codec(rebuild: Callable[[Any], T]) -> Codec[list[list[T]]]:
    """For texts of tokens, most of which repeat. `rebuild` makes a token of its JSON form."""

    def encode(texts: Sequence[Iterable[T]]) -> dict[str, Any]:
        numbers: dict[T, int] = {}
        rows = [[numbers.setdefault(token, len(numbers)) for token in text] for text in texts]
        flat, ends = np.fromiter(chain(*rows), np.int32), np.cumsum([0, *map(len, rows)])
        return {"distinct": list(numbers), "tokens": flat, "ends": ends}

    def decode(state: dict[str, Any]) -> list[list[T]]:
        distinct = list(map(rebuild, state["distinct"]))
        tokens = [distinct[number] for number in state["tokens"].tolist()]
        return [tokens[start:end] for start, end in pairwise(state["ends"].tolist())]

    return Codec(encode, decode)


def _describe(modules: set[str], value: Any) -> object:
    """A JSON form of what JSON lacks. The modules whose code it brings are added to `modules`."""
    if isinstance(value, np.generic):
        return value.item()
    if isinstance(value, set | frozenset):
        return sorted(value)
    if isinstance(value, partial):
        return [value.func, value.args, value.keywords]
    if isfunction(value) and "<" not in value.__qualname__:
        modules.add(value.__module__)
        return [value.__module__, value.__qualname__]
    if dataclasses.is_dataclass(value):  # a model's fields are its settings
        modules.add(type(value).__module__)
        fields = {field.name: getattr(value, field.name) for field in dataclasses.fields(value)}
        learned: Any = value if vars(value).keys() - {*fields, "_preprocessing"} else None
        return [type(value).__qualname__, fields, learned and learned.fingerprint()]
    raise TypeError(f"{value!r} cannot be part of a cache's key.")
