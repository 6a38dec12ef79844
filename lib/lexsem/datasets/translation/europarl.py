"""NLTK's Europarl sample, aligned with English sentence by sentence."""

import re
from functools import partial
from itertools import accumulate
from typing import NamedTuple

from lexsem.datasets.annotation import annotate_corpus, annotate_verbatim
from lexsem.errors import require_choice
from lexsem.nlp.sentence_alignment import align_sentences
from lexsem.resources.registry import dataset, pipeline
from lexsem.text import Token

_FOLDERS = {"en": "english", "es": "spanish", "it": "italian", "nl": "dutch"}
# The days of 2000 whose English record is complete and has a counterpart.
_DAYS = ("01-17", "01-18", "02-02", "02-03", "02-14", "02-15", "02-16")


class SentencePair(NamedTuple):
    """One or two source sentences and their English counterpart, which starts at English `line`."""

    source: list[Token]
    target: list[Token]
    line: int


def load_europarl(language: str) -> list[SentencePair]:
    """Seven days of debate in `language` ("es", "it" or "nl"), paired with English."""
    require_choice("language", language, ("es", "it", "nl"))
    source, target = _chapters(language), _chapters("en")
    source_tokens, target_tokens = _annotated(source, language), _annotated(target, "en")
    first_lines = zip(
        accumulate(map(len, source), initial=0),
        accumulate(map(len, target), initial=0),
        strict=True,
    )
    return [
        SentencePair(
            [token for i in left for token in source_tokens[source_line + i]],
            [token for j in right for token in target_tokens[target_line + j]],
            target_line + right.start,
        )
        for ours, english, (source_line, target_line) in zip(
            source, target, first_lines, strict=False
        )
        for left, right in align_sentences([*map(len, ours)], [*map(len, english)])
    ]


def europarl_text_pairs(language: str) -> list[tuple[str, str]]:
    """The sentences of `load_europarl` as plain text, less those that have no counterpart."""
    pairs = (
        (" ".join(ours[i] for i in left), " ".join(english[j] for j in right))
        for ours, english in zip(_chapters(language), _chapters("en"), strict=False)
        for left, right in align_sentences([*map(len, ours)], [*map(len, english)])
    )
    return list(filter(all, pairs))


def _chapters(language: str) -> list[list[str]]:
    """Lines do not correspond between languages, but the chapters between blank lines do."""
    folder = dataset("europarl_raw").folder() / _FOLDERS[language]
    chapters = []
    for day in _DAYS:
        record = (folder / f"ep-00-{day}.{language}").read_text(encoding="utf-8")
        # The corpus has a space on both sides of most apostrophes, which misleads the taggers.
        record = re.sub(
            r"(?<=\w) ' (?=s\b)" if language == "en" else r"(?<=[ldn]) ' (?=\w)", "'", record
        )
        for chapter in re.split(r"\n\s*\n", record.strip()):
            chapters.append([line.strip() for line in chapter.split("\n")])
    return chapters


def _annotated(chapters: list[list[str]], language: str) -> list[list[Token]]:
    lines = [line for chapter in chapters for line in chapter]
    return annotate_corpus(
        lines, language, partial(annotate_verbatim, language=pipeline(language).name)
    )
