"""The uses of some words in a corpus, each with its place and the words beside it."""

import re
from array import array
from collections.abc import Iterable, Sequence
from functools import lru_cache, partial
from itertools import accumulate
from typing import Any, NamedTuple

import pandas as pd

from lexsem.errors import InputError, argument, some, warn_unknown
from lexsem.formats.corpus import TextCorpus
from lexsem.formats.records import Record, lines_at
from lexsem.limits import MAX_CONTEXT_CHARACTERS, MAX_ROWS, MAX_USES, require_within
from lexsem.nlp.passages import Passage, tag_passages
from lexsem.nlp.screening import Screen
from lexsem.nlp.sentences import SENTENCE_ENDS
from lexsem.nlp.taggers import Tagger
from lexsem.nlp.targets import TargetFinder
from lexsem.text import Occurrence, Token

_REACH, _SHOWN = 30, 10  # tokens on each side: the widest layer's, and those of a concordance
_MARGIN = 8  # words beyond the reach, for the tagger to go by and for a phrase's length
_BATCH = 5_000_000  # characters
_YEAR = re.compile(r"\b(1\d{3}|20\d\d)\b")


class ConcordanceLine(NamedTuple):
    """A row of the concordance. A context that lacks the word has no `occurrence`.

    Attributes:
        sentences: for each token of the occurrence, a number that only its sentence has.
    """

    line: int
    word: str
    metadata: dict[str, Any]
    start: int | None = None
    end: int | None = None
    left: str | None = None
    form: str | None = None
    right: str | None = None
    occurrence: Occurrence | None = None
    sentences: Sequence[int] = ()


def find_uses(
    corpus: TextCorpus, words: Sequence[str], tagger: Tagger, finder: TargetFinder, raw: bool
) -> list[ConcordanceLine]:
    """Every use if the corpus is `raw` text. Otherwise each record's first use of each word."""
    stretches = _screen(corpus, finder, len(words), raw)
    uses, n_before, find = list[ConcordanceLine](), 0, partial(_find, finder, tagger.language)
    lacking: dict[str, list[str]] = {word: [] for word in words}
    for records in corpus.batches(_BATCH):
        numbers, n_before = range(n_before, n_before + len(records)), n_before + len(records)
        found = tag_passages(find, (p for n in numbers for p in stretches.get(n, ())), tagger)
        for number, record in zip(numbers, records, strict=True):
            own = [use for _ in stretches.pop(number, ()) for use in next(found)]
            placed = _placed(record, number, own, raw)
            if raw:
                uses += placed
                continue
            first = {use.word: use for use in reversed(placed)}
            uses += [
                first.get(word) or ConcordanceLine(record.line, word, record.metadata)
                for word in words
            ]
            for word in words if record.text.strip() else ():
                if word not in first:
                    lacking[word].append(
                        f"{record.metadata.get('file', '')} line {record.line}".strip()
                    )
        if raw:
            require_within(MAX_USES, len(uses), "uses or more", corpus.name, "Use a part of it.")
    for word, places in lacking.items():
        warn_unknown(places, f"No {word!r} in")
    return uses


def private_words(uses: Iterable[ConcordanceLine]) -> set[str]:
    """The lemmas that only one sentence or context holds, though several uses may see it."""
    first: dict[str, int] = {}
    repeated = set()
    for use in uses:
        tokens = use.occurrence.tokens if use.occurrence else ()
        for token, sentence in zip(tokens, use.sentences, strict=True):
            if first.setdefault(token.lemma, sentence) != sentence:
                repeated.add(token.lemma)
    return first.keys() - repeated


def require_group_column(corpus: TextCorpus, by: str) -> str:
    """The column that `by` means. A year may be taken from a date."""
    folded = {name.lower(): name for name in corpus.columns}
    dates = [name for name in corpus.columns if "date" in name.lower()]
    column = folded.get(by.lower()) or (dates[0] if by.lower() == "year" and dates else None)
    if column is None:
        has = f"only {some(corpus.columns, 20)}" if corpus.columns else "nor any other metadata"
        raise InputError(f"{argument('by')}: {corpus.name} has no column {by!r}, {has}.")
    return column


def groups_of(uses: Sequence[ConcordanceLine], column: str, by: str) -> pd.Series:
    values = ("" if pd.isna(v := use.metadata.get(column)) else str(v) for use in uses)
    if column.lower() != by.lower():
        values = (year[0] if (year := _YEAR.search(date)) else "" for date in values)
    return pd.Series([value or "(none)" for value in values], dtype=str)


def _screen(
    corpus: TextCorpus, finder: TargetFinder, n_words: int, raw: bool
) -> dict[int, list[Passage]]:
    """Each record's number → what to tag of it. A job that is too large is refused here."""
    remedy = f"For running text, pass {argument('raw', True)}."
    if not raw:
        require_within(MAX_ROWS, corpus.n_records * n_words, "rows to fill", corpus.name, remedy)
    screen, stretches, n_uses = Screen(finder, _REACH + _MARGIN), {}, 0
    for number, record in enumerate(corpus):
        if not raw and len(record.text) > MAX_CONTEXT_CHARACTERS:
            place = f"{corpus.name}, line {record.line},"
            require_within(MAX_CONTEXT_CHARACTERS, len(record.text), "characters", place, remedy)
        passages, estimate = screen.stretches(number, record.text)
        if passages:
            stretches[number] = passages
            n_uses += estimate if raw else min(estimate, n_words)
            require_within(
                MAX_USES, n_uses, "likely uses or more", corpus.name, "Use a part of it."
            )
    return stretches


def _find(
    finder: TargetFinder, language: str, passage: Passage, tokens: list[Token]
) -> list[ConcordanceLine]:
    spans, uses = passage.spans(tokens, language), []
    ends = accumulate((token.text in SENTENCE_ENDS for token in tokens), initial=passage.start)
    sentences = list(ends)

    def text(start: int, end: int) -> str:
        return re.sub(r"\s+", " ", passage.text[start - passage.start : end - passage.start])

    for match in finder.matches(tokens, spans):
        occurrence = match.occurrence(tokens, _REACH)
        start, end = spans[match.first][0], spans[match.stop - 1][1]
        left = text(spans[max(0, match.first - _SHOWN)][0], start)
        right = text(end, spans[min(len(spans), match.stop + _SHOWN) - 1][1])
        before = sentences[match.first - occurrence.position : match.first]
        own = [*before, *sentences[match.stop - 1 : len(tokens)][: _REACH + 1]]
        uses.append(
            ConcordanceLine(
                0, match.word, {}, start, end, left, text(start, end), right, occurrence, own
            )
        )
    return uses


def _placed(
    record: Record, number: int, uses: Sequence[ConcordanceLine], raw: bool
) -> list[ConcordanceLine]:
    """With their places in the corpus. Most tokens repeat, so uses share one copy of each."""
    placed = []
    for use, line in zip(uses, lines_at((record, use.start or 0) for use in uses), strict=True):
        assert use.occurrence and use.start is not None and use.end is not None
        placed.append(
            use._replace(
                line=line,
                metadata=record.metadata,
                start=record.start + use.start,
                end=record.start + use.end,
                occurrence=use.occurrence._replace(
                    tokens=list(map(_shared, use.occurrence.tokens))
                ),
                sentences=array("q", (number << 32 | raw * n for n in use.sentences)),
            )
        )
    return placed


@lru_cache(maxsize=2**18)
def _shared(token: Token) -> Token:
    return token
