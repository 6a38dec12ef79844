"""A vector for each use of a word: from its context's words, or from an encoder."""

from collections.abc import Callable, Sequence
from functools import partial

import numpy as np
from sklearn.feature_extraction import FeatureHasher

from lexsem.arrays import unit
from lexsem.change.periods import Uses
from lexsem.induction import RelatedWords
from lexsem.induction.layers import Layer, window
from lexsem.nlp.encoder import Encoder
from lexsem.text import Occurrence

Embed = Callable[[Sequence[Occurrence]], np.ndarray]
_REACH, _HASHED = 25, 1024


class View:
    """Unit vectors from `embed`, without the shift that all words undergo between the corpora.

    Args:
        background: uses of any words, which show that shift.
        centre: also take out what all uses share, as an encoder's vectors need.
    """

    def __init__(self, embed: Embed, background: Uses, centre: bool) -> None:
        self._embed, self._means = embed, np.zeros((2, 1))
        vectors, corpora = self(background), np.array([use.corpus for use in background])
        means = np.array([vectors[corpora == corpus].mean(axis=0) for corpus in (0, 1)])
        self._means = means if centre else means - means.mean(axis=0)

    def __call__(self, uses: Uses) -> np.ndarray:
        """(n, d)"""
        vectors = unit(self._embed([use.occurrence for use in uses]))
        return unit(vectors - self._means[[use.corpus for use in uses]])


def context_view(related: Layer | None, background: Uses) -> View:
    """By the static vectors of the `related` layer, or failing that by the words themselves."""
    if isinstance(related, RelatedWords):
        return View(lambda uses: np.array(list(map(related.context, uses))), background, False)
    hasher, words = FeatureHasher(_HASHED, input_type="string"), partial(window, reach=_REACH)
    return View(lambda uses: hasher.transform(map(words, uses)).toarray(), background, False)


def encoder_view(encoder: Encoder, background: Uses, keep: bool = False) -> View:
    return View(
        lambda uses: encoder.token_vectors(list(map(_near, uses)), keep=keep), background, True
    )


def _near(use: Occurrence) -> Occurrence:
    tokens, at = use
    return Occurrence(tokens[max(0, at - _REACH) : at + _REACH + 1], min(at, _REACH))
