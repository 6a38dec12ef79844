"""Noticing a vocabulary that is not in order of frequency.

Every aligner pairs the first few thousand words of each side, which must be the frequent ones. A
file of vectors holds no counts, but frequent words are short in every language (Zipf's law of
abbreviation).
"""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from lexsem.errors import InputError

_ORDER_MATTERS = 4000  # words; so few are all paired in every round
_HEAD = 500
_MIN_SHORTENING = 0.2  # of the first words, in standard deviations; chance gives 0 ± 0.05
_SORTED = 0.9  # of neighbours in alphabetical order; chance gives a half


def require_frequency_order(words: Sequence[str], side: str) -> None:
    """Identifiers such as "item17" have no telling length, and are let through."""
    spelled = [word for word in words if not any(map(str.isdigit, word))]
    if len(words) <= _ORDER_MATTERS or 2 * len(spelled) < len(words):
        return
    lengths = np.array([len(word) for word in spelled])
    ascending = np.mean([a.lower() <= b.lower() for a, b in pairwise(spelled[:_HEAD])])
    if max(ascending, 1 - ascending) > _SORTED:
        sign = "they are in alphabetical order"
    elif lengths.mean() - lengths[:_HEAD].mean() < _MIN_SHORTENING * lengths.std():
        sign = "the first words are no shorter than the rest, as frequent words would be"
    else:
        return
    raise InputError(
        f"The {side} vectors are not in order of frequency: {sign}. Alignment learns from the "
        "first few thousand words, so put the most frequent first, as gensim's training does."
    )
