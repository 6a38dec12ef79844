"""Scores for a table of `word1 word2` pairs, from sense vectors and from their baselines.

Each function gives NaN for a pair that it cannot score.
"""

import warnings
from collections.abc import Callable, Sequence
from difflib import SequenceMatcher
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from lexsem.errors import UnknownWordWarning
from lexsem.nasari import Inventory, SenseVectors

if TYPE_CHECKING:
    from gensim.models import KeyedVectors


def maxsim_scores(
    model: SenseVectors,
    pairs: pd.DataFrame,
    kind: str | None = None,
    languages: Sequence[str] | None = None,
) -> pd.Series:
    with warnings.catch_warnings(action="ignore", category=UnknownWordWarning):
        table = model.similarity(zip(pairs.word1, pairs.word2, strict=True), languages, kind)
    return table.score.set_axis(pairs.index)


def word_vector_scores(vectors: "KeyedVectors", pairs: pd.DataFrame) -> pd.Series:
    """The cosine of the two words' vectors. An entry of several words takes their mean."""

    def cosine(first: str, second: str) -> float:
        sides = [[word for word in entry.split() if word in vectors] for entry in (first, second)]
        return vectors.n_similarity(*sides) if all(sides) else np.nan

    return _each(cosine, pairs)


def spelling_scores(pairs: pd.DataFrame) -> pd.Series:
    """The share of letters that the two words have in common, in order."""
    return _each(lambda a, b: SequenceMatcher(None, a, b).ratio(), pairs)


class TaxonomyMeasures:
    """NLTK's Wu-Palmer and Lin measures, for the best pair of two words' senses in `inventory`.

    Lin's needs each synset's frequency: its tag count plus one, with those of all below it.
    """

    def __init__(self, inventory: Inventory, reader: Any) -> None:
        self._inventory, self._synsets = inventory, list(reader.all_synsets("n"))
        counts = dict.fromkeys([0, *(synset.offset() for synset in self._synsets)], 0.0)
        for row, count in enumerate(inventory.sense_counts()):
            above, frontier = set(), {row}
            while frontier:
                above |= frontier
                frontier = {h for sense in frontier for h in inventory.hypernyms[sense]} - above
            for offset in (0, *(self._synsets[sense].offset() for sense in above)):  # 0: the total
                counts[offset] += count + 1
        self._frequencies = {"n": counts}

    def wu_palmer(self, pairs: pd.DataFrame, languages: Sequence[str] = ("en", "en")) -> pd.Series:
        return self._best(lambda a, b: a.wup_similarity(b), pairs, languages)

    def lin(self, pairs: pd.DataFrame, languages: Sequence[str] = ("en", "en")) -> pd.Series:
        # The root has no information, so NLTK would divide by zero in comparing it with itself.
        return self._best(
            lambda a, b: 1.0 if a == b else a.lin_similarity(b, self._frequencies), pairs, languages
        )

    def _best(
        self, measure: Callable[[Any, Any], float], pairs: pd.DataFrame, languages: Sequence[str]
    ) -> pd.Series:
        def best(*words: str) -> float:
            first, second = map(self._inventory.senses, words, languages)
            scores = (measure(self._synsets[a], self._synsets[b]) for a in first for b in second)
            return max(scores, default=np.nan)

        return _each(best, pairs)


def _each(score: Callable[[str, str], float], pairs: pd.DataFrame) -> pd.Series:
    return pd.Series(map(score, pairs.word1, pairs.word2), pairs.index, float)
