"""Telling a real alignment from a failed one, with no test dictionary.

The cosine of words with their translations cannot: a map has so many parameters that it brings
even unrelated clouds close, the more so when a few directions hold most of their variance. But no
linear map can choose which words are neighbours *within* a language. If the translations are right,
neighbours have translations that are neighbours too.
"""

from collections.abc import Sequence

import torch
from torch import Tensor
from torch.nn.functional import normalize

from lexsem.alignment.maps import Maps
from lexsem.alignment.matching import match
from lexsem.alignment.procrustes import matrix_powers
from lexsem.alignment.search import Index

MIN_AGREEMENT = 0.025
TRUST = {
    0.15: "a good map. Expect the first translation of most frequent words to be right.",
    0.08: "a fair map. Expect roughly half of the frequent words' first translations to be right.",
    0.0: "a weak map. Expect most first translations to be wrong, and check each one.",
}
_MANY_ANCHORS, _MIN_CONFIRMED = 50, 0.05
N_CHECKED = 4000  # the frequent words that every check of a map looks at
_N_NEIGHBOURS = 3


def agreement(x: Tensor, y: Tensor, maps: Maps) -> float:
    """How far the `maps` keep frequent words' neighbours, beyond what a random rotation does.

    Neighbours are found after whitening, so that every direction counts, whatever the spaces'
    effective rank. A word with no mutual translation keeps none.
    """
    x, y = x[:N_CHECKED], y[:N_CHECKED]
    u, v = whitened(x), whitened(y)
    turn = torch.empty_like(maps.forward)
    torch.nn.init.orthogonal_(turn, generator=torch.Generator().manual_seed(0))
    found, chance = (
        neighbours_kept(u, v, match(*sides).mutual_pairs())
        for sides in (maps.apply(x, y), (u @ turn, v))
    )
    return max(found - chance, 0.0)


def min_agreement(n_words: int, anchored: bool) -> float:
    """The line between failure and success.

    With few words, fitting alone keeps some neighbours. So does a map from no word pairs that
    lays groups of words on the wrong groups.
    """
    return max(MIN_AGREEMENT, 20 / n_words) * (1 if anchored else 1.5)


def whitened(vectors: Tensor) -> Tensor:
    """Unit vectors (n, d) with equal variance in every direction."""
    return normalize(vectors @ matrix_powers(vectors.T @ vectors, -0.5)[0])


def neighbours_kept(u: Tensor, v: Tensor, pairs: Tensor) -> float:
    """The share of a word's three nearest paired words whose partners are nearest to its own."""
    ours, theirs = (
        Index(side).search(side, _N_NEIGHBOURS + 1)[1][:, 1:]
        for side in (u[pairs[:, 0]], v[pairs[:, 1]])
    )
    return float((ours[:, :, None] == theirs[:, None]).sum()) / _N_NEIGHBOURS / min(len(u), len(v))


def advice(found: float) -> str:
    """What that agreement has meant in the recorded runs of `lexsem reproduce alignment-check`."""
    return next(words for least, words in TRUST.items() if found >= least)


def contradicts(x: Tensor, y: Tensor, maps: Maps, anchors: Sequence[Tensor]) -> bool:
    """Whether the `maps` bear out none of the lists of `anchors`, of which some are long.

    Spaces whose words were mixed up still have their shapes, so agreement alone would pass them.
    """
    shares = [confirmed_share(x, y, maps, pairs) for pairs in anchors if len(pairs)]
    return any(len(pairs) >= _MANY_ANCHORS for pairs in anchors) and max(shares) < _MIN_CONFIRMED


def confirmed_share(x: Tensor, y: Tensor, maps: Maps, pairs: Tensor) -> float:
    """The share of the first thousand `pairs` (n, 2) that are nearest neighbours under `maps`."""
    pairs = pairs[:1000]
    rivals = torch.cat([pairs[:, 1], torch.arange(min(N_CHECKED, len(y)))]).unique()
    mapped, moved = maps.apply(x[pairs[:, 0]], y[rivals])
    return float((rivals[Index(moved).search(mapped, 1)[1][:, 0]] == pairs[:, 1]).float().mean())
