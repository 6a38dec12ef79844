"""What all four methods' models have in common."""

from abc import ABC, abstractmethod
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

from sklearn.base import BaseEstimator

from lexsem.errors import NotFittedError
from lexsem.formats.model_file import read_model, reading, write_model


class Model(BaseEstimator, ABC):
    """A scikit-learn estimator that can be saved without pickle.

    Subclasses are dataclasses whose fields are the settings. Fitted attributes end in `_`.
    """

    def save(self, path: str | Path) -> None:
        """Write the settings, the fitted state and `preprocessing` to one file, atomically."""
        write_model(Path(path), type(self).__name__, self._contents())

    @classmethod
    def load(cls, path: str | Path) -> Self:
        """Open a model that `save` wrote."""
        contents = read_model(Path(path), cls.__name__)
        with reading(Path(path)):
            return cls._from_contents(contents)

    @property
    def preprocessing(self) -> dict[str, Any]:
        """How the training text was turned into words, so that new text can be treated alike."""
        return self.__dict__.setdefault("_preprocessing", {})

    def _contents(self) -> dict[str, Any]:
        return {"settings": self.get_params(), "preprocessing": self.preprocessing, **self._state()}

    @classmethod
    def _from_contents(cls, contents: dict[str, Any]) -> Self:
        model = cls(**contents["settings"])
        model.preprocessing.update(contents["preprocessing"])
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
