"""Sense models for several words, fitted side by side and saved as one file."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Self

import numpy as np
import pandas as pd

from lexsem.errors import InputError, require_choice
from lexsem.induction.layered import LayeredSenseModel
from lexsem.induction.layers import DEFAULT_LAYERS, Item, extract_features
from lexsem.model import Model
from lexsem.parallel import parallel_map
from lexsem.text import Occurrence

_USES_PER_SENSE = 50
_USES_SAMPLED = 8000  # over all chains: a small corpus can afford several


@dataclass(eq=False, repr=False, kw_only=True)
class WordSenses(Model):
    """One `LayeredSenseModel` for each target word. A word's senses do not depend on the others.

    Args:
        n_senses: S; by default one for every 50 uses of a word, from 2 to 8.
        layers: the names of the feature layers.

    Attributes:
        models_: word → its model.
    """

    n_senses: int | None = None
    layers: Sequence[str] = DEFAULT_LAYERS
    random_state: int | None = 0

    def fit(self, occurrences: Mapping[str, Sequence[Occurrence]]) -> Self:
        """Induce senses from each word's uses."""
        tasks = []
        for word, uses in occurrences.items():
            n_senses = self.n_senses
            if n_senses is None:
                n_senses = min(8, max(2, len(uses) // _USES_PER_SENSE))
            if len(uses) < max(n_senses, 1):
                raise InputError(f"{word!r} has {len(uses)} uses, too few for {n_senses} senses.")
            n_chains = min(8, max(1, _USES_SAMPLED // len(uses)))
            settings = LayeredSenseModel(
                n_senses=n_senses, n_chains=n_chains, random_state=self.random_state
            )
            tasks.append((settings, extract_features(uses, self.layers)))
        self.models_ = dict(zip(occurrences, parallel_map(_fit, tasks, "Words"), strict=True))
        return self

    def label(self, word: str, occurrences: Sequence[Occurrence] | None = None) -> pd.DataFrame:
        """`sense probability` for new `occurrences` of `word`, or else for the training ones."""
        require_choice("The word", word, self.models_)
        model = self.models_[word]
        theta = model.theta_
        if occurrences is not None:
            theta = model.predict_proba(extract_features(occurrences, self.layers))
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


def _fit(task: tuple[LayeredSenseModel, list[Item]]) -> LayeredSenseModel:
    return task[0].fit(task[1])
