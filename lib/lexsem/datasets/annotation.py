"""Texts as annotated data: every token, or the uses of one word. `lexsem.nlp` does the tagging."""

from collections.abc import Callable, Sequence
from itertools import chain
from typing import Any

from lexsem.errors import warn_unknown
from lexsem.nlp.passages import MAX_TAGGERS, Passage
from lexsem.nlp.taggers import Tagger
from lexsem.nlp.targets import TargetFinder
from lexsem.parallel import parallel_map
from lexsem.resources.cache import cached, token_codec
from lexsem.resources.registry import pipeline
from lexsem.text import Occurrence, Token

_SHARD_SIZE = 1024


def annotate(texts: Sequence[str], language: str, *, parse: bool = False) -> list[list[Token]]:
    """Tokenise, tag and lemmatise each text; with `parse`, add dependencies."""
    return Tagger.choose(language).annotate(texts, parse=parse)


def annotate_verbatim(
    texts: Sequence[str], language: str, *, parse: bool = False
) -> list[list[Token]]:
    """`annotate` for a benchmark, whose spelling stays as it was published."""
    return Tagger.choose(language).annotate(texts, parse=parse, verbatim=True)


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
    """The first use of a word or phrase, in any inflection, in each text; or None."""
    tagger, found = Tagger.choose(language), list[Occurrence | None]()
    finder = TargetFinder([word], tagger)
    for text, tokens in zip(texts, tagger.annotate(texts, parse=parse), strict=True):
        spans = Passage(0, 0, text).spans(tokens, tagger.language)
        match = next(finder.matches(tokens, spans), None)
        found.append(match and match.occurrence(tokens))
    lacking = [text for text, hit in zip(texts, found, strict=True) if hit is None]
    warn_unknown(lacking, f"No {word!r} in")
    return found
