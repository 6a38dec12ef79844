"""How much each clue counts: a multinomial logistic regression over each word's senses."""

import tomllib
from collections.abc import Mapping, Sequence
from pathlib import Path

import numpy as np
import pandas as pd
from scipy.optimize import minimize

# Each clue's weight; or three, for nouns, for verbs, and for adjectives and adverbs
Weights = Mapping[str, float | Sequence[float]]
_WORD_WEIGHTS = Path(__file__).with_name("word_weights.toml")
CLASS_GROUPS = {"n": 0, "v": 1, "a": 2, "r": 2}
# For an inventory of nouns. Fitted to SemCor by `lexsem reproduce disambiguation-weights`.
WEIGHTS: dict[str, dict[str, float]] = {
    "default": {
        "prior": 0.49,
        "lower-case name": -2.25,
        "near words": 2.72,
        "near senses": 7.81,
        "wide senses": 6.81,
        "whole text": 2.34,
        "degree": 0.27,
        "walk": 4.68,
        "usual near": 30.88,
        "usual wide": 60.46,
        "next words": 0.33,
        "words beyond": 0.25,
    },
    "no tagger": {
        "prior": 0.61,
        "lower-case name": -2.33,
        "near words": 4.23,
        "near senses": 7.74,
        "wide senses": 9.4,
        "whole text": 2.38,
        "degree": 0.28,
        "walk": 4.94,
    },
    "tagger alone": {
        "prior": 0.63,
        "lower-case name": -2.33,
        "usual near": 43.3,
        "usual wide": 105.32,
        "next words": 0.32,
        "words beyond": 0.24,
    },
    "graph alone": {"prior": 0.61, "lower-case name": -2.31, "degree": 0.25, "walk": 9.13},
}


def word_weights(preset: str) -> Weights:
    """Those for an inventory of all word classes. `lexsem reproduce word-weights` fits them."""
    return tomllib.loads(_WORD_WEIGHTS.read_text(encoding="utf-8"))[preset]


def probabilities(clues: pd.DataFrame, weights: Weights) -> pd.Series:
    """Each candidate's share of exp(Σ weight × clue) among those of its target."""
    table = np.array([np.broadcast_to(weight, 3) for weight in weights.values()], float).T
    groups = clues["class"].map(CLASS_GROUPS).to_numpy(int) if "class" in clues else 0
    scores = (clues[list(weights)] * table[groups]).sum(axis=1)
    odds = np.exp(scores - scores.groupby(clues.target).transform("max"))
    return odds / odds.groupby(clues.target).transform("sum")


def fit_weights(clues: pd.DataFrame, right: np.ndarray, names: Sequence[str]) -> dict[str, float]:
    """The weights of the clues `names` that make the `right` candidates most likely.

    `clues` is sorted by target. A target with no right candidate is ignored.
    """
    usable = pd.Series(right, clues.index).groupby(clues.target).transform("any").to_numpy()
    values, right = clues.loc[usable, list(names)].to_numpy(float), right[usable]
    _, starts, which = np.unique(clues.target[usable], return_index=True, return_inverse=True)
    scales = np.maximum(values.std(axis=0), 1e-9)
    values = values / scales

    def loss(weights: np.ndarray) -> tuple[float, np.ndarray]:
        scores = values @ weights
        odds = np.exp(scores - np.maximum.reduceat(scores, starts)[which]) + 1e-300
        total, won = np.add.reduceat(odds, starts), np.add.reduceat(odds * right, starts)
        excess = odds / total[which] - odds * right / won[which]
        return float(np.mean(np.log(total / won))), values.T @ excess / len(starts)

    fitted = minimize(loss, np.zeros(len(names)), jac=True, method="BFGS", tol=1e-7).x
    return dict(zip(names, (fitted / scales).tolist(), strict=True))
