"""Texts as annotated data: every token, or the uses of one word. `lexsem.nlp` does the tagging."""

from collections.abc import Callable, Sequence
from itertools import chain
from typing import Any

from lexsem.errors import warn_unknown
from lexsem.nlp.passages import MAX_TAGGERS
from lexsem.nlp.taggers import Tagger
from lexsem.parallel import parallel_map
from lexsem.resources.cache import cached, token_codec
from lexsem.resources.registry import pipeline
from lexsem.text import Occurrence, Token, fold

_SHARD_SIZE = 1024


def annotate(texts: Sequence[str], language: str, *, parse: bool = False) -> list[list[Token]]:
    """Tokenise, tag and lemmatise each text; with `parse`, add dependencies."""
    return Tagger.choose(language).annotate(texts, parse=parse)


def annotate_corpus(
    sentences: Sequence[Any], language: str, annotator: Callable[[Any], list[list[Token]]]
) -> list[list[Token]]:
    """Run `annotator` on shards of a public corpus, in parallel, and cache the result."""
    name, data = f"annotations/{language}", [pipeline(language).name]
    return cached(name, token_codec(Token._make), _in_shards, annotator, sentences, data=data)


def _in_shards(
    annotator: Callable[[Any], list[list[Token]]], sentences: Sequence[Any]
) -> list[list[Token]]:
    shards = [sentences[i : i + _SHARD_SIZE] for i in range(0, len(sentences), _SHARD_SIZE)]
    return list(chain(*parallel_map(annotator, shards, "Tagging", processes=MAX_TAGGERS)))


def find_occurrences(
    texts: Sequence[str], word: str, language: str, *, parse: bool = False
) -> list[Occurrence | None]:
    """The first use of `word`, in any inflection, in each text; None where there is none."""
    wanted = fold(word)
    found: list[Occurrence | None] = []
    for tokens in annotate(texts, language, parse=parse):
        position = next((i for i, token in enumerate(tokens) if wanted in token.forms), None)
        found.append(None if position is None else Occurrence(tokens, position))
    lacking = [text for text, hit in zip(texts, found, strict=True) if hit is None]
    warn_unknown(lacking, f"No {word!r} in")
    return found
