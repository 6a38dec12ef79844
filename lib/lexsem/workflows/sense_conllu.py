"""Chosen senses as CoNLL-U, in the MISC column of each word's first token."""

from collections.abc import Iterator, Sequence
from itertools import count
from typing import Any
from urllib.parse import quote

import pandas as pd
from conllu.models import Metadata, Token, TokenList

from lexsem.formats.records import Record
from lexsem.nasari.nouns import Located
from lexsem.nlp.sentences import SENTENCE_ENDS
from lexsem.workflows.word_senses import PARAGRAPH_END, Part

_OURS = ("sent_id", "text")


class ConlluWriter:
    """It numbers the sentences through all the parts of a corpus."""

    def __init__(self) -> None:
        self._numbers = count(1)

    def sentences(self, part: Part) -> Iterator[str]:
        answers = {(row["text"], row["start"]): row for row in part.answers.to_dict("records")}
        for number, (record, tokens) in enumerate(zip(part.records, part.tokens, strict=True)):
            given = record.metadata.get("sent_id")
            for sentence in _sentences(tokens, split=given is None):
                words = [
                    _word(record, sentence, at, answers.get((number, token.start)))
                    for at, token in enumerate(sentence)
                ]
                comments = {k: v for k, v in record.metadata.items() if k not in _OURS}
                comments["sent_id"] = given or next(self._numbers)
                comments["text"] = record.text[sentence[0].start : sentence[-1].end]
                lines = {_one_line(k): _one_line(v) for k, v in comments.items() if v is not None}
                yield TokenList(words, Metadata(lines)).serialize()


def _sentences(tokens: Sequence[Located], split: bool) -> Iterator[list[Located]]:
    sentence: list[Located] = []
    ended = False
    for token in tokens:
        apart = token == PARAGRAPH_END or (ended and token.start > sentence[-1].end)
        if split and sentence and apart:
            yield sentence
            sentence, ended = [], False
        if token != PARAGRAPH_END:
            sentence.append(token)
            ended = token.token.text in SENTENCE_ENDS or (ended and not token.token.is_word)
    if sentence:
        yield sentence


def _word(record: Record, sentence: list[Located], at: int, answer: dict[str, Any] | None) -> Token:
    token, start, end = sentence[at]
    notes: dict[str, object] = {}
    if answer and pd.notna(answer["sense"]):
        for name, value in answer.items():
            if name.startswith(("sense", "score", "key")) and pd.notna(value):
                label = name.title() if name.startswith("sense") else f"Sense{name.title()}"
                notes[label] = f"{value:.4g}" if name.startswith("score") else _escaped(value)
        if answer["end"] > end:
            notes["SenseEnd"] = sum(other.start < answer["end"] for other in sentence)
        if answer["unsure"]:
            notes["SenseUnsure"] = "Yes"
    if at + 1 < len(sentence) and sentence[at + 1].start == end:
        notes["SpaceAfter"] = "No"
    return Token(
        id=at + 1,
        form=_one_line(record.text[start:end]) or token.text,
        lemma=token.lemma,
        upos=token.pos or None,
        xpos=token.tag or None,
        **dict.fromkeys(["feats", "head", "deprel", "deps"]),
        misc=notes or None,
    )


def _escaped(name: str) -> str:
    """A page's title may hold the column's own separators."""
    return "".join(quote(c) if c in "|=" or c.isspace() else c for c in name)


def _one_line(value: object) -> str:
    return " ".join(str(value).split())
