"""Two operations on arrays that every part needs."""

import numpy as np


def best_first(scores: np.ndarray, top: int | None = None) -> np.ndarray:
    """The positions of the `top` highest of `scores` (n,). Ties keep their order."""
    if top is not None and top < len(scores):
        contenders = np.flatnonzero(scores >= np.partition(scores, -top)[-top])
        return contenders[np.argsort(-scores[contenders], kind="stable")[:top]]
    return np.argsort(-scores, kind="stable")


def unit(vectors: np.ndarray) -> np.ndarray:
    """`vectors` (…, d) scaled to length 1. A zero vector stays zero."""
    lengths = np.linalg.norm(vectors, axis=-1, keepdims=True)
    return vectors / np.where(lengths > 0, lengths, 1)
