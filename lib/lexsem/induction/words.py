"""Sense models for several words, fitted side by side and saved as one file."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Self

import numpy as np
import pandas as pd

from lexsem.errors import InputError, require_choice
from lexsem.induction.base import Items, SenseModel
from lexsem.induction.layered import LayeredSenseModel
from lexsem.model import Model
from lexsem.parallel import parallel_map


@dataclass(eq=False, repr=False, kw_only=True)
class WordSenses(Model):
    """One `LayeredSenseModel` for each target word. A word's senses do not depend on the others.

    Args:
        n_senses: S; by default each word's is chosen.

    Attributes:
        models_: word → its model.
    """

    n_senses: int | None = None
    random_state: int | None = 0

    def fit(self, items: Mapping[str, Items]) -> Self:
        """Induce senses from the features of each word's uses."""
        least = self.n_senses or 2
        for word, uses in items.items():
            if len(uses) < least:
                raise InputError(f"{word!r} has {len(uses)} uses, too few for {least} senses.")
        self.models_ = fit_each(LayeredSenseModel(**self.get_params()), items)
        return self

    def summary(self) -> pd.DataFrame:
        """`word uses senses distinctness`, a row for each word. See `SenseModel.distinctness_`."""
        rows = [(w, *model.theta_.shape, model.distinctness_) for w, model in self.models_.items()]
        table = pd.DataFrame(rows, columns=["word", "uses", "senses", "distinctness"])
        return table.astype({"distinctness": float})

    def label(self, word: str, items: Items | None = None) -> pd.DataFrame:
        """`sense probability` for new uses of `word`, or else for the training ones."""
        require_choice("The word", word, self.models_)
        model = self.models_[word]
        theta = model.theta_ if items is None else model.predict_proba(items)
        return pd.DataFrame({"sense": np.argmax(theta, axis=1), "probability": theta.max(axis=1)})

    def _state(self) -> dict[str, Any]:
        parts = enumerate(model._contents() for model in self.models_.values())
        flat = {f"{n}/{name}": value for n, part in parts for name, value in part.items()}
        return {"words": list(self.models_), **flat}

    def _restore(self, state: dict[str, Any]) -> None:
        parts: list[dict[str, Any]] = [{} for _ in state["words"]]
        for key, value in state.items():
            number, nested, name = key.partition("/")
            if nested:
                parts[int(number)][name] = value
        models = map(LayeredSenseModel._from_contents, parts)
        self.models_ = dict(zip(state["words"], models, strict=True))


def fit_each(settings: SenseModel, items: Mapping[str, Items]) -> dict[str, SenseModel]:
    """A copy of the model `settings` fitted to each word's items, in parallel."""
    tasks = [(type(settings)(**settings.get_params()), uses) for uses in items.values()]
    return dict(zip(items, parallel_map(_fit, tasks, "Words"), strict=True))


def describe_senses(model: SenseModel) -> str:
    """The number of senses and how distinct they are, in words."""
    n_uses, n_senses = model.theta_.shape
    found = f"{n_senses} sense{'s' * (n_senses > 1)} in {n_uses:,} uses"
    if model.distinctness_ is None or not isinstance(model, LayeredSenseModel):
        return f"{found}."
    least, clear = model.thresholds_.distinctness, model.thresholds_.clear
    if model.distinctness_ < least:
        verdict = "no division stands out"
    else:
        verdict = "clearly divided" if model.distinctness_ >= clear else "narrowly divided"
    return (
        f"{found}; {verdict} (distinctness {model.distinctness_:.2f}, where {least:.2f} is needed)."
    )


def _fit(task: tuple[SenseModel, Items]) -> SenseModel:
    return task[0].fit(task[1])
