"""Telling a real alignment from a failed one, with no test dictionary.

Quality alone cannot: a rotation has so many parameters that it brings even unrelated clouds close.
But then each pair is close only because it was fitted, and a few of them say little about the rest.
"""

import torch
from torch import Tensor

from lexsem.alignment.maps import Maps
from lexsem.alignment.matching import match
from lexsem.alignment.procrustes import rotation
from lexsem.alignment.search import Index

MIN_HELD_OUT = 0.1
_N_WORDS = 4000
_N_DRAWS = 5


def min_stability(n_dimensions: int) -> float:
    """The line between failure and success; the alignment experiments measure both sides of it.

    In few dimensions even unrelated clouds reach about 1.3 / √d, so there the line is higher.
    """
    return max(0.25, 1.7 / n_dimensions**0.5)


def stability(x: Tensor, y: Tensor, maps: Maps, generator: torch.Generator) -> float:
    """The share of the `maps`' mutual pairs that a rotation fitted to only d others finds again."""
    pairs = match(*maps.apply(x[:_N_WORDS], y[:_N_WORDS])).mutual_pairs()
    n_fitted = min(x.shape[1], len(pairs) // 2)
    return _recovered(x, y, pairs, n_fitted, pairs[:, 1], generator)


def held_out_precision(x: Tensor, y: Tensor, pairs: Tensor, generator: torch.Generator) -> float:
    """The share of a dictionary's `pairs` (n, 2) found by a rotation fitted to the other words'."""
    first = {source: row for row, source in reversed(list(enumerate(pairs[:, 0].tolist())))}
    pairs = pairs[sorted(first.values())[:_N_WORDS]]
    rivals = torch.cat([pairs[:, 1], torch.arange(min(_N_WORDS, len(y)))]).unique()
    return _recovered(x, y, pairs, 4 * len(pairs) // 5, rivals, generator)


def _recovered(
    x: Tensor, y: Tensor, pairs: Tensor, n_fitted: int, rivals: Tensor, generator: torch.Generator
) -> float:
    if not n_fitted:
        return 0.0
    hits, index = [], Index(y[rivals])
    for _ in range(_N_DRAWS):
        shuffled = pairs[torch.randperm(len(pairs), generator=generator)]
        fitted, tested = shuffled[:n_fitted], shuffled[n_fitted:]
        chosen = rivals[index.search(x[tested[:, 0]] @ rotation(x, y, fitted), 1)[1][:, 0]]
        hits.append(chosen == tested[:, 1])
    return float(torch.cat(hits).float().mean())
