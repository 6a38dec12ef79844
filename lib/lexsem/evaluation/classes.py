"""Scores for labels, in a form quick enough to be bootstrapped. Labels are numbers."""

import numpy as np
from scipy.stats import rankdata


def auc(gold: np.ndarray, scores: np.ndarray) -> float:
    """The chance that a positive item outscores a negative one, ties counting half."""
    n = gold.sum()
    return float((rankdata(scores) @ gold - n * (n + 1) / 2) / (n * (len(gold) - n)))


def binary_f1(gold: np.ndarray, chosen: np.ndarray) -> float:
    return float(200 * (gold @ chosen) / (gold.sum() + chosen.sum()))


def micro_f1(gold: np.ndarray, labels: np.ndarray) -> float:
    """In per cent. A label of −1 is no answer, which costs recall but not precision."""
    return float(200 * np.sum(gold == labels) / (len(gold) + np.sum(labels >= 0)))


def macro_f1(gold: np.ndarray, labels: np.ndarray) -> float:
    """The mean F1 of the classes that occur in `gold`."""
    classes = np.unique(gold)[:, None]
    due, given = gold == classes, labels == classes
    return float(np.mean(200 * (due & given).sum(axis=1) / (due.sum(axis=1) + given.sum(axis=1))))
