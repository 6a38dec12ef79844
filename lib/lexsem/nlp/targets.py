"""Finding the uses of words and phrases, in any inflection."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from lexsem.errors import InputError, argument, require_choice
from lexsem.nlp.spelling import spelling_key
from lexsem.nlp.taggers import Tagger
from lexsem.text import Occurrence, Token

CLASSES = {
    "noun": {"NOUN", "PROPN"},
    "verb": {"VERB", "AUX"},
    "adjective": {"ADJ"},
    "adverb": {"ADV"},
}
_SHORT_NAMES = {"n": "noun", "v": "verb", "adj": "adjective", "adv": "adverb"}
_GAP = re.compile(r"[\s_-]+")


class Match(NamedTuple):
    """The target `word`, found as `tokens[first:stop]`."""

    word: str
    first: int
    stop: int

    def occurrence(self, tokens: Sequence[Token], reach: int | None = None) -> Occurrence:
        """With `reach` tokens on each side, or all. A phrase becomes one token."""
        *before, last = tokens[self.first : self.stop]
        if before:
            text = " ".join(token.text for token in (*before, last)).replace(" - ", "-")
            last = last._replace(text=text, lemma=self.word)
        start, end = (0, None) if reach is None else (max(0, self.first - reach), self.stop + reach)
        around = [*tokens[start : self.first], last, *tokens[self.stop : end]]
        if before:  # the positions of a parse no longer hold
            around = [token._replace(head=-1, dep="") for token in around]
        return Occurrence(around, self.first - start)


class TargetFinder:
    """Finds `words`, of the class `pos` if one is named. A phrase may have hyphens or spaces."""

    def __init__(self, words: Iterable[str], tagger: Tagger, pos: str | None = None) -> None:
        self.tagger = tagger
        self.pos = pos and _SHORT_NAMES.get(pos.lower(), pos.lower())
        if self.pos:
            require_choice("pos", self.pos, CLASSES)
            if not tagger.is_pipeline:
                raise InputError(
                    f"{argument('pos')} needs a spaCy pipeline, since {tagger.name} knows no word "
                    f"classes. Get one with: lexsem data fetch {tagger.language}_core_news_md"
                )
        self.keys = {word: self.key(word) for word in words}
        self._by_letter: dict[str, list[str]] = {}
        for word, key in self.keys.items():
            self._by_letter.setdefault(key[:1], []).append(word)

    def matches(self, tokens: Sequence[Token], spans: Sequence[tuple[int, int]]) -> Iterator[Match]:
        forms = list(map(self._forms, tokens))
        for first, own in enumerate(forms):
            for letter in dict.fromkeys(form[:1] for form in own if form):
                for word in self._by_letter.get(letter, ()):
                    stop = _end_of(self.keys[word], forms, spans, first)
                    if stop and self._has_class(tokens[first:stop]):
                        yield Match(word, first, stop)

    def key(self, text: str) -> str:
        return _GAP.sub(" ", spelling_key(text, self.tagger.language)).strip()

    def _forms(self, token: Token) -> tuple[str, ...]:
        forms = [token.text, token.lemma, *token.lemma.split()[:1]]  # "repetir él" is repetir
        if token.text.isupper():  # capitals mislead a tagger, and hide ß
            forms += [
                self.tagger.dictionary_form(token.text),
                token.text.lower().replace("ss", "ß"),
            ]
        return tuple(dict.fromkeys(map(self.key, forms)))

    def _has_class(self, tokens: Sequence[Token]) -> bool:
        return not self.pos or any(token.pos in CLASSES[self.pos] for token in tokens)


def _end_of(
    rest: str, forms: Sequence[tuple[str, ...]], spans: Sequence[tuple[int, int]], at: int
) -> int | None:
    """The position after the tokens from `at` that spell `rest`. A hyphen's form is empty."""
    for form in filter(rest.startswith, filter(None, forms[at])):
        left, following = rest[len(form) :], at + 1
        if not left:
            return following
        if following == len(forms):
            continue
        touching = spans[at][1] == spans[following][0]
        if left[0] == " ":
            following += touching and not any(forms[following])
        elif not touching:
            continue
        if following < len(forms) and (end := _end_of(left.lstrip(), forms, spans, following)):
            return end
    return None
