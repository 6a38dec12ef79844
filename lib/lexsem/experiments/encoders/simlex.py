"""MaxSim on all three word classes of SimLex-999."""

import warnings

import pandas as pd

from lexsem.datasets.relations.word_similarity import load_simlex
from lexsem.datasets.word_vectors import load_vectors
from lexsem.errors import UnknownWordWarning
from lexsem.evaluation.ratings import spearman
from lexsem.experiments.encoders.models import BERT
from lexsem.experiments.experiment import Experiment, ResultRow, require_packages, scored
from lexsem.workflows import contextual_senses
from lexsem.workflows.sense_models import SENSE_DATA


def _run(pos: str) -> list[ResultRow]:
    require_packages("transformers")
    model, ratings, vectors = contextual_senses(BERT), load_simlex(pos), load_vectors("en")
    pairs = list(zip(ratings.word1, ratings.word2, strict=True))
    with warnings.catch_warnings(action="ignore", category=UnknownWordWarning):
        systems = {
            "Word vectors": pd.Series([vectors.similarity(*pair) for pair in pairs]),
            "Embedded": model.similarity(pairs, kind="embedded", pos=pos).score,
            "Embedded, class not given": model.similarity(pairs, kind="embedded").score,
            "Contextual": model.similarity(pairs, pos=pos).score,
        }
    return [
        scored(f"{pos.title()}s", system, "Spearman", spearman(scores, ratings.rating), len(pairs))
        for system, scores in systems.items()
    ]


EXPERIMENT = Experiment(
    name="all-words-similarity",
    summary="SimLex-999's nouns, verbs and adjectives, with and without BERT; needs transformers",
    minutes=5,
    quick=False,
    data=["semcor", *SENSE_DATA],
    steps=["noun", "verb", "adjective"],
    run=_run,
    settings={"encoder": BERT},
    tolerance={"Spearman": 0.02},
)
