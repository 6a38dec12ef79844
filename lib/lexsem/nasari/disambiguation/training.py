"""The recipe for the weights of the clues, given sense-tagged texts."""

from collections.abc import Mapping, Sequence

import pandas as pd

from lexsem.nasari.base import SenseVectors
from lexsem.nasari.disambiguation.clues import CLUES, gather_clues
from lexsem.nasari.disambiguation.tagged import TaggedText
from lexsem.nasari.disambiguation.tagger import SenseTagger
from lexsem.nasari.disambiguation.weights import fit_weights

FITTING_STEP = 4  # every fourth text fits the weights, and the others the tagger that it meets
PRESETS = {
    "default": ["prior", "NASARI", "graph", "tagger"],
    "no tagger": ["prior", "NASARI", "graph"],
    "tagger alone": ["prior", "tagger"],
    "graph alone": ["prior", "graph"],
}


def training_clues(model: SenseVectors, texts: Sequence[TaggedText]) -> pd.DataFrame:
    """Clues, and which candidates are `right`, for texts that neither tagger nor prior has seen."""
    others = [text for number, text in enumerate(texts) if number % FITTING_STEP]
    tagger, tables, n_before = SenseTagger().fit(model, others), [], 0
    for text in texts[::FITTING_STEP]:
        clues = gather_clues(model, text.tokens, list(text.gold), tagger=tagger, counted=text)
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
