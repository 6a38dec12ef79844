"""Fitting the weights of the clues to SemCor, for all word classes and with an encoder."""

from lexsem.datasets.disambiguation.semcor import FULLY_TAGGED, load_semcor
from lexsem.experiments.encoders.models import BERT
from lexsem.experiments.experiment import Experiment, ResultRow, require_packages, scored
from lexsem.nasari.disambiguation.training import (
    FITTING_STEP,
    WORD_PRESETS,
    fit_word_weights,
    training_clues,
)
from lexsem.workflows import contextual_senses, wordnet_senses
from lexsem.workflows.sense_models import SENSE_DATA

GROUPS = ("nouns", "verbs", "modifiers")
_STEPS = {"Static": FITTING_STEP, "Encoder": 18}  # every so many texts fit the weights


def _run(step: str) -> list[ResultRow]:
    model, encoded = wordnet_senses(all_words=True), step == "Encoder"
    if encoded:
        require_packages("transformers")
        model = contextual_senses(BERT, model)
    clues = training_clues(model, load_semcor(all_words=True), range(0, FULLY_TAGGED, _STEPS[step]))
    return [
        scored(preset, clue, f"weight for {group}", weight, clues.target.nunique())
        for preset, groups in WORD_PRESETS.items()
        if ("sense vector" in groups) == encoded
        # The encoder's few texts are not enough for each class to have weights of its own.
        for clue, weights in fit_word_weights(clues, groups, by_class=not encoded).items()
        for group, weight in zip(GROUPS, weights, strict=True)
    ]


EXPERIMENT = Experiment(
    name="word-weights",
    summary="the weights of `lexsem disambiguate`, fitted to SemCor; needs transformers",
    minutes=10,
    quick=False,
    data=["semcor", *SENSE_DATA],
    steps=list(_STEPS),
    run=_run,
    settings={"encoder": BERT, "fitting steps": _STEPS},
    tolerance={f"weight for {group}": 1 for group in GROUPS},
)
