"""The recipe for the weights of the clues, given sense-tagged texts."""

from collections.abc import Mapping, Sequence
from copy import copy

import pandas as pd

from lexsem.nasari.base import SenseVectors
from lexsem.nasari.disambiguation.clues import CLUES, WORD_CLUES, gather_clues
from lexsem.nasari.disambiguation.tagged import TaggedText
from lexsem.nasari.disambiguation.tagger import SenseTagger
from lexsem.nasari.disambiguation.weights import CLASS_GROUPS, fit_weights

FITTING_STEP = 4  # every fourth text fits the weights, and the others the tagger that it meets
PRESETS = {
    "default": ["prior", "NASARI", "graph", "tagger"],
    "no tagger": ["prior", "NASARI", "graph"],
    "tagger alone": ["prior", "tagger"],
    "graph alone": ["prior", "graph"],
}
WORD_PRESETS = {
    "default": PRESETS["default"],
    "no tagger": PRESETS["no tagger"],
    "encoder": [*PRESETS["default"], "sense vector", "encoder"],
    "encoder, no tagger": [*PRESETS["no tagger"], "sense vector"],
    "encoder alone": ["prior", "sense vector", "encoder"],
}


def training_clues(
    model: SenseVectors, texts: Sequence[TaggedText], held_out: Sequence[int] | None = None
) -> pd.DataFrame:
    """Clues, and which candidates are `right`, for texts that neither tagger nor prior has seen.

    Args:
        held_out: the numbers of those texts; by default every fourth. They are also the sources
            that a model with an encoder leaves out of its examples.
    """
    held_out = held_out or range(0, len(texts), FITTING_STEP)
    others = [text for number, text in enumerate(texts) if number not in held_out]
    tagger, tables, n_before = SenseTagger().fit(model, others), [], 0
    for number in held_out:
        text, fair = texts[number], copy(model)
        fair.contextual_ = model.contextual_ and model.contextual_.without([number])
        clues = gather_clues(fair, text.tokens, list(text.gold), tagger=tagger, counted=text)
        tags = list(text.gold.values())
        right = [row in tags[target] for target, row in zip(clues.target, clues.row, strict=True)]
        tables.append(clues.assign(target=clues.target + n_before, right=right))
        n_before += len(tags)
    return pd.concat(tables, ignore_index=True)


def fit_clue_groups(clues: pd.DataFrame, groups: Sequence[str]) -> Mapping[str, float]:
    """The weights of these `groups` of `CLUES`, from a table of `training_clues`."""
    names = [clue for group in groups for clue in CLUES[group]]
    return {
        clue: round(w, 2) for clue, w in fit_weights(clues, clues.right.to_numpy(), names).items()
    }


def fit_word_weights(
    clues: pd.DataFrame, groups: Sequence[str], by_class: bool
) -> Mapping[str, list[float]]:
    """The same for `WORD_CLUES`, for nouns, verbs and modifiers: `by_class`, or all alike."""
    names = [clue for group in groups for clue in WORD_CLUES[group]]
    parts = [part for _, part in clues.groupby(clues["class"].map(CLASS_GROUPS) * by_class)]
    fitted = [fit_weights(part, part.right.to_numpy(), names) for part in parts] * (3 // len(parts))
    return {clue: [round(own[clue], 2) for own in fitted] for clue in names}
