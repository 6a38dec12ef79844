"""Scoring induced senses by mapping them to gold senses (Agirre and Soroa 2007)."""

from collections.abc import Sequence

import numpy as np
from sklearn.model_selection import KFold

from lexsem.errors import InputError


def map_clusters(train: np.ndarray, gold: np.ndarray, test: np.ndarray) -> np.ndarray:
    """Predict a gold sense for each row of `test` (m, S), given `train` (n, S) and its `gold` (n,).

    Rows hold an instance's weight for each cluster. Ties go to the alphabetically first sense. An
    instance whose clusters never occur in training stays unanswered: None.
    """
    senses, columns = np.unique(gold, return_inverse=True)
    mass = train.T @ np.eye(len(senses))[columns]
    totals = mass.sum(axis=1, keepdims=True)
    scores = test @ np.divide(mass, totals, out=np.zeros_like(mass), where=totals > 0)
    predicted = senses[scores.argmax(axis=1)].astype(object)
    predicted[~scores.any(axis=1)] = None
    return predicted


def mapping_accuracy(clusters: np.ndarray, gold: Sequence[str], n_folds: int = 5) -> float:
    """The percentage of instances whose mapped sense is right, by shuffled cross-validation.

    `clusters` holds a label (n,) or weights (n, S) for each instance. One cluster for all gives
    the most-frequent-sense baseline.
    """
    if len(clusters) != len(gold) or len(gold) < n_folds:
        raise InputError(
            f"Need a gold sense for each instance, and at least {n_folds} instances; got "
            f"{len(clusters)} instances and {len(gold)} senses."
        )
    weights = np.asarray(clusters)
    if weights.ndim == 1:
        weights = weights[:, None] == np.unique(weights)
    labels = np.asarray(gold)
    correct = sum(
        np.sum(map_clusters(weights[train], labels[train], weights[test]) == labels[test])
        for train, test in KFold(n_folds, shuffle=True, random_state=0).split(labels)
    )
    return float(100 * correct / len(labels))
