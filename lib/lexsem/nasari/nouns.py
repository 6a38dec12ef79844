"""Finding a lexicon's nouns in running text, compounds such as "ice cream" included."""

import re
from collections.abc import Container, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from lexsem.nasari.inventory import Inventory
from lexsem.nasari.lexicon import term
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
        idioms: terms such as "in_fact", within which a noun is not to be given a sense.
    """

    def __init__(self, inventory: Inventory, language: str, idioms: Container[str] = ()) -> None:
        self._lexicon, self._language = inventory.lexicon(language), language
        self._idioms, self._names = idioms, frozenset(inventory.entities)
        heads = {match[0] for match in map(_FIRST_PART.match, self._lexicon) if match}
        self._heads = {spelling_key(head, language) for head in heads}

    def find(self, text: Sequence[Located]) -> tuple[list[Token], dict[int, tuple[int, int]]]:
        """The tokens with each listed compound as one, and the characters of each noun among them.

        A noun's `lemma` is its entry in the lexicon.
        """
        tokens: list[Token] = []
        spans, at = {}, 0
        while at < len(text):
            length, entry = self._compound(text[at : at + _LONGEST]) or (1, self._noun(text, at))
            run, token = text[at : at + length], text[at + length - 1].token
            if entry:
                spans[len(tokens)] = run[0].start, run[-1].end
                written = _joined(run, [part.token.text for part in run])
                token = token._replace(text=written, lemma=entry, pos=token.pos and "NOUN")
            tokens.append(token)
            at += length
        return tokens, spans

    def _compound(self, text: Sequence[Located]) -> tuple[int, str] | None:
        """The longest one that `text` begins with. Any one of its words may be inflected."""
        first = text[0].token
        if not first.is_word or not any(map(self._begins_compound, first.forms)):
            return None
        for length in range(len(text), 1, -1):
            run = text[:length]
            if run[-1].token.is_word and _may_be_compound(run):
                for entry in _spellings(run):
                    if entry in self._lexicon:
                        return length, entry
        return None

    def _begins_compound(self, word: str) -> bool:
        first = _FIRST_PART.match(word)
        return spelling_key(first[0] if first else word, self._language) in self._heads

    def _noun(self, text: Sequence[Located], at: int) -> str:
        """The entry for a single word, or nothing if it is no common noun."""
        token = text[at].token
        if not token.is_word or token.pos not in ("NOUN", "") or _is_letter(token.text):
            return ""
        if self._language == "en" and (token.lemma in _PRONOUNS or self._is_in_idiom(text, at)):
            return ""
        if not token.pos:
            return "" if token.is_stop else self._untagged(token)
        return next((form for form in token.forms if term(form) in self._lexicon), token.lemma)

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
        listed = [form for form in forms if term(form) in self._lexicon]
        common = (form for form in listed if not self._names.issuperset(self._lexicon[term(form)]))
        return next(common, next(iter(listed), ""))

    def _is_in_idiom(self, text: Sequence[Located], at: int) -> bool:
        if at + 1 < len(text) and text[at + 1].token.pos in ("NOUN", "PROPN"):
            return False  # "in stock markets"
        for first in range(max(0, at - 3), at):
            if text[first].token.pos == "ADP":
                phrase = "_".join(part.token.forms[1] for part in text[first : at + 1])
                if phrase in _IDIOMS or phrase in self._idioms:
                    return True
        return False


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
            yield _joined(run, [*written[:at], run[at].token.lemma, *written[at + 1 :]])
    yield _joined(run, written)


def _joined(run: Sequence[Located], words: Sequence[str]) -> str:
    gaps = ("_" * (a.end != b.start) for a, b in pairwise(run))
    return words[0] + "".join(gap + word for gap, word in zip(gaps, words[1:], strict=True))
