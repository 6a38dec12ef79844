"""Whether some pairs fix the rest of a map: a second opinion on a map of low agreement.

Noisy vectors with no close neighbours, such as synthetic ones, can be aligned well and still keep
few neighbours. What speaks for them is that a rotation fitted to a few pairs finds the others.
"""

import torch
from torch import Tensor

from lexsem.alignment.agreement import N_CHECKED, confirmed_share, whitened
from lexsem.alignment.maps import Maps
from lexsem.alignment.matching import match
from lexsem.alignment.procrustes import rotation
from lexsem.alignment.search import Index

_MIN_HELD_OUT = 0.15
_N_DRAWS = 5


def is_vouched_for(
    x: Tensor, y: Tensor, maps: Maps, dictionary: Tensor, generator: torch.Generator
) -> bool:
    """Whether the `maps` are stable, or follow a `dictionary` that predicts its own entries.

    Stability is taken after whitening: at a low effective rank, any rough map has it. Unrelated
    clouds then reach about 1.3 / √d.
    """
    frequent_x, frequent_y = x[:N_CHECKED], y[:N_CHECKED]
    pairs = match(*maps.apply(frequent_x, frequent_y)).mutual_pairs()
    least = max(0.25, 1.7 / x.shape[1] ** 0.5)
    if stability(whitened(frequent_x), whitened(frequent_y), pairs, generator) >= least:
        return True
    return (
        len(dictionary) > 0
        and min(
            confirmed_share(x, y, maps, dictionary), held_out_precision(x, y, dictionary, generator)
        )
        >= _MIN_HELD_OUT
    )


def stability(x: Tensor, y: Tensor, pairs: Tensor, generator: torch.Generator) -> float:
    """The share of a map's `pairs` (n, 2) that a rotation fitted to only d others finds again."""
    n_fitted = min(x.shape[1], len(pairs) // 2)
    return _recovered(x, y, pairs, n_fitted, pairs[:, 1], generator)


def held_out_precision(x: Tensor, y: Tensor, pairs: Tensor, generator: torch.Generator) -> float:
    """The share of a dictionary's `pairs` (n, 2) found by a rotation fitted to the other words'."""
    first = {source: row for row, source in reversed(list(enumerate(pairs[:, 0].tolist())))}
    pairs = pairs[sorted(first.values())[:N_CHECKED]]
    rivals = torch.cat([pairs[:, 1], torch.arange(min(N_CHECKED, len(y)))]).unique()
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
