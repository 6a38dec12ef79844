"""Data that a caller holds in memory: texts, words, pairs and vectors."""

import io
import os
import re
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeAlias

import numpy as np
import pandas as pd

from lexsem.errors import InputError, some, wrong_type
from lexsem.formats.paths import PathLike, is_path
from lexsem.formats.tables import named_columns

if TYPE_CHECKING:
    from gensim.models import KeyedVectors
    from spacy.tokens import Doc

WordPairs: TypeAlias = "Iterable[Sequence[str]] | Mapping[str, Any] | pd.DataFrame"
Texts: TypeAlias = "PathLike | Iterable[PathLike] | Iterable[Doc] | pd.Series | pd.DataFrame | Doc"
_FILE_NAME = re.compile(r"\S+\.[A-Za-z]{2,6}")
_TEXTS = "a path or a list of paths; or a list, a Series or a DataFrame of texts, or a spaCy Doc"


def is_doc(value: object) -> bool:
    """Whether `value` is a spaCy `Doc` or `Span`. Asking spaCy itself would load it."""
    return hasattr(value, "vocab") and hasattr(value, "text") and hasattr(value, "__len__")


def paths_or_texts(given: Any, name: str) -> list[Path] | pd.Series:
    """The files that `given` names, or else the texts that it holds, under their labels.

    A string is a path. A list of strings is one of paths only if every one of them exists.
    """
    if isinstance(given, str) and not os.path.lexists(given) and " " in given and "/" not in given:
        raise InputError(
            f"Cannot read {given[:60]!r}: there is no such file. A string is always taken for a "
            "path; in Python, put a text in a list."
        )
    if is_path(given):
        return [Path(given)]
    if is_doc(given) or isinstance(given, io.TextIOBase):
        return pd.Series([given.text if is_doc(given) else given.read()], dtype=object)
    if isinstance(given, Mapping | pd.DataFrame | bytes) or not isinstance(given, Iterable):
        raise wrong_type(name, given, _TEXTS)
    if not isinstance(given, pd.Series):
        given = list(given)
        if not given:
            raise InputError(f"{name} is empty.")
        if all(map(_names_a_file, given)):
            return list(map(Path, given))
        if files := [item for item in given if _looks_like_a_file(item)]:
            raise InputError(
                f"{name} has {some(files)}, but not every entry is a file that exists. For files, "
                "give Path objects; for texts that look like their names, give a Series."
            )
        given = pd.Series(list(map(_plain, given)), dtype=object)
    texts = given.astype(object).map(_plain)
    for text in texts:
        if not isinstance(text, str):
            raise wrong_type(f"Each text of {name}", text, "a string or a spaCy Doc")
    return texts


def as_words(given: Any, name: str) -> list[str]:
    """From one word, or any collection of them. A missing one is the empty string."""
    if isinstance(given, str):
        return [given]
    if is_doc(given):
        return [token.text for token in given]
    if isinstance(given, pd.DataFrame | bytes) or not isinstance(given, Iterable):
        raise wrong_type(name, given, "a word, or a list or a Series of words")
    words = list(map(_plain, given))
    for word in words:
        if not isinstance(word, str):
            raise wrong_type(f"Each of {name}", word, "a string")
    return list(map(str, words))


def as_pairs(
    given: Any, name: str, cell: type = str, languages: Sequence[str] = ()
) -> list[tuple[Any, Any]]:
    """From a list of pairs, or a frame's two columns. `cell` is the type of a pair's halves."""
    if isinstance(given, pd.DataFrame):
        given = given.iloc[:, list(_two_columns(given, name, languages))].to_numpy(object)
    if isinstance(given, str | bytes | Mapping) or not isinstance(given, Iterable):
        raise wrong_type(name, given, "a list of pairs or a DataFrame of two columns")
    pairs = []
    for entry in given:
        sized = isinstance(entry, Sequence | np.ndarray) and not isinstance(entry, str)
        pair = tuple(map(_plain, entry)) if sized else ()
        if len(pair) != 2 or not all(isinstance(half, cell) for half in pair):
            raise wrong_type(f"Each entry of {name}", entry, 'a pair, like ("cup", "mug")')
        pairs.append(pair)
    return pairs


def as_word_pairs(given: Any, name: str, languages: Sequence[str] = ()) -> list[tuple[str, str]]:
    """Like `as_pairs`. A dict or a Series may also lead from each word to one or several others."""
    if isinstance(given, Mapping) or (
        isinstance(given, pd.Series) and pd.api.types.is_string_dtype(given.index)
    ):
        given = [
            (word, other)
            for word, others in given.items()
            for other in as_words(sorted(others) if isinstance(others, set) else others, name)
        ]
    return as_pairs(given, name, str, languages)


def as_vectors(given: Any, name: str, taken: str = "gensim KeyedVectors") -> "KeyedVectors":
    """From `KeyedVectors`, or a trained gensim model that has some."""
    vectors = getattr(given, "wv", given)
    if not hasattr(vectors, "index_to_key"):
        raise wrong_type(name, given, taken)
    return vectors


def _plain(item: Any) -> Any:
    if item is None or item is pd.NA or (isinstance(item, float) and np.isnan(item)):
        return ""
    return item.text if is_doc(item) else item


def _names_a_file(item: object) -> bool:
    return isinstance(item, os.PathLike) or (isinstance(item, str) and os.path.lexists(item))


def _looks_like_a_file(item: object) -> bool:
    return isinstance(item, os.PathLike) or (
        isinstance(item, str) and bool(_FILE_NAME.fullmatch(item))
    )


def _two_columns(table: pd.DataFrame, name: str, languages: Sequence[str]) -> Sequence[int]:
    if named := named_columns(list(map(str, table.columns)), languages):
        return named
    words = [at for at, kind in enumerate(table.dtypes) if not pd.api.types.is_numeric_dtype(kind)]
    if len(words) != 2:
        raise InputError(
            f"Cannot tell which two columns of {name} are meant, among {some(list(table))}. "
            "Select them, or name them source and target."
        )
    return words
