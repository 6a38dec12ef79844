"""Word vectors: word2vec text or binary, GloVe, and fastText's .vec or .bin, compressed or not."""

import io
import re
import struct
import tempfile
from collections.abc import Iterator, Sequence
from itertools import chain, islice
from pathlib import Path
from typing import IO, TYPE_CHECKING, Any, NamedTuple, TextIO

import numpy as np
from bs4.dammit import EncodingDetector

from lexsem.errors import InputError, argument, require_counts, some, warn
from lexsem.formats.compressed import decompressed
from lexsem.formats.paths import PathLike, as_path
from lexsem.formats.text_files import (
    require_encoding,
    text_stream,
    undecodable,
)
from lexsem.limits import MAX_DIMENSIONS, MAX_FASTTEXT_BYTES, MAX_VALUES, MAX_WORDS, require_within
from lexsem.progress import track

if TYPE_CHECKING:
    from gensim.models import KeyedVectors

_FASTTEXT_MAGIC = (793712314).to_bytes(4, "little")
_PICKLE = re.compile(rb"\x80[\x02-\x05]")
_ARCHIVE = re.compile(rb"PK\x03\x04|.{257}ustar", re.DOTALL)
_BINARY = re.compile(rb"(\d+) (\d+) ?\r?\n[^ \t]+ (?=[^\0]{0,2000}[\0-\x08\x0e-\x1f])")
_HEADER = re.compile(r"(\d{1,18}) (\d{1,18})")
_FIRST_VALUE = re.compile(r" (?=[-+]?(\.?\d|(?i:nan|inf)\b))")
_LONGEST_ROW = 40 * MAX_DIMENSIONS
_BLOCK = 4096


class _Quota(NamedTuple):
    words: int
    values: int


def read_vectors(
    path: PathLike,
    max_words: int = 200_000,
    encoding: str | None = None,
    max_values: int = MAX_VALUES,
) -> "KeyedVectors":
    """The first `max_words` rows. Repeats and NaN or all-zero rows are named and left out.

    A file whose kept words × dimensions would pass `max_values` is refused.
    """
    require_counts(1, max_words=max_words)
    require_within(
        MAX_WORDS, max_words, "words", argument("max_words"), "Keep the most frequent ones."
    )
    require_encoding(encoding)
    path = as_path(path)
    with decompressed(path) as file:
        words, vectors = _read_any(file, path, _Quota(max_words, max_values), encoding)
    return _without_faults(words, vectors, path)


def write_vectors(words: Sequence[str], vectors: np.ndarray, file: TextIO) -> None:
    """word2vec's text format. It cannot hold a space within a word, so that becomes `_`."""
    file.write(f"{len(words)} {vectors.shape[1]}\n")
    values = " %.6g" * vectors.shape[1] + "\n"
    for word, vector in zip(track(words, "Writing vectors"), vectors, strict=True):
        file.write(re.sub("[ \t\r\n]", "_", word) + values % tuple(vector.tolist()))


def _read_any(
    file: "io.BufferedReader[Any]", path: Path, quota: _Quota, encoding: str | None
) -> tuple[list[str], np.ndarray]:
    head = file.peek(4096)[:4096]
    if _PICKLE.match(head):
        raise InputError(
            f"{path} is a pickle, such as gensim's .kv, and opening one can run any code. If you "
            "trust it, export it in Python: KeyedVectors.load(PATH).save_word2vec_format('out.vec')"
        )
    if _ARCHIVE.match(head):
        raise InputError(f"{path} is an archive. Unpack it first.")
    if head.startswith(_FASTTEXT_MAGIC):
        return _read_fasttext(file, path, quota, encoding)
    marked = EncodingDetector.strip_byte_order_mark(head)[1]
    wide = encoding if encoding and " ".encode(encoding) != b" " else None
    if known := marked or wide:
        try:
            return _read_text(file, known, path, quota)
        except UnicodeError as error:
            raise undecodable(str(path), encoding or known) from error
    # Latin-1 passes bytes through unchanged, so the words can be decoded together afterwards.
    if _BINARY.match(head):
        words, vectors = _read_binary(file, path, quota)
    else:
        words, vectors = _read_text(file, "latin-1", path, quota)
    return _decode_words(words, vectors, path, encoding)


