"""Whether two sets of texts are in the languages that they are said to be in."""

import re
from collections.abc import Sequence

from lexsem.nlp.taggers import Tagger

_TEXTS, _CHARACTERS = 500, 2000  # read of each side


def seem_swapped(sides: Sequence[Sequence[str]], taggers: Sequence[Tagger]) -> bool:
    """Whether each of the two `sides` has far more function words of the other's language."""
    stop_words, shares = [set(tagger.stop_words) for tagger in taggers], []
    own = stop_words[0] - stop_words[1], stop_words[1] - stop_words[0]
    for texts in sides:
        sample = " ".join(text[:_CHARACTERS] for text in texts[:: 1 + len(texts) // _TEXTS])
        words = re.findall(r"\w+", sample.lower())
        shares.append([sum(w in listed for w in words) / max(len(words), 1) for listed in own])
    as_given, exchanged = shares[0][0] + shares[1][1], shares[0][1] + shares[1][0]
    return exchanged > max(2 * as_given, 0.1)
