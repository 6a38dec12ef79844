"""What all four methods' models have in common."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from html import escape
from typing import TYPE_CHECKING, Any, Self

from sklearn.base import BaseEstimator

from lexsem.errors import NotFittedError
from lexsem.formats.model_file import read_model, reading, write_model
from lexsem.formats.paths import PathLike, as_path


class Model(BaseEstimator, ABC):
    """A scikit-learn estimator that can be saved without pickle.

    Subclasses are dataclasses whose fields are the settings. Fitted attributes end in `_`, and a
    query before `fit` raises `NotFittedError`. In a notebook, a fitted model shows its `facts`.

    Example:
        >>> from lexsem.topics import BilingualLDA
        >>> model = BilingualLDA(min_count=1).fit([["pez"], ["mar"]], [["fish"], ["sea"]])
        >>> model.save("tiny.lexsem")
        >>> BilingualLDA.load("tiny.lexsem").facts()["source words"]
        2
    """

    def save(self, path: PathLike) -> None:
        """Write the settings, the fitted state and `preprocessing` to one file, atomically."""
        write_model(as_path(path), type(self).__name__, self.contents())

    @classmethod
    def load(cls, path: PathLike) -> Self:
        """Open a model of this class that `save` wrote. `lexsem.load` opens any."""
        contents = read_model(as_path(path), cls.__name__)
        with reading(as_path(path)):
            return cls.from_contents(contents)

    @property
    def preprocessing(self) -> dict[str, Any]:
        """How the training text was turned into words, so that new text can be treated alike."""
        return self.__dict__.setdefault("_preprocessing", {})

    @abstractmethod
    def facts(self) -> dict[str, object]:
        """What the fitted model holds: a few sizes and names, each under a label."""

    def contents(self, prefix: str = "") -> dict[str, Any]:
        """All that `save` writes. A `prefix` keeps it apart within another model's state."""
        whole = {"settings": self.get_params(), "preprocessing": self.preprocessing}
        return {prefix + name: value for name, value in (whole | self._state()).items()}

    @classmethod
    def from_contents(cls, contents: Mapping[str, Any], prefix: str = "") -> Self:
        own = {k.removeprefix(prefix): v for k, v in contents.items() if k.startswith(prefix)}
        model = cls(**cls._settings(own["settings"]))
        model.preprocessing.update(own["preprocessing"])
        model._restore(own)
        return model

    @classmethod
    def _settings(cls, saved: dict[str, Any]) -> dict[str, Any]:
        """Today's settings, for those in a file of any format."""
        return saved

    @abstractmethod
    def _state(self) -> dict[str, Any]:
        """The fitted state, as arrays and JSON values."""

    @abstractmethod
    def _restore(self, state: dict[str, Any]) -> None:
        """Set the fitted attributes from what `_state` returned."""

    def __sklearn_is_fitted__(self) -> bool:
        return any(name.endswith("_") for name in vars(self))

    def _repr_mimebundle_(self, **_: Any) -> dict[str, str]:
        facts = self.facts() if self.__sklearn_is_fitted__() else {"fitted": "not yet"}
        shown = {k: f"{v:,}" if isinstance(v, int) else str(v) for k, v in facts.items()}
        rows = (f"<tr><th>{escape(k)}</th><td>{escape(v)}</td></tr>" for k, v in shown.items())
        return {
            "text/plain": "\n".join([repr(self), *(f"  {k}: {v}" for k, v in shown.items())]),
            "text/html": f"<p><code>{escape(repr(self))}</code></p><table>{''.join(rows)}</table>",
        }

    def _repr_html_(self) -> str:
        return self._repr_mimebundle_()["text/html"]

    if not TYPE_CHECKING:  # a visible __getattr__ would hide misspelt attributes from mypy

        def __getattr__(self, name: str) -> Any:
            learned = name.endswith("_") != name.startswith("_")
            if learned and not self.__sklearn_is_fitted__():
                raise NotFittedError(f"Call fit or load before using this {type(self).__name__}.")
            return object.__getattribute__(self, name)
