"""WiC, by token vectors and by senses; and what WordNet's examples leak."""

from functools import partial

import numpy as np
import pandas as pd
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from lexsem.datasets.disambiguation.wic import load_wic
from lexsem.evaluation.intervals import mean_interval
from lexsem.experiments.encoders.models import BERT
from lexsem.experiments.experiment import Experiment, ResultRow, require_packages, scored
from lexsem.nasari import SenseVectors
from lexsem.nasari.disambiguation.clues import gather_clues_apart
from lexsem.nasari.disambiguation.weights import probabilities, word_weights
from lexsem.nasari.examples import DICTIONARY
from lexsem.workflows import contextual_senses
from lexsem.workflows.sense_models import SENSE_DATA

_TRAINING = 4  # every fourth training pair is plenty for three weights
_SYSTEMS = {
    "Cosine of the tokens": ["cosine"],
    "Same sense": ["same sense"],
    "Tokens and senses": ["cosine", "same sense", "sense cosine"],
}


def pair_features(model: SenseVectors, pairs: pd.DataFrame) -> pd.DataFrame:
    """For each pair of uses: their `cosine`, P(`same sense`), and their senses' mean cosine.

    NASARI's vectors are built from WordNet's examples, so only the prior and the encoder choose.
    """
    assert model.contextual_
    uses = [use for pair in zip(pairs["first"], pairs.second, strict=True) for use in pair]
    weights = word_weights("encoder alone")
    clues = gather_clues_apart(model, uses, clues=weights)
    chances, tokens = (
        probabilities(clues, weights).to_numpy(),
        model.contextual_.token_vectors(uses),
    )
    entries = [
        (uses[n].tokens[uses[n].position].lemma, s) for n, s in clues[["target", "row"]].values
    ]
    distinct = list(dict.fromkeys(entries))
    vectors = dict(
        zip(distinct, (e.vector() for e in model.contextual_.evidence(distinct)), strict=True)
    )
    candidates, rows = clues.groupby("target").indices, []
    for first in range(0, len(uses), 2):
        same = alike = np.nan
        if first in candidates:
            p, q = chances[candidates[first]], chances[candidates[first + 1]]
            senses = np.array([vectors[entries[row]] for row in candidates[first]])
            same, alike = p @ q, p @ senses @ senses.T @ q
        rows.append((tokens[first] @ tokens[first + 1], same, alike))
    table = pd.DataFrame(rows, columns=_SYSTEMS["Tokens and senses"])
    return table.fillna(table.mean())


def _run(step: str) -> list[ResultRow]:
    require_packages("transformers")
    model, rows = contextual_senses(BERT), []
    assert model.contextual_
    if step == "Fair":
        model = model.with_encoder(model.contextual_.without([DICTIONARY]))
    parts = {
        "train": load_wic("train")[::_TRAINING],
        "dev": load_wic("dev"),
        "test": load_wic("test"),
    }
    features = {name: pair_features(model, pairs) for name, pairs in parts.items()}
    for name in ("dev", "test"):
        right = {}
        for system, columns in _SYSTEMS.items():
            classifier = make_pipeline(StandardScaler(), LogisticRegression())
            classifier.fit(features["train"][columns], parts["train"].same)
            right[system] = 100.0 * (
                classifier.predict(features[name][columns]) == parts[name].same
            )
        row = partial(scored, f"{step}, {name}", n=len(parts[name]))
        rows += [row(system, "accuracy", mean_interval(hits)) for system, hits in right.items()]
        gain = mean_interval(right["Tokens and senses"] - right["Cosine of the tokens"])
        rows.append(row("Tokens and senses | Cosine of the tokens", "gain", gain))
    return rows


EXPERIMENT = Experiment(
    name="wic",
    summary="Word-in-Context with BERT, without and with WordNet's examples; needs transformers",
    minutes=10,
    quick=False,
    data=["wic", "semcor", *SENSE_DATA],
    steps=["Fair", "Leaky"],
    run=_run,
    settings={"encoder": BERT, "training step": _TRAINING},
    tolerance={"accuracy": 1.5, "gain": 1.5},
)
