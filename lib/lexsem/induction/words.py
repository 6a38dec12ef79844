"""Sense models for several words, fitted side by side and saved as one file."""

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import islice
from typing import Any, Self

import numpy as np
import pandas as pd
from sklearn.base import clone

from lexsem.errors import InputError, require_choice, require_type
from lexsem.induction.base import Items, SenseModel
from lexsem.induction.layered import LayeredSenseModel
from lexsem.model import Model
from lexsem.parallel import parallel_map


@dataclass(eq=False, repr=False, kw_only=True)
class WordSenses(Model):
    """One `LayeredSenseModel` for each target word. A word's senses do not depend on the others.

    Args:
        n_senses: S; by default each word's is chosen.
        random_state: the seed; None for a different result each time.

    Attributes:
        models_: word → its model.

    Example:
        >>> items = [{"words": ["loan", "money"]}, {"words": ["river", "water"]}] * 10
        >>> WordSenses().fit({"bank": items}).summary().senses.tolist()
        [2]
    """

    n_senses: int | None = None
    random_state: int | None = 0

    def fit(self, items: Mapping[str, Items], y: object = None) -> Self:
        """Induce senses from the features of each word's uses. `y` is ignored."""
        require_type("items", items, Mapping, "a dict from each word to its list of items")
        least = self.n_senses or 2
        for word, uses in items.items():
            if len(uses) < least:
                raise InputError(f"{word!r} has {len(uses)} uses, too few for {least} senses.")
        self.models_ = fit_each(LayeredSenseModel(**self.get_params()), items)
        return self

    def fit_predict(self, items: Mapping[str, Items], y: object = None) -> dict[str, np.ndarray]:
        """`fit`, and then each word's `labels_`."""
        return {word: model.labels_ for word, model in self.fit(items).models_.items()}

    def predict(self, items: Mapping[str, Items]) -> dict[str, np.ndarray]:
        """For each word, the most probable sense of each new use."""
        return {word: self.label(word, uses).sense.to_numpy() for word, uses in items.items()}

    def facts(self) -> dict[str, object]:
        shown = {f"“{w}”": describe_senses(m) for w, m in islice(self.models_.items(), 20)}
        return {"words": len(self.models_), **shown}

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
        state: dict[str, Any] = {"words": list(self.models_)}
        for number, model in enumerate(self.models_.values()):
            state |= model.contents(f"{number}/")
        return state

    def _restore(self, state: dict[str, Any]) -> None:
        parts: list[dict[str, Any]] = [{} for _ in state["words"]]
        for key, value in state.items():
            number, nested, name = key.partition("/")
            if nested:
                parts[int(number)][name] = value
        models = map(LayeredSenseModel.from_contents, parts)
        self.models_ = dict(zip(state["words"], models, strict=True))


def fit_each(settings: SenseModel, items: Mapping[str, Items]) -> dict[str, SenseModel]:
    """A copy of the model `settings` fitted to each word's items, in parallel."""
    tasks = [(clone(settings), uses) for uses in items.values()]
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
