"""How far apart two corpora's uses of a word are, beyond what chance would give.

Uses within one document are alike, so chance deals out whole documents, called blocks.
"""

import numpy as np
from scipy import sparse

_FLOOR = 0.02  # added to each m, since a few uses can have nothing in common by chance


def relabellings(is_second: np.ndarray, n_deals: int, rng: np.random.Generator) -> np.ndarray:
    """(1 + P, B) which blocks are the second corpus: in truth, and then in P random deals."""
    return np.vstack([is_second, rng.permuted(np.tile(is_second, (n_deals, 1)), axis=1)])


def contrasts(features: np.ndarray, blocks: np.ndarray, labels: np.ndarray) -> np.ndarray:
    """(1 + P,) 1 − m₁₂ / √(m₁₁ m₂₂) under each of `labels`, for uses' `features` (n, d).

    m is the mean inner product of two different uses from those corpora, as in Part 3. So the
    contrast is 0 if uses are as alike across the corpora as within them, however many they are. A
    deal that leaves a corpus fewer than two uses gives NaN.
    """
    present, which, sizes = np.unique(blocks, return_inverse=True, return_counts=True)
    members = sparse.csr_array((np.ones(len(blocks)), (which, np.arange(len(blocks)))))
    sums, own = members @ features, members @ np.einsum("nd,nd->n", features, features)
    products, sides = sums @ sums.T, np.array([~labels[:, present], labels[:, present]], float)
    totals, n = sides @ products, sides @ sizes
    n[n < 2] = np.nan
    across = np.sum(totals[0] * sides[1], axis=1) / (n[0] * n[1])
    within = (np.sum(totals * sides, axis=2) - sides @ own) / (n * (n - 1))
    floor = _FLOOR * own.sum() / len(blocks) + 1e-12
    return 1 - (across + floor) / np.sqrt(np.prod(within.clip(min=0) + floor, axis=0))


def excess(dealt: np.ndarray) -> float:
    """The true contrast minus the mean and one standard deviation of the deals', from (1 + P,).

    The deviation keeps a word from leading merely because its few uses make it noisy.
    """
    return float(dealt[0] - np.nanmean(dealt) - np.nanstd(dealt))


def standard_scores(dealt: np.ndarray) -> np.ndarray:
    """(W, 1 + P) z: each word's contrasts in standard deviations from their mean."""
    centre, spread = (f(dealt, axis=-1, keepdims=True) for f in (np.nanmean, np.nanstd))
    return np.nan_to_num((dealt - centre) / np.maximum(spread, 1e-9))


def false_discovery_rates(z: np.ndarray) -> np.ndarray:
    """(W,) q for each word: the share of those as extreme as it that chance would account for.

    Args:
        z: (W, 1 + P) `standard_scores`, under the same deals for every word.
    """
    true, everything = z[:, 0], np.sort(z, axis=None)
    by_chance = (z.size - everything.searchsorted(true)) / z.shape[1]
    order = np.argsort(true)
    rates = by_chance / (len(true) - true[order].searchsorted(true))
    rates[order] = np.minimum.accumulate(rates[order])
    return rates.clip(max=1)
