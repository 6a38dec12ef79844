"""Annotated tokens, and the one spelling under which words are matched."""

import unicodedata
from collections.abc import Collection, Iterable
from typing import NamedTuple

CONTENT_POS = frozenset({"NOUN", "PROPN", "VERB", "ADJ"})


class Token(NamedTuple):
    """A word in a sentence.

    Attributes:
        text, lemma: as it is written, and its dictionary form in lower case.
        pos, tag: its Universal Dependencies class, and the language's own finer tag.
        is_stop: whether it is on the language's list of function words.
        head, dep: the position of the governing token, and the relation to it. Both are unset
            without a parse.

    Example:
        >>> Token("Banks", "bank", "NOUN").forms
        ('bank', 'banks')
    """

    text: str
    lemma: str
    pos: str = ""
    tag: str = ""
    is_stop: bool = False
    head: int = -1
    dep: str = ""

    @property
    def is_word(self) -> bool:
        """False for punctuation, numbers and symbols."""
        return self.lemma[:1].isalpha() or any(map(str.isalpha, self.lemma))

    @property
    def is_content(self) -> bool:
        """True for nouns, verbs and adjectives or, without tags, for all but the stop words."""
        return (self.pos in CONTENT_POS if self.pos else not self.is_stop) and self.is_word

    @property
    def forms(self) -> tuple[str, str]:
        """The two spellings by which a target word may match."""
        return self.lemma, fold(self.text)


class Occurrence(NamedTuple):
    """One use of a target word, with the text around it.

    Attributes:
        tokens: the context.
        position: of the target among them.

    Example:
        >>> from lexsem.text import Token
        >>> Occurrence([Token(word, word) for word in ["the", "bank", "closed"]], 1).excerpt()
        'the [bank] closed'
    """

    tokens: list[Token]
    position: int

    def within(self, reach: int) -> "Occurrence":
        """With no more than `reach` tokens on each side."""
        at = self.position
        return Occurrence(self.tokens[max(0, at - reach) : at + reach + 1], min(at, reach))

    def excerpt(self, width: int = 8) -> str:
        """Up to `width` tokens on each side, with the target in brackets."""
        tokens, at = self.within(width)
        return " ".join(f"[{t.text}]" if n == at else t.text for n, t in enumerate(tokens))


def compose(text: str) -> str:
    """Join each accent to its letter."""
    return unicodedata.normalize("NFC", text)


def fold(word: str) -> str:
    """Lower-case `word` and compose its accents."""
    return word.lower() if word.isascii() else compose(word.lower())


def content_lemmas(tokens: Iterable[Token], pos: Collection[str] = CONTENT_POS) -> list[str]:
    """The lemmas of the words whose class is in `pos`. Without tags, of all but the stop words."""
    return [t.lemma for t in tokens if (t.pos in pos if t.pos else not t.is_stop) and t.is_word]
