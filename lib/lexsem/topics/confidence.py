"""How much evidence stands behind a word's best link.

Every token is linked to something, so a large share of links proves nothing. What counts is in how
many pairs the two words are found together, and how unlikely that would be by chance.
"""

import numpy as np
from scipy import sparse
from scipy.special import expit, xlogy


def link_confidence(
    source: sparse.csr_array, target: sparse.csr_array, best: np.ndarray
) -> np.ndarray:
    """(V_source,) from 0 to 1, for counts (V, D) over the pairs and each word's `best` target row.

    For two words that stand out together in k pairs it is k / (k + 1), times the probability that
    they are associated. The odds of that are their likelihood ratio, over V_target rival words.
    """
    ours, theirs = _standing_out(source), _standing_out(target)
    words, pairs = ours.nonzero()
    k = np.bincount(words, theirs[best[words], pairs] if len(words) else None, len(best))
    ratio = log_likelihood_ratio(k, ours.sum(axis=1), theirs.sum(axis=1)[best], source.shape[1])
    return k / (k + 1) * expit(ratio - np.log(target.shape[0]))


def log_likelihood_ratio(k: np.ndarray, a: np.ndarray, b: np.ndarray, n: int) -> np.ndarray:
    """G² / 2 for events in `a` and `b` of `n` trials, `k` of them shared. Negative below chance."""

    def spread(*counts: np.ndarray) -> np.ndarray:
        return np.sum([xlogy(count, count / n) for count in counts], axis=0)

    together = spread(k, a - k, b - k, n - a - b + k)
    return np.sign(k * n - a * b) * (together - spread(a, n - a) - spread(b, n - b))


def _standing_out(counts: sparse.csr_array) -> sparse.csr_array:
    """1 where a word is commoner than in the whole corpus. For a rare word, that is presence."""
    cells = counts.tocoo()
    expected = counts.sum(axis=1)[cells.row] * counts.sum(axis=0)[cells.col] / counts.sum()
    return sparse.csr_array((1.0 * (cells.data > expected), cells.coords), counts.shape)
