"""Tagging users' texts of any length, a passage at a time, keeping only what the job needs."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import chain
from typing import NamedTuple, TypeVar

from lexsem.nlp.spelling import normalise
from lexsem.nlp.taggers import Tagger
from lexsem.parallel import parallel_map
from lexsem.text import Token

R = TypeVar("R")
MAX_TAGGERS = 4  # processes started unasked: each holds its own pipeline, of up to 1 GB
_PASSAGE = 3000  # characters
_SHARD = 200_000
_SHARDS_A_PROCESS = {True: 10, False: 100}  # by whether the tagger is a pipeline
_PARAGRAPH = re.compile(r"\S(?:[^\n]|\n(?![^\S\n]*\n))*+")
_CUTS = [re.compile(cut, re.DOTALL) for cut in (r".*(?:[.!?]\s|[。！？])", r".*\s", r".*")]


class Passage(NamedTuple):
    """A stretch of text number `document`, which starts at its character `start`."""

    document: int
    start: int
    text: str

    def spans(self, tokens: Sequence[Token], language: str = "") -> list[tuple[int, int]]:
        """Where each token of the normalised passage starts and ends in the original text."""
        normalised = normalise(self.text, language)
        spans = token_spans(normalised.text, tokens)
        if normalised.edits:
            spans = [normalised.source_span(*span) for span in spans]
        return [(self.start + start, self.start + end) for start, end in spans]


def token_spans(text: str, tokens: Iterable[Token]) -> list[tuple[int, int]]:
    spans, end = [], 0
    for token in tokens:
        start = text.index(token.text, end)
        end = start + len(token.text)
        spans.append((start, end))
    return spans


def map_passages(
    extract: Callable[[Passage, list[Token]], list[R]],
    texts: Sequence[str],
    tagger: Tagger,
    *,
    verbatim: bool = False,
) -> list[list[R]]:
    """For each text, all that `extract` finds in its normalised and tagged passages, in order.

    `verbatim` leaves the spelling alone, as for a benchmark that is read as it was published.
    """
    passages = list(chain.from_iterable(map(passages_of, range(len(texts)), texts)))
    by_text: list[list[R]] = [[] for _ in texts]
    for passage, found in zip(
        passages, tag_passages(extract, passages, tagger, verbatim), strict=True
    ):
        by_text[passage.document] += found
    return by_text


def tag_passages(
    extract: Callable[[Passage, list[Token]], list[R]],
    passages: Iterable[Passage],
    tagger: Tagger,
    verbatim: bool = False,
) -> Iterator[list[R]]:
    """What `extract` finds in each passage."""
    shards: list[list[Passage]] = []
    room = 0
    for passage in passages:
        if room <= 0:
            shards.append([])
            room = _SHARD
        shards[-1].append(passage)
        room -= len(passage.text)
    tag = partial(_tag_shard, extract, tagger, verbatim)
    # A new process must load the tagger, which costs as much as tagging a shard or several.
    worth_starting = min(MAX_TAGGERS, 1 + len(shards) // _SHARDS_A_PROCESS[tagger.is_pipeline])
    description = f"Tagging ({tagger.language})"
    return chain(*parallel_map(tag, shards, description, processes=worth_starting))


def passages_of(document: int, text: str) -> Iterator[Passage]:
    """The paragraphs. A long one is cut after a sentence, or failing that after a word."""
    for paragraph in _PARAGRAPH.finditer(text):
        start, end = paragraph.span()
        while end - start > _PASSAGE:
            cuts = (cut.match(text, start + _PASSAGE // 2, start + _PASSAGE) for cut in _CUTS)
            stop = next(filter(None, cuts)).end()
            yield Passage(document, start, text[start:stop])
            start = stop
        yield Passage(document, start, text[start:end])


def _tag_shard(
    extract: Callable[[Passage, list[Token]], list[R]],
    tagger: Tagger,
    verbatim: bool,
    shard: Sequence[Passage],
) -> list[list[R]]:
    return list(map(extract, shard, tagger.annotate([p.text for p in shard], verbatim=verbatim)))
