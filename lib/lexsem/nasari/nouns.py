"""Finding a lexicon's nouns in running text, compounds such as "ice cream" included."""

import re
from collections.abc import Container, Iterator, Sequence
from itertools import compress, pairwise
from typing import NamedTuple

import numpy as np

from lexsem.nasari.inventory import Inventory
from lexsem.nlp.spelling import spelling_key
from lexsem.text import Token

_LONGEST = 5  # tokens, as in mother-in-law
_FIRST_PART = re.compile(r"[^\W_]+(?=[\W_])")
_NOMINAL = ("NOUN", "PROPN", "ADJ")
_PRONOUNS = frozenset(
    {"none", "nothing", "something", "anything", "everything", "someone", "anyone", "everyone"}
    | {"somebody", "anybody", "nobody", "everybody", "one", "other"}
)
# English idioms that WordNet does not list, in which the noun has none of its senses
_IDIOMS = frozenset({
    "in_check", "in_spite", "in_terms", "in_charge", "in_favour", "in_favor", "in_lieu", "in_light",
    "in_place", "in_turn", "on_behalf", "on_account", "on_top", "by_means", "by_dint", "by_virtue",
    "by_way", "at_stake", "at_odds", "at_bay",
})  # fmt: skip
_GERMAN_ENDINGS = ("n", "en", "e", "s", "es", "er", "ern")
_INFINITIVES = ("ar", "er", "ir", "re")


class Located(NamedTuple):
    """A token, and the characters of the text that it covers."""

    token: Token
    start: int
    end: int


class NounFinder:
    """The common nouns of a language, as `inventory` lists them.

    Args:
        idioms: terms such as "in_fact", within which a noun is not to be given a sense. The
            inventory's own adverbs and adjectives count as such.
    """

    def __init__(self, inventory: Inventory, language: str, idioms: Container[str] = ()) -> None:
        self._lexicon, self._language = inventory.lexicon(language), language
        self._inventory = inventory
        self._idioms, self._names = idioms, frozenset(inventory.entities)
        is_noun = np.array([c == "n" for c in inventory.classes] or [True] * len(inventory.names))
        nouns = compress(self._lexicon, self._lexicon.having(is_noun))
        heads = {match[0] for match in map(_FIRST_PART.match, nouns) if match}
        self._heads = {spelling_key(head, language) for head in heads}

    def compound(self, text: Sequence[Located], at: int) -> tuple[int, str] | None:
        """The length and entry of the longest one at `at`. Any one word may be inflected."""
        first = text[at].token
        if not first.is_word or not any(map(self._begins_compound, first.forms)):
            return None
        for length in range(min(_LONGEST, len(text) - at), 1, -1):
            run = text[at : at + length]
            if run[-1].token.is_word and _may_be_compound(run):
                for entry in _spellings(run):
                    if self._senses(entry):
                        return length, entry
        return None

    def _senses(self, word: str) -> dict[int, int]:
        return self._inventory.of_class(self._lexicon.counted(word), "n")

    def _begins_compound(self, word: str) -> bool:
        first = _FIRST_PART.match(word)
        return spelling_key(first[0] if first else word, self._language) in self._heads

    def single(self, text: Sequence[Located], at: int) -> str:
        """The entry for a single word, or nothing if it is no common noun."""
        token = text[at].token
        if not token.is_word or token.pos not in ("NOUN", "") or _is_letter(token.text):
            return ""
        if self._language == "en" and (token.lemma in _PRONOUNS or self._is_in_idiom(text, at)):
            return ""
        if not token.pos:
            return "" if token.is_stop else self._untagged(token)
        return next((form for form in token.forms if self._senses(form)), token.lemma)

    def _untagged(self, token: Token) -> str:
        """With no tagger to say what is a noun, the spelling and the inventory decide."""
        lemma, written = token.forms
        forms = [lemma, written]
        if self._language == "de":
            if token.text.islower():
                return ""
            forms += [written[: -len(end)] for end in _GERMAN_ENDINGS if written.endswith(end)]
        elif self._language != "en" and lemma.endswith(_INFINITIVES) and lemma not in written:
            return ""
        listed = [form for form in forms if self._senses(form)]
        common = (form for form in listed if not self._names.issuperset(self._senses(form)))
        return next(common, next(iter(listed), ""))

    def _is_in_idiom(self, text: Sequence[Located], at: int) -> bool:
        if at + 1 < len(text) and text[at + 1].token.pos in ("NOUN", "PROPN"):
            return False  # "in stock markets"
        for first in range(max(0, at - 3), at):
            if text[first].token.pos == "ADP":
                phrase = "_".join(part.token.forms[1] for part in text[first : at + 1])
                if phrase in _IDIOMS or phrase in self._idioms or self._is_modifier(phrase):
                    return True
        return False

    def _is_modifier(self, phrase: str) -> bool:
        return bool({"a", "r"} & {*map(self._inventory.class_of, self._lexicon.counted(phrase))})


def _is_letter(word: str) -> bool:
    return len(word) == 1 and word.lower() != word.upper()


def _may_be_compound(run: Sequence[Located]) -> bool:
    first, last = run[0].token, run[-1].token
    if all(a.end == b.start for a, b in pairwise(run)):  # one word, as written
        return last.pos not in ("VERB", "PART", "AUX") and (
            not last.pos or any(part.token.pos == "NOUN" for part in run)
        )
    if not first.pos:
        return not (first.is_stop or last.is_stop)
    if last.pos == "NOUN":
        return not first.is_stop or first.pos == "NOUN"
    return first.pos == "NOUN" and last.pos in _NOMINAL  # the head comes first


def _spellings(run: Sequence[Located]) -> Iterator[str]:
    written = [part.token.forms[1] for part in run]
    for at in reversed(range(len(run))):
        if run[at].token.lemma != written[at]:
            yield joined(run, [*written[:at], run[at].token.lemma, *written[at + 1 :]])
    yield joined(run, written)


def joined(run: Sequence[Located], words: Sequence[str]) -> str:
    gaps = ("_" * (a.end != b.start) for a, b in pairwise(run))
    return words[0] + "".join(gap + word for gap, word in zip(gaps, words[1:], strict=True))