def _decode_words(
    words: list[str], vectors: np.ndarray, path: Path, encoding: str | None
) -> tuple[list[str], np.ndarray]:
    """word2vec cuts a long word within a character. Such rows are named and left out."""
    data = [word.encode("latin-1") for word in words]
    cut = (
        []
        if encoding
        else [row for row, word in enumerate(data) if not word.isascii() and _is_cut(word)]
    )
    sound = sum(not word.isascii() for word in data) - len(cut)
    if 0 < len(cut) < sound:  # the others must then be UTF-8, or the file is refused
        rows = some([f"row {row + 1}" for row in cut])
        warn(f"Left out of {path}, since the word is cut short: {rows}")
        data = np.delete(np.array(data, object), cut).tolist()
        vectors = np.delete(vectors, cut, axis=0)
    with text_stream(
        io.BytesIO(b"\n".join([*data, b""])), f"The list of words in {path}", encoding
    ) as text:
        return text.read().split("\n")[:-1], vectors


def _is_cut(word: bytes) -> bool:
    try:
        word.decode()
    except UnicodeDecodeError as error:
        return error.end == len(word)
    return False


def _read_text(
    file: IO[bytes], encoding: str, path: Path, quota: _Quota
) -> tuple[list[str], np.ndarray]:
    with io.TextIOWrapper(file, encoding) as text:
        return _read_rows(_numbered_rows(text, path), path, quota)


def _read_rows(
    rows: Iterator[tuple[int, str]], path: Path, quota: _Quota
) -> tuple[list[str], np.ndarray]:
    first = next(rows, None)
    if first is None:
        raise InputError(f"{path} holds no vectors.")
    if header := _HEADER.fullmatch(first[1]):
        promised, size = int(header[1]), int(header[2])
    else:
        promised, size = None, _split(first[1])[1].count(" ") + 1
        rows = chain([first], rows)
    _require_size(size, path, first[0])
    require_room(min(promised or 0, quota.words), size, path, quota.values)

    words: list[str] = []
    blocks = [np.empty((0, size), np.float32)]
    wanted = iter(
        track(
            islice(rows, quota.words),
            f"Reading {path.name}",
            promised and min(promised, quota.words),
        )
    )
    while block := list(islice(wanted, _BLOCK)):
        values = []
        for number, row in block:
            word, numbers = _split(row)
            found = numbers.count(" ") + bool(numbers)
            if found != size:
                raise InputError(
                    f"{path}, line {number}: {word[:40]!r} has {found} values, but line "
                    f"{first[0]} {'promises' if header else 'has'} {size}."
                )
            words.append(word)
            values.append(numbers)
        require_room(len(words), size, path, quota.values)
        blocks.append(_parse(values, [number for number, _ in block], path))
    if promised is not None and (len(words) < quota.words or promised <= quota.words):
        _require_promise(promised, len(words) + sum(1 for _ in rows), path, first[0])
    return words, np.concatenate(blocks)


def _numbered_rows(file: IO[str], path: Path) -> Iterator[tuple[int, str]]:
    """The rows with single spaces between fields. Other Unicode spaces belong to words."""
    for number, line in enumerate(iter(lambda: file.readline(_LONGEST_ROW + 1), ""), start=1):
        if len(line) > _LONGEST_ROW or "\0" in line:
            raise InputError(
                f"{path}, line {number}: this is no row of a vector file. If the file is UTF-16 "
                f"with no byte-order mark, pass {argument('encoding', 'utf-16-le')}."
            )
        row = line.replace("\t", " ").lstrip("\ufeff").strip(" \n")
        if row:
            yield number, re.sub(" +", " ", row) if "  " in row else row


def _split(row: str) -> tuple[str, str]:
    """A word runs up to the first number, so "new york" can be one."""
    gap = _FIRST_VALUE.search(row)
    return (row[: gap.start()], row[gap.end() :]) if gap else (row, "")


def _parse(values: list[str], numbers: list[int], path: Path) -> np.ndarray:
    try:
        return np.loadtxt(values, np.float32, comments=None, delimiter=" ", ndmin=2)
    except ValueError as error:
        if len(values) > 1:
            return np.vstack([_parse([v], [n], path) for v, n in zip(values, numbers, strict=True)])
        raise InputError(
            f"{path}, line {numbers[0]}: expected a word and then only numbers, with decimal "
            f"points. {str(error).partition(' to float')[0].capitalize()}."
        ) from error


