"""The best maps for a list of word pairs, in closed form, and refinement by self-learning."""

import torch
from torch import Tensor

from lexsem.alignment.matching import match, numbered
from lexsem.progress import track

_FLOOR = 1e-6  # of the largest variance: directions that the pairs do not span are not blown up


def procrustes(a: Tensor, c: Tensor) -> Tensor:
    """The orthogonal W (d, d) that minimises ‖AW − C‖, for paired rows A and C (n, d)."""
    u, _, vt = torch.linalg.svd(a.T @ c)
    return u @ vt


def rotation(x: Tensor, y: Tensor, pairs: Tensor, weights: Tensor | None = None) -> Tensor:
    """`procrustes` for the rows `pairs` (n, 2), each counted `weights` (n,) times."""
    return procrustes(*_paired(x, y, pairs, weights))


def reweighted(
    x: Tensor,
    y: Tensor,
    pairs: Tensor,
    weights: Tensor | None = None,
    emphasis: float = 0.5,
    restored: float = 1.0,
) -> tuple[Tensor, Tensor]:
    """W_x and W_y (d, d), which take both languages into a third space (Artetxe et al. 2018).

    Whiten both sides, rotate them onto their canonical directions, weigh each direction by its
    correlation to the power `emphasis`, and undo the whitening to the power `restored`. The
    defaults are VecMap's.
    """
    a, c = _paired(x, y, pairs, weights)
    (whiten_a, restore_a), (whiten_c, restore_c) = (
        matrix_powers(side.T @ side, -0.5, restored / 2) for side in (a, c)
    )
    u, s, vt = torch.linalg.svd(whiten_a @ (a.T @ c) @ whiten_c)
    return (
        whiten_a @ (u * s**emphasis) @ u.T @ restore_a @ u,
        whiten_c @ (vt.T * s**emphasis) @ vt @ restore_c @ vt.T,
    )


def matrix_powers(covariance: Tensor, *powers: float) -> list[Tensor]:
    """C to each of the `powers`. C^(−1/2) whitens."""
    variances, axes = torch.linalg.eigh(covariance)
    variances = variances.clamp(min=_FLOOR * variances[-1])
    return [(axes * variances**power) @ axes.T for power in powers]


def _paired(x: Tensor, y: Tensor, pairs: Tensor, weights: Tensor | None) -> tuple[Tensor, Tensor]:
    a, c = x[pairs[:, 0]], y[pairs[:, 1]]
    if weights is None:
        return a, c
    return a * weights.sqrt()[:, None], c * weights.sqrt()[:, None]


def refine(
    x: Tensor, y: Tensor, pairs: Tensor, seeds: Tensor, n_rounds: int, n_words: int
) -> Tensor:
    """Alternately fit a rotation to `pairs`, and pair mutual neighbours among the first `n_words`.

    The `seeds` (n, 2) join every round. Returns the rotation of the highest label-free quality.
    """
    best = []
    for _ in track(range(n_rounds), "Refining"):
        matrix = rotation(x, y, torch.cat([pairs, seeds]))
        matches = match(x[:n_words] @ matrix, y[:n_words])
        best.append((matches.quality(), matrix))
        pairs = matches.mutual_pairs()
    return max(best, key=lambda entry: entry[0])[1]


def refine_one_way(x: Tensor, y: Tensor, matrix: Tensor, seeds: Tensor, n_rounds: int) -> Tensor:
    """Refinement as DeMa-BWE's authors do it: every source word takes its best target.

    50,000 words compete, pairs within the first 25,000 are kept, and 10,000 judge a round.
    """
    best = []
    for _ in track(range(n_rounds), "Refining"):
        pairs = numbered(match(x[:50_000] @ matrix, y[:50_000]).forward.rows[:, 0])
        matrix = rotation(x, y, torch.cat([pairs[pairs.amax(dim=1) < 25_000], seeds]))
        best.append((match(x[:10_000] @ matrix, y[:10_000]).quality(), matrix))
    return max(best, key=lambda entry: entry[0])[1]
