"""Fitting the weights of the disambiguation clues to SemCor."""

from lexsem.datasets.disambiguation.semcor import load_semcor
from lexsem.experiments.experiment import Experiment, ResultRow, scored
from lexsem.nasari import SenseTagger
from lexsem.nasari.disambiguation.training import (
    FITTING_STEP,
    PRESETS,
    fit_clue_groups,
    training_clues,
)
from lexsem.workflows import wordnet_senses
from lexsem.workflows.sense_models import SENSE_DATA


def _run(step: str) -> list[ResultRow]:
    clues = training_clues(wordnet_senses(), load_semcor())
    return [
        scored(preset, clue, "weight", weight, clues.target.nunique())
        for preset, groups in PRESETS.items()
        for clue, weight in fit_clue_groups(clues, groups).items()
    ]


EXPERIMENT = Experiment(
    name="disambiguation-weights",
    summary="the weights of the clues for a model of nouns, fitted to SemCor",
    minutes=1,
    quick=True,
    data=["semcor", *SENSE_DATA],
    steps=["SemCor"],
    run=_run,
    settings={"tagger": SenseTagger().get_params(), "fitting step": FITTING_STEP},
    tolerance={"weight": 0.1},
)
