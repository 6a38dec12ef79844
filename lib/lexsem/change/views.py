"""A vector for each use of a word: from its context's words, or from an encoder."""

from collections.abc import Callable, Sequence

import numpy as np
from sklearn.feature_extraction import FeatureHasher

from lexsem.arrays import unit
from lexsem.change.periods import Uses
from lexsem.induction import RelatedWords
from lexsem.induction.layers import Layer, window
from lexsem.nlp.encoder import Encoder
from lexsem.text import Occurrence

View = Callable[[Uses], np.ndarray]  # n uses → (n, d) unit vectors
_REACH, _HASHED = 25, 1024


def context_view(related: Layer | None) -> View:
    """By the static vectors of the `related` layer, or failing that by the words themselves."""
    if isinstance(related, RelatedWords):
        return lambda uses: unit(np.array([related.context(use.occurrence) for use in uses]))
    hashed = FeatureHasher(_HASHED, input_type="string").transform
    return lambda uses: unit(hashed(window(use.occurrence, _REACH) for use in uses).toarray())


def encoder_view(encoder: Encoder, background: Sequence[Occurrence], keep: bool) -> View:
    """By token vectors, centred on those of the `background`, which are uses of any words."""

    def vectors(uses: Sequence[Occurrence]) -> np.ndarray:
        return unit(encoder.token_vectors([use.within(_REACH) for use in uses], keep=keep))

    centre = vectors(background).mean(axis=0)
    return lambda uses: unit(vectors([use.occurrence for use in uses]) - centre)