def _read_binary(file: IO[bytes], path: Path, quota: _Quota) -> tuple[list[str], np.ndarray]:
    promised, size = map(int, file.readline().split())
    _require_size(size, path, 1)
    require_room(min(promised, quota.words), size, path, quota.values)
    words: list[str] = []
    values = bytearray()
    for _ in track(range(min(promised, quota.words)), f"Reading {path.name}"):
        word = b"".join(islice(_until_space(file), _LONGEST_ROW))
        vector = file.read(4 * size)
        if len(vector) < 4 * size:
            _require_promise(promised, len(words), path, 1)
        words.append(re.sub("[\r\n]", "", word.decode("latin-1")))
        values += vector
    if promised <= quota.words and file.read(64).strip():
        raise InputError(f"{path}, line 1: the header promises {promised:,} rows, but more follow.")
    return words, np.frombuffer(values, "<f4").reshape(-1, size)


def _until_space(file: IO[bytes]) -> Iterator[bytes]:
    while (byte := file.read(1)) not in (b" ", b""):
        yield byte


def _read_fasttext(
    file: IO[bytes], path: Path, quota: _Quota, encoding: str | None
) -> tuple[list[str], np.ndarray]:
    from gensim.models.fasttext import load_facebook_vectors

    remedy = "Use the .vec file that fastText writes beside it."
    require_within(MAX_FASTTEXT_BYTES, path.stat().st_size, "bytes", path, remedy)
    # gensim takes only a path, and reads a compressed model's numbers without unpacking them.
    with tempfile.NamedTemporaryFile() as plain:
        while block := file.read(2**24):
            plain.write(block)
            require_within(MAX_FASTTEXT_BYTES, plain.tell(), "bytes or more", path, remedy)
        plain.flush()
        try:
            model = load_facebook_vectors(plain.name, encoding or "utf-8")
        except (AssertionError, NotImplementedError, ValueError, struct.error) as error:
            raise InputError(
                f"Cannot read the fastText model {path} ({error}). {remedy}"
            ) from error
    require_room(min(len(model), quota.words), model.vector_size, path, quota.values)
    return model.index_to_key[: quota.words], model.vectors[: quota.words].copy()


def _require_size(size: int, path: Path, line: int) -> None:
    if size < 2:
        raise InputError(
            f"{path}, line {line}: expected the numbers of words and dimensions, or a word and "
            "its values, with spaces or tabs between them."
        )
    require_within(MAX_DIMENSIONS, size, "dimensions", path, "Reduce them first, with PCA.")


def require_room(n_words: int, size: int, name: object, max_values: int) -> None:
    remedy = f"At {size} dimensions that is {max_values // size:,} words: keep no more."
    require_within(max_values, n_words * size, "values or more", name, remedy)


def _require_promise(promised: int, found: int, path: Path, line: int) -> None:
    if promised != found:
        raise InputError(
            f"{path}, line {line}: the header promises {promised:,} rows, but there are {found:,}."
        )


def _without_faults(words: list[str], vectors: np.ndarray, path: Path) -> "KeyedVectors":
    from gensim.models import KeyedVectors

    usable = np.isfinite(vectors).all(axis=1) & vectors.any(axis=1)
    if not usable.all():
        broken = [words[row] for row in np.flatnonzero(~usable)]
        warn(f"Left out of {path} as NaN, infinite or all zero: {some(broken)}")
    rows: dict[str, int] = {}
    repeats = [
        words[r] for r in np.flatnonzero(usable).tolist() if rows.setdefault(words[r], r) != r
    ]
    if repeats:
        warn(f"Repeated rows in {path}: {len(repeats):,}. Kept the first of {some(repeats)}")
    if not rows:
        raise InputError(f"{path} holds no vectors.")
    keyed = KeyedVectors(vectors.shape[1])
    keyed.index_to_key = list(rows)
    keyed.key_to_index = {word: number for number, word in enumerate(rows)}
    keyed.vectors = vectors if len(rows) == len(words) else vectors[list(rows.values())]
    return keyed


def keyed_vectors(words: list[str], table: np.ndarray) -> "KeyedVectors":
    """The `words`, with the rows of `table` (V, d) as their vectors."""
    from gensim.models import KeyedVectors

    vectors = KeyedVectors(table.shape[1])
    vectors.index_to_key, vectors.vectors = list(words), np.asarray(table, np.float32)
    vectors.key_to_index = {word: row for row, word in enumerate(words)}  # add_vectors copies twice
    return vectors
