"""Fitting the weights of the disambiguation clues to SemCor."""

from collections.abc import Mapping, Sequence

import pandas as pd

from lexsem.datasets.semcor import load_semcor
from lexsem.experiments.experiment import Experiment, Row, scored
from lexsem.nasari import SenseTagger, SenseVectors
from lexsem.nasari.disambiguation.clues import CLUES, gather_clues
from lexsem.nasari.disambiguation.weights import fit_weights
from lexsem.workflows import wordnet_senses
from lexsem.workflows.sense_models import SENSE_DATA

FITTING_STEP = 4  # every fourth text fits the weights, and the others the tagger that it meets
PRESETS = {
    "default": ["prior", "NASARI", "graph", "tagger"],
    "no tagger": ["prior", "NASARI", "graph"],
    "tagger alone": ["prior", "tagger"],
    "graph alone": ["prior", "graph"],
}


def training_clues(model: SenseVectors) -> pd.DataFrame:
    """Clues, and which candidates are `right`, for texts that neither tagger nor prior has seen."""
    texts = load_semcor()
    others = [text for number, text in enumerate(texts) if number % FITTING_STEP]
    tagger, tables, n_before = SenseTagger().fit(model, others), [], 0
    for text in texts[::FITTING_STEP]:
        clues = gather_clues(model, text.tokens, list(text.gold), tagger=tagger, counted=text)
        tags = list(text.gold.values())
        right = [row in tags[target] for target, row in zip(clues.target, clues.row, strict=True)]
        tables.append(clues.assign(target=clues.target + n_before, right=right))
        n_before += len(tags)
    return pd.concat(tables, ignore_index=True)


def fitted(clues: pd.DataFrame, groups: Sequence[str]) -> Mapping[str, float]:
    names = [clue for group in groups for clue in CLUES[group]]
    return {
        clue: round(w, 2) for clue, w in fit_weights(clues, clues.right.to_numpy(), names).items()
    }


def _run(step: str) -> list[Row]:
    clues = training_clues(wordnet_senses())
    return [
        scored(preset, clue, "weight", weight, clues.target.nunique())
        for preset, groups in PRESETS.items()
        for clue, weight in fitted(clues, groups).items()
    ]


EXPERIMENT = Experiment(
    name="disambiguation-weights",
    summary="the weights of `lexsem disambiguate`, fitted to SemCor",
    minutes=1,
    quick=True,
    data=["semcor", *SENSE_DATA],
    steps=["SemCor"],
    run=_run,
    settings={"tagger": SenseTagger().get_params(), "fitting step": FITTING_STEP},
    tolerance={"weight": 0.1},
)
