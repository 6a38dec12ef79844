"""Scoring induced senses by mapping them to gold senses (Agirre and Soroa 2007)."""

import zlib
from collections.abc import Iterable, Mapping, Sequence
from itertools import compress

import numpy as np
import pandas as pd
from sklearn.model_selection import KFold

from lexsem.errors import InputError
from lexsem.formats.sense_keys import Answer, Key

Split = tuple[Key, Key]  # the gold answers that give the mapping, and those that are scored


def map_clusters(train: np.ndarray, gold: np.ndarray, test: np.ndarray) -> np.ndarray:
    """A gold sense's column (m,) for each row of `test` (m, S), or −1 if it stays unanswered.

    Rows of `train` (n, S) and `test` hold an instance's weight for each cluster, and rows of `gold`
    (n, G) its share of each gold sense. Ties go to the first sense. An instance whose clusters
    never occur in training stays unanswered.
    """
    mass = train.T @ gold
    totals = mass.sum(axis=1, keepdims=True)
    scores = test @ np.divide(mass, totals, out=np.zeros(mass.shape), where=totals > 0)
    return np.where(scores.any(axis=1), scores.argmax(axis=1), -1)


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
    labels = np.unique_inverse(gold).inverse_indices
    truth = np.eye(labels.max() + 1)[labels]
    correct = sum(
        np.sum(map_clusters(weights[train], truth[train], weights[test]) == labels[test])
        for train, test in KFold(n_folds, shuffle=True, random_state=0).split(labels)
    )
    return float(100 * correct / len(labels))


def supervised_counts(key: Key, splits: Iterable[Split]) -> pd.DataFrame:
    """Each word's `correct`, `answered` and `total` instances, summed over the `splits`.

    SemEval's supervised recall is all that are correct over the total.
    """
    rows = []
    for mapping, scored in splits:
        for word, tests in scored.items():
            known, answers = mapping.get(word, {}), key.get(word, {})
            weights = weight_matrix(answers.get(name, {}) for name in [*known, *tests])
            truth = weight_matrix([*known.values(), *tests.values()]) > 0
            shares = truth / np.maximum(truth.sum(axis=1, keepdims=True), 1)
            n = len(known)
            chosen = map_clusters(weights[:n], shares[:n], weights[n:])
            right = truth[n:][np.arange(len(tests)), chosen] & (chosen >= 0)
            rows.append((word, right.sum(), (chosen >= 0).sum(), len(tests)))
    counts = pd.DataFrame(rows, columns=["word", "correct", "answered", "total"])
    return counts.groupby("word").sum()


def folds(
    gold: Key, groups: Mapping[str, Mapping[str, str]] | None = None, n_repeats: int = 5
) -> list[Split]:
    """Repeated five-fold cross-validation within each word. Each of the `groups` stays whole."""
    splits: list[Split] = []
    for word, answers in gold.items():
        names = sorted(answers)
        units = np.unique_inverse([groups[word][name] for name in names] if groups else names)
        if len(units.values) < 2:
            raise InputError(f"{word} has too few instances, or groups of them, to divide.")
        rng = np.random.default_rng(zlib.crc32(word.encode()))
        for _ in range(n_repeats):
            fold_of = rng.permutation(len(units.values))[units.inverse_indices] % 5
            for fold in np.unique(fold_of):
                mapping, scored = (
                    {name: answers[name] for name in compress(names, side)}
                    for side in (fold_of != fold, fold_of == fold)
                )
                splits.append(({word: mapping}, {word: scored}))
    return splits


def weight_matrix(answers: Iterable[Answer]) -> np.ndarray:
    """(n, S) each answer's weights, the senses being in alphabetical order."""
    answers = list(answers)
    columns = {sense: column for column, sense in enumerate(sorted(set().union(*answers)))}
    weights = np.zeros((len(answers), max(len(columns), 1)))
    for row, answer in zip(weights, answers, strict=True):
        row[[columns[sense] for sense in answer]] = list(answer.values())
    return weights
