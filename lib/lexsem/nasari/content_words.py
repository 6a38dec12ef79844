"""Finding the content words of running text: nouns, verbs, adjectives and adverbs."""

from collections.abc import Container, Sequence
from itertools import pairwise
from typing import NamedTuple

from lexsem.nasari.inventory import Inventory
from lexsem.nasari.nouns import Located, NounFinder, joined
from lexsem.text import Token

_TAGS = {"n": "NOUN", "v": "VERB", "a": "ADJ", "r": "ADV"}
_LONGEST = 4  # tokens
_NOMINAL = ("NOUN", "PROPN")
_BEFORE_INFINITIVE = frozenset({"going", "have", "has", "had", "having", "got", "ought"})
_PHRASAL_SHARE = 1 / 25  # of a verb's uses, for "depend on" to be taken as an entry of its own


class Entry(NamedTuple):
    """A word of the lexicon, which takes up `length` tokens."""

    length: int
    lemma: str
    word_class: str


class ContentWordFinder:
    """The content words of a language, as `inventory` lists them.

    Args:
        classes: the letters of the word classes that are wanted.
        idioms: as for `NounFinder`.
    """

    def __init__(
        self, inventory: Inventory, language: str, classes: str, idioms: Container[str] = ()
    ) -> None:
        self._inventory, self._lexicon = inventory, inventory.lexicon(language)
        self._language, self._classes = language, classes
        self._nouns = NounFinder(inventory, language, idioms)

    def find(self, text: Sequence[Located]) -> tuple[list[Token], dict[int, tuple[int, int]]]:
        """The tokens with each listed phrase as one, and the characters of each wanted word.

        Such a word's `lemma` is its entry in the lexicon, and its `pos` is that entry's class.
        """
        tokens: list[Token] = []
        spans, at = {}, 0
        while at < len(text):
            entry, token = self._entry(text, at), text[at].token
            if entry:
                run = text[at : at + entry.length]
                if entry.word_class in self._classes:
                    spans[len(tokens)] = run[0].start, run[-1].end
                written = joined(run, [part.token.text for part in run])
                token = Token(written, entry.lemma, _TAGS[entry.word_class], run[-1].token.tag)
            tokens.append(token)
            at += entry.length if entry else 1
        return tokens, spans

    def _entry(self, text: Sequence[Located], at: int) -> Entry | None:
        token, beyond_nouns = text[at].token, bool(self._inventory.classes)
        if not token.is_word:
            return None
        if compound := self._nouns.compound(text, at):
            return Entry(*compound, "n")
        tagged = beyond_nouns and token.pos
        if tagged and (found := self._modifier_phrase(text, at) or self._tagged(text, at)):
            return found
        noun = self._nouns.single(text, at)
        if beyond_nouns and not token.pos and not token.is_stop and self._classes != "n":
            return self._untagged(token, noun)
        return Entry(1, noun, "n") if noun else None

    def _tagged(self, text: Sequence[Located], at: int) -> Entry | None:
        token = text[at].token
        if token.pos == "VERB" or _is_main_verb(text, at):
            if token.forms[1] in _BEFORE_INFINITIVE and _following(text, at).tag == "TO":
                return None
            if _is_attributive(text, at) and self._uses(token.forms[1], "a"):
                return Entry(1, token.forms[1], "a")
            return self._phrasal_verb(text, at) or self._single(token, "va") or _unknown(token, "v")
        if token.pos == "ADJ":  # taggers take participles and nouns before nouns for adjectives
            return self._single(token, "avn") or _unknown(token, "a")
        if token.pos == "ADV" and token.tag not in ("WRB", "RP"):
            return self._single(token, "r")  # those that are not listed are mostly function words
        return None

    def _single(self, token: Token, classes: str) -> Entry | None:
        options = (Entry(1, form, c) for c in classes for form in token.forms)
        return next((e for e in options if self._uses(e.lemma, e.word_class)), None)

    def _untagged(self, token: Token, noun: str) -> Entry | None:
        """With no tagger, a word is of the commonest class that its spelling allows."""
        options = [Entry(1, noun, "n")] if noun else []
        if not (noun and self._language == "de"):
            options += filter(None, (self._single(token, word_class) for word_class in "var"))
        return max(options, key=lambda e: self._uses(e.lemma, e.word_class), default=None)

    def _phrasal_verb(self, text: Sequence[Located], at: int) -> Entry | None:
        """Such as "give up", "take place" and "depend on". A particle may stand a little apart."""
        verb = text[at].token.lemma
        for length in range(min(_LONGEST, len(text) - at), 1, -1):
            run, last = text[at : at + length], text[at + length - 1].token
            lemma = joined(run, [verb, *(part.token.forms[1] for part in run[1:])])
            if uses := self._uses(lemma, "v"):
                ends_phrase = _following(text, at + length - 1).pos not in _NOMINAL
                fixed = last.tag == "RP" or (last.is_content and ends_phrase)
                if fixed or uses > max(2, _PHRASAL_SHARE * self._uses(verb, "v")):
                    return Entry(length, lemma, "v")
        for token, _, _ in text[at + 1 : at + 1 + _LONGEST]:
            if token.pos == "VERB" or not token.is_word:
                break
            if token.tag == "RP" and self._uses(lemma := f"{verb}_{token.forms[1]}", "v"):
                return Entry(1, lemma, "v")
        return None

    def _modifier_phrase(self, text: Sequence[Located], at: int) -> Entry | None:
        """An idiom such as "in fact", or a word with hyphens such as "well-known"."""
        first = text[at].token
        if first.pos not in ("ADP", "ADV") and _following(text, at).text != "-":
            return None
        for length in range(min(_LONGEST + 1, len(text) - at), 1, -1):
            run, last = text[at : at + length], text[at + length - 1].token
            hyphenated = all(a.end == b.start for a, b in pairwise(run))
            after = _following(text, at + length - 1)  # "in front of" is a preposition
            closed = after.pos not in (*_NOMINAL, "ADJ") and after.lemma not in ("of", "as")
            if last.is_word and (hyphenated or (closed and last.pos in ("NOUN", "ADJ", "ADV"))):
                lemma = joined(run, [part.token.forms[1] for part in run])
                for word_class in "ar" if hyphenated else "ra":
                    if self._uses(lemma, word_class):
                        return Entry(length, lemma, word_class)
        return None

    def _uses(self, word: str, word_class: str) -> int:
        counts = self._lexicon.counted(word)
        return self._inventory.class_counts(counts)[word_class] if counts else 0


def _is_main_verb(text: Sequence[Located], at: int) -> bool:
    """With no parse, English "have" and "do" are always tagged as auxiliaries."""
    if text[at].token.pos != "AUX" or text[at].token.lemma not in ("have", "do"):
        return False
    ahead = (token for token, _, _ in text[at + 1 : at + _LONGEST + 1])
    after = next((t for t in ahead if t.pos not in ("ADV", "PART") and t.tag != "PRP"), None)
    opens_question = not at or not text[at - 1].token.is_word or text[at - 1].token.tag[:1] == "W"
    return bool(after and after.pos in ("DET", "NOUN", "ADJ", "NUM", "PRON") and not opens_question)


def _is_attributive(text: Sequence[Located], at: int) -> bool:
    """A participle that stands as an adjective does, as in "a charged particle"."""
    before = text[at - 1].token.pos if at else ""
    is_participle = text[at].token.tag in ("VBN", "VBG")
    return is_participle and before in ("DET", "ADJ") and _following(text, at).pos == "NOUN"


def _following(text: Sequence[Located], at: int) -> Token:
    return text[at + 1].token if at + 1 < len(text) else Token("", "")


def _unknown(token: Token, word_class: str) -> Entry:
    return Entry(1, token.lemma, word_class)
