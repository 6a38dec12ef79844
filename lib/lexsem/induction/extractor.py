"""Feature extraction as a step of a scikit-learn pipeline."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, Self

from sklearn.base import BaseEstimator, TransformerMixin
from sklearn.utils import Tags

from lexsem.induction.layers import Item, Layer, extract_features


@dataclass(eq=False, repr=False)
class FeatureExtractor(TransformerMixin, BaseEstimator):
    """`extract_features` as a transformer. It learns nothing.

    Args:
        layers: names of the paper's layers, or a dict from names to any layers.

    Example:
        >>> from pathlib import Path
        >>> from sklearn.pipeline import make_pipeline
        >>> from lexsem.datasets import find_occurrences
        >>> from lexsem.induction import LayeredSenseModel
        >>> lines = Path("bank.txt").read_text().splitlines()
        >>> uses = find_occurrences(lines, "bank", "simplemma:en")
        >>> pipeline = make_pipeline(FeatureExtractor(["10w"]), LayeredSenseModel(n_senses=2))
        >>> pipeline.fit_predict(uses).shape
        (32,)
    """

    layers: Mapping[str, Layer] | Sequence[str] = ("10w", "5w", "1w")

    def fit(self, items: Iterable[Any], y: object = None) -> Self:
        return self

    def transform(self, items: Iterable[Any]) -> list[Item]:
        """For each item, layer name → features."""
        return extract_features(items, self.layers)

    def __sklearn_tags__(self) -> Tags:
        return replace(super().__sklearn_tags__(), requires_fit=False)
