"""Merging the senses of a word that are too close to tell apart."""

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from scipy.cluster import hierarchy
from scipy.spatial.distance import squareform
from sklearn.preprocessing import normalize

from lexsem.errors import InputError
from lexsem.nasari.base import SenseVectors
from lexsem.nasari.senses import Nasari

MERGE_THRESHOLD = 0.43
_WALK_NODES, _WALK_TOLERANCE = 1000, 3e-5


def walk_overlap(model: SenseVectors, rows: ArrayLike, others: ArrayLike) -> np.ndarray:
    """Σ √(p q) for the random walks p and q from senses given by position. The arrays broadcast."""
    graph, both = model.inventory_.graph, np.array(np.broadcast_arrays(rows, others), int)
    distinct, which = np.unique(both, return_inverse=True)
    starts = graph.starts(distinct)
    roots = normalize(graph.pagerank(starts, _WALK_NODES, tolerance=_WALK_TOLERANCE).sqrt())
    first, second = which.reshape(2, -1)
    return (roots[first] * roots[second]).sum(axis=1).reshape(both.shape[1:])


def closeness(model: SenseVectors, rows: ArrayLike, others: ArrayLike) -> np.ndarray:
    """The mean of the combined score, the embedded score and the `walk_overlap`.

    A kind of vector that the model lacks is left out.
    """
    kinds = ["combined"] * isinstance(model, Nasari) + ["embedded"] * (model.embedded_ is not None)
    scores = [np.nan_to_num(model.score_rows(rows, others, kind)) for kind in kinds]
    return np.mean([*scores, walk_overlap(model, rows, others)], axis=0)


def sense_tree(model: SenseVectors, word: str) -> np.ndarray:
    """SciPy's linkage matrix for `model.senses(word)`: average linkage on 1 − `closeness`."""
    rows = np.array(model.inventory_.senses(word))
    if len(rows) < 2:
        raise InputError(f"A tree needs two senses or more, and {word!r} has {len(rows)}.")
    distances = 1 - closeness(model, rows[:, None], rows)
    return hierarchy.linkage(squareform(distances.clip(min=0), checks=False), "average")


def cluster_senses(
    model: SenseVectors, word: str, threshold: float = MERGE_THRESHOLD
) -> pd.DataFrame:
    """`sense gloss cluster`: groups whose mean closeness reaches `threshold`, numbered from 0."""
    senses = model.senses(word)
    if len(senses) < 2:
        return senses.assign(cluster=0)
    labels = hierarchy.fcluster(sense_tree(model, word), 1 - threshold, "distance")
    return senses.assign(cluster=pd.factorize(labels)[0])


def merges_by_paper(model: Nasari, rows: ArrayLike, others: ArrayLike) -> np.ndarray:
    """The paper's rule for senses given by position: a score of 0.5, on five shared dimensions."""
    close = model.score_rows(rows, others, "combined") >= 0.5
    return close & (model.lexical_.n_shared(rows, others) >= 5)
