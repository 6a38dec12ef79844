"""Senses that only a plural has, such as "glasses" for spectacles."""

from collections.abc import Sequence

from lexsem.text import Token

_DEFINITE = frozenset({"the", "my", "your", "his", "her", "its", "our", "their"})
_COUNTING = frozenset({
    "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve",
    "fifteen", "twenty", "thirty", "forty", "fifty", "hundred", "thousand", "few", "several",
    "many", "both",
})  # fmt: skip


def plural_odds(tokens: Sequence[Token], at: int) -> float:
    """The factor on the counts of such a sense, as fitted to half of SemCor.

    These nouns are seldom counted: "her glasses" are spectacles, but "two glasses" hold wine.
    """
    before = tokens[at - 1].text.lower() if at else ""
    if before in _COUNTING or before[:1].isdecimal():
        return 0.03
    return 20 if before in _DEFINITE else 3
