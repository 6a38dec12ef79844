"""Documents as their content words, with frequent phrases such as "medio ambiente" kept whole."""

import sys
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache, partial
from typing import NamedTuple

from lexsem.nlp.passages import Passage, map_passages
from lexsem.nlp.spelling import lower_case, spelling_key
from lexsem.nlp.taggers import Tagger
from lexsem.text import Token, content_lemmas

_NOMINAL = {"NOUN", "PROPN", "ADJ"}
_LINKS = {"de", "del", "da", "do", "di", "du", "of", "van"}  # as in "tarjeta de crédito"
_MIN_COUNT, _MIN_HYPHENATED, _MIN_DICE = 5, 2, 0.4


class Unit(NamedTuple):
    """A content word's `lemma`, and the phrase that it may end: by its lemmas, and as written."""

    lemma: str
    key: str = ""
    written: str = ""


def content_units(texts: Sequence[str], tagger: Tagger) -> list[list[Unit]]:
    found = map_passages(partial(_units, tagger.language), texts, tagger)
    for units in found:  # those from other processes share nothing
        units[:] = map(_shared, units)
    return found


def find_phrases(documents: Sequence[Sequence[Unit]]) -> dict[str, str]:
    """Key → commonest spelling, for two words that mostly come together, in several documents.

    Their Dice coefficient is 2 n(a b) / (n(a) + n(b)). Words joined by a hyphen need only recur.
    """
    words = Counter(unit.lemma for units in documents for unit in units)
    spread = Counter(key for units in documents for key in {unit.key for unit in units})
    spellings: dict[str, Counter[str]] = defaultdict(Counter)
    for unit in (
        unit for units in documents for unit in units if unit.key and spread[unit.key] > 1
    ):
        spellings[unit.key][unit.written] += 1
    phrases = {}
    for key, counts in spellings.items():
        (first, *_, last), [(written, _)] = key.split("\t"), counts.most_common(1)
        dice = 2 * counts.total() / (words[first] + words[last])
        if (counts.total() >= _MIN_COUNT and dice >= _MIN_DICE) or (
            " " not in written and counts.total() >= _MIN_HYPHENATED
        ):
            phrases[key] = written
    return phrases


def words_and_phrases(units: Iterable[Unit], phrases: Mapping[str, str]) -> list[str]:
    """The lemmas, with each of the `phrases` in place of its two words."""
    words: list[str] = []
    joined = False
    for lemma, key, _ in units:
        if joined := key in phrases and not joined:
            words[-1] = phrases[key]
        else:
            words.append(lemma)
    return words


def one_spelling(documents: list[list[str]], language: str) -> list[list[str]]:
    """With each word in the commonest of its spellings, such as œuf for oeuf."""
    usual: dict[str, str] = {}
    counts = Counter(word for words in documents for word in words).most_common()
    spelled = {word: usual.setdefault(spelling_key(word, language), word) for word, _ in counts}
    return [[spelled[word] for word in words] for words in documents]


@lru_cache(maxsize=2**20)
def _shared(unit: Unit) -> Unit:
    return Unit(*map(sys.intern, unit))


def _units(language: str, passage: Passage, tokens: list[Token]) -> list[Unit]:
    spans, units = passage.spans(tokens, language), list[Unit]()
    last = -3
    for at, token in enumerate(tokens):
        if not content_lemmas([token]):
            continue
        # A pipeline's lemma for a verb with its pronoun is two words, as in "repetir él".
        unit, between = (
            Unit(token.lemma.split()[0]),
            [t.text.lower() for t in tokens[last + 1 : at]] if at - last <= 2 else ["?"],
        )
        hyphenated = between == ["-"] and spans[last][1] + 1 == spans[at][0]
        nominal = all(t.pos in _NOMINAL or not t.pos for t in (tokens[max(last, 0)], token))
        if hyphenated or (nominal and _LINKS.issuperset(between)):
            words = tokens[last].text, *between, token.text
            written = lower_case(("" if hyphenated else " ").join(words), language)
            unit = Unit(unit.lemma, "\t".join([units[-1].lemma, *between, unit.lemma]), written)
        units.append(unit)
        last = at
    return units
