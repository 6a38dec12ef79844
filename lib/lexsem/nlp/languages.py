"""Whether two sets of texts are in the languages that they are said to be in."""

import re
from collections.abc import Sequence

from lexsem.nlp.dictionaries import stop_words

_TEXTS, _CHARACTERS = 500, 2000  # read of each side


def seem_swapped(sides: Sequence[Sequence[str]], languages: Sequence[str]) -> bool:
    """Whether each of the two `sides` has far more function words of the other's language."""
    first, second = map(stop_words, languages)
    own, shares = (first - second, second - first), []
    for texts in sides:
        sample = " ".join(text[:_CHARACTERS] for text in texts[:: 1 + len(texts) // _TEXTS])
        words = re.findall(r"\w+", sample.lower())
        shares.append([sum(w in listed for w in words) / max(len(words), 1) for listed in own])
    as_given, exchanged = shares[0][0] + shares[1][1], shares[0][1] + shares[1][0]
    return exchanged > max(2 * as_given, 0.1)
