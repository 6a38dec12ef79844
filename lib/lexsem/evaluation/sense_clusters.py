"""SemEval's scores for induced senses that need no mapping. All are percentages, by word."""

from collections.abc import Iterator

import numpy as np
import pandas as pd
from scipy.special import comb, entr
from sklearn.metrics import v_measure_score
from sklearn.metrics.cluster import contingency_matrix

from lexsem.errors import warn_unknown
from lexsem.evaluation.sense_mapping import weight_matrix
from lexsem.formats.sense_keys import Key

_BINS = np.arange(1, 10) / 10


def cluster_scores(key: Key, gold: Key) -> pd.DataFrame:
    """2007's `F-score purity entropy` and 2010's `V-measure` and `paired F`, with each word's `n`.

    An instance takes its heaviest sense, and the unanswered ones form one more cluster. The
    official totals weigh the words by `n`.
    """
    rows = {}
    for word, truth, weights in _by_word(key, gold):
        senses = truth.argmax(axis=1)
        clusters = np.where(weights.any(axis=1), weights.argmax(axis=1), -1)
        table = contingency_matrix(senses, clusters)  # a_gc
        by_sense, by_cluster, n = table.sum(axis=1), table.sum(axis=0), len(senses)
        pairs = comb(by_sense, 2).sum() + comb(by_cluster, 2).sum()
        rows[word] = {
            "F-score": by_sense @ (2 * table / np.add.outer(by_sense, by_cluster)).max(axis=1) / n,
            "purity": table.max(axis=0).sum() / n,
            "entropy": (by_cluster * entr(table / by_cluster)).sum()
            / n
            / np.log(max(len(table), 2)),
            "V-measure": v_measure_score(senses, clusters),
            "paired F": 2 * comb(table, 2).sum() / pairs if pairs else 0.0,
        }
    return (100 * pd.DataFrame(rows).T).assign(n=[len(gold[word]) for word in rows])


def graded_scores(key: Key, gold: Key) -> pd.DataFrame:
    """2013's `fuzzy NMI`, and the `precision` and `recall` of fuzzy B-cubed, named as officially.

    The official totals are plain means over words; see `fuzzy_b_cubed`.
    """
    rows = {}
    for word, *sides in _by_word(key, gold):
        truth, found = (w / np.maximum(w.max(axis=1, keepdims=True), 1e-300) for w in sides)
        rows[word] = {"fuzzy NMI": _fuzzy_nmi(truth, found), **_b_cubed(truth, found)}
    return 100 * pd.DataFrame(rows).T


def fuzzy_b_cubed(precision: np.ndarray, recall: np.ndarray) -> float:
    """The harmonic mean of the two means over words."""
    p, r = np.mean(precision), np.mean(recall)
    return float(2 * p * r / (p + r)) if p + r else 0.0


def _by_word(key: Key, gold: Key) -> Iterator[tuple[str, np.ndarray, np.ndarray]]:
    """The gold weights (n, G) and the key's (n, S), for the instances that `gold` has."""
    lacking = [name for word in gold for name in gold[word] if not key.get(word, {}).get(name)]
    warn_unknown(lacking, "The key does not answer")
    for word, truth in gold.items():
        answers = (key.get(word, {}).get(name, {}) for name in truth)
        yield word, weight_matrix(truth.values()), weight_matrix(answers)


def _b_cubed(truth: np.ndarray, found: np.ndarray) -> dict[str, float]:
    (by_gold, gold_pairs), (by_key, key_pairs) = map(_agreement, (truth, found))
    both = np.minimum(by_gold, by_key)

    def score(agreement: np.ndarray, pairs: np.ndarray) -> float:
        ratios = np.divide(both, agreement, out=np.zeros_like(both), where=pairs & (agreement > 0))
        return float(np.mean(ratios.sum(axis=1) / np.maximum(pairs.sum(axis=1), 1)))

    return {"precision": score(by_gold, gold_pairs), "recall": score(by_key, key_pairs)}


def _agreement(weights: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """A(i, j), and whether two different instances share any sense. Both are (n, n)."""
    agreement = np.zeros((len(weights), len(weights)))
    for column in weights.T:
        rows = np.flatnonzero(column)
        agreement[np.ix_(rows, rows)] += 1 - abs(np.subtract.outer(column[rows], column[rows]))
    return agreement, ((weights > 0) @ (weights > 0).T) & ~np.eye(len(weights), dtype=bool)


def _fuzzy_nmi(truth: np.ndarray, found: np.ndarray) -> float:
    """Each sense is a variable, whose values are its weights in ten bins."""
    gold_bins, key_bins = (np.digitize(w.T, _BINS, right=True) for w in (truth, found))
    h_gold, h_key = (np.array(list(map(_entropy, bins))) for bins in (gold_bins, key_bins))
    joint = np.array([[_entropy(10 * g + c) for c in key_bins] for g in gold_bins])

    def eta(in_gold: np.ndarray, in_key: np.ndarray) -> np.ndarray:
        return entr(in_gold.T.astype(float) @ in_key / len(truth))

    # A sense must not explain another by being its complement.
    g, c = truth > 0, found > 0
    alike = eta(g, c) + eta(~g, ~c) >= eta(g, ~c) + eta(~g, c)
    shared = np.where(alike, np.add.outer(h_gold, h_key) - joint, 0).clip(min=0)
    largest = max(h_gold.sum(), h_key.sum())
    return (shared.max(axis=1).sum() + shared.max(axis=0).sum()) / 2 / largest if largest else 0.0


def _entropy(values: np.ndarray) -> float:
    return float(entr(np.bincount(values) / len(values)).sum())
