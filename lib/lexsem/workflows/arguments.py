"""Arguments that may be a file or the data itself."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from lexsem.formats.objects import as_vectors, as_word_pairs, is_doc
from lexsem.formats.paths import is_path
from lexsem.formats.vectors import read_vectors, require_room
from lexsem.formats.word_lists import complete_pairs, read_word_pairs
from lexsem.limits import MAX_VALUES
from lexsem.nlp.spelling import Respeller, lower_case, normalise

if TYPE_CHECKING:
    from gensim.models import KeyedVectors


def label(given: object, otherwise: str) -> str:
    """What a message calls `given`."""
    return str(given) if is_path(given) else otherwise


def vectors_from(
    given: object, name: str, max_words: int, encoding: str | None, max_values: int = MAX_VALUES
) -> "KeyedVectors":
    if is_path(given):
        return read_vectors(Path(given), max_words, encoding, max_values)
    vectors = as_vectors(given, name, "a path or gensim KeyedVectors")
    require_room(min(len(vectors), max_words), vectors.vector_size, name, max_values)
    return vectors


def pairs_from(
    given: object, name: str, encoding: str | None, languages: Sequence[str] = ()
) -> list[tuple[str, str]]:
    if is_path(given):
        return read_word_pairs(Path(given), encoding, languages)
    return as_word_pairs(given, name, languages)


def dictionary_from(
    given: object, encoding: str | None, languages: Sequence[str] = ()
) -> list[tuple[str, str]]:
    pairs = pairs_from(given, "dictionary", encoding, languages)
    return complete_pairs(pairs, label(given, "the dictionary"))


def declared_language(given: Any) -> str | None:
    """That of a spaCy `Doc`, or of the first in a list."""
    first = given[0] if isinstance(given, list | tuple) and given else given
    return first.vocab.lang if is_doc(first) and first.vocab.lang not in ("", "xx") else None


def target_words(words: Iterable[str], language: str) -> list[str]:
    """The distinct `words`, normalised and in lower case."""
    spelled = (" ".join(lower_case(normalise(word).text, language).split()) for word in words)
    return list(dict.fromkeys(word for word in spelled if word.strip(" -_")))


def respelled(
    pairs: Sequence[tuple[str, str]],
    source: Iterable[str],
    target: Iterable[str],
    languages: Sequence[str] = ("", ""),
) -> list[tuple[str, str]]:
    """The `pairs` in the spellings that the two vocabularies have."""
    first, second = Respeller(source, languages[0]), Respeller(target, languages[1])
    return [(first(a), second(b)) for a, b in pairs]
