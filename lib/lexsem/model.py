"""What all four methods' models have in common."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

import numpy as np
import pandas as pd
from sklearn.base import BaseEstimator

from lexsem.errors import NotFittedError
from lexsem.formats.model_file import read_model, write_model


class Model(BaseEstimator, ABC):
    """A scikit-learn estimator that can be saved without pickle.

    Subclasses are dataclasses whose fields are the settings. Fitted attributes end in `_`.
    """

    def save(self, path: str | Path) -> None:
        """Write the settings and the fitted state to one file."""
        contents = {"settings": self.get_params(), **self._state()}
        write_model(Path(path), type(self).__name__, contents)

    @classmethod
    def load(cls, path: str | Path) -> Self:
        """Open a model that `save` wrote."""
        contents = read_model(Path(path), cls.__name__)
        model = cls(**contents.pop("settings"))
        model._restore(contents)
        return model

    @abstractmethod
    def _state(self) -> dict[str, Any]:
        """The fitted state, as arrays and JSON values."""

    @abstractmethod
    def _restore(self, state: dict[str, Any]) -> None:
        """Set the fitted attributes from what `_state` returned."""

    if not TYPE_CHECKING:  # a visible __getattr__ would hide misspelt attributes from mypy

        def __getattr__(self, name: str) -> Any:
            fitted = any(attribute.endswith("_") for attribute in vars(self))
            if name.endswith("_") and not name.startswith("_") and not fitted:
                raise NotFittedError(f"Call fit or load before using this {type(self).__name__}.")
            return object.__getattribute__(self, name)


def best_first(scores: np.ndarray, top: int | None = None) -> np.ndarray:
    """The positions of the `top` highest of `scores` (n,). Ties keep their order."""
    if top is not None and top < len(scores):
        contenders = np.flatnonzero(scores >= np.partition(scores, -top)[-top])
        return contenders[np.argsort(-scores[contenders], kind="stable")[:top]]
    return np.argsort(-scores, kind="stable")


def translation_table(
    scored_words: Iterable[tuple[str, np.ndarray]], candidates: Sequence[str], top: int
) -> pd.DataFrame:
    """Rank `candidates` for each (word, scores) pair: `word rank translation score`."""
    rows = [
        (word, rank, candidates[column], float(scores[column]))
        for word, scores in scored_words
        for rank, column in enumerate(best_first(scores, top), start=1)
    ]
    return pd.DataFrame(rows, columns=["word", "rank", "translation", "score"])
