"""The 300-dimensional word vectors inside the packaged spaCy pipelines."""

from collections.abc import Container, Iterator
from itertools import islice
from typing import TYPE_CHECKING, Any

import numpy as np

from lexsem.errors import require_optional_counts
from lexsem.formats.vectors import keyed_vectors
from lexsem.nlp.pipelines import import_spacy, uses_subwords, vector_table
from lexsem.resources.cache import Codec, cached
from lexsem.resources.registry import PIPELINE_NAME, dataset, pipeline
from lexsem.text import fold

if TYPE_CHECKING:
    from gensim.models import KeyedVectors


def load_vectors(
    language: str, limit: int | None = None, *, only: Container[str] | None = None
) -> "KeyedVectors":
    """Vectors of lower-case words, most frequent first: at most `limit`, and `only` those asked.

    `language` is a code, or the name of any installed pipeline.
    """
    require_optional_counts(1, limit=limit)
    source = dataset(language) if PIPELINE_NAME.fullmatch(language) else pipeline(language)
    if uses_subwords(source.folder()):
        from spacy.vocab import Vocab

        vectors = Vocab().from_disk(source.folder() / "vocab", exclude=["lookups"]).vectors
        words = list(islice(_common_words(source.name.partition("_")[0], only), limit))
        return keyed_vectors(words, np.asarray(vectors.get_batch(words)))
    listed = cached(
        "vectors/words", Codec(dict, dict), _listed_words, source.name, data=[source.name]
    )
    words = listed["words"]
    kept = list(islice((n for n, word in enumerate(words) if only is None or word in only), limit))
    return keyed_vectors(
        [words[n] for n in kept], vector_table(source.folder())[listed["rows"][kept]]
    )


def _listed_words(name: str) -> dict[str, Any]:
    """A pipeline's words in order of frequency, and their rows."""
    import_spacy()
    from spacy.vocab import Vocab

    vocab = Vocab().from_disk(dataset(name).folder() / "vocab", exclude=["lookups", "vectors"])
    vocab.vectors.from_disk(dataset(name).folder() / "vocab", exclude=["strings", "vectors"])
    # Rare words borrow the row of a similar word. A row's first key is its owner.
    owners: dict[int, str] = {}
    for key, row in vocab.vectors.key2row.items():
        if row not in owners:
            owners[row] = vocab.strings[key]
    rows: dict[str, int] = {}
    for row, word in sorted(owners.items()):
        if any(map(str.isalpha, word)) and word != "</s>":
            rows.setdefault(fold(word), row)
    if name.startswith("en_"):
        rows |= {word: row for row, word in owners.items() if word in rows}  # "apple", not "Apple"
        rows = _by_english_frequency(rows)
    return {"words": list(rows), "rows": np.fromiter(rows.values(), int)}


def _common_words(language: str, only: Container[str] | None) -> Iterator[str]:
    import wordfreq

    words = (word for word in wordfreq.iter_wordlist(language) if any(map(str.isalpha, word)))
    return (word for word in words if only is None or word in only)


def _by_english_frequency(rows: dict[str, int]) -> dict[str, int]:
    """The other pipelines' rows are in frequency order already; the English ones are not."""
    import wordfreq

    return {word: rows[word] for word in wordfreq.iter_wordlist("en") if word in rows} | rows
