"""The best rotation for a list of word pairs, and its refinement by self-learning."""

import torch
from torch import Tensor

from lexsem.alignment.retrieval import best_matches, match_quality, mutual_pairs
from lexsem.progress import track


def procrustes(a: Tensor, c: Tensor) -> Tensor:
    """The orthogonal W (d, d) that minimises ‖AW − C‖, for paired rows A and C (n, d)."""
    u, _, vt = torch.linalg.svd(a.T @ c)
    return u @ vt


def refine(
    x: Tensor, y: Tensor, matrix: Tensor, seeds: Tensor, n_rounds: int, n_words: int
) -> tuple[Tensor, float]:
    """Alternately pair mutual CSLS neighbours among the first `n_words`, and refit on them.

    The `seeds` (n, 2) join every round. Returns the map with the highest label-free quality, and
    that quality. The starting `matrix` is returned only if `n_rounds` is 0: a map that is not
    orthogonal can raise cosines just by squeezing the space.
    """
    frequent_x, frequent_y = x[:n_words], y[:n_words]
    maps, qualities = [matrix], []
    for done in track(range(n_rounds + 1), "Refining"):
        mapped = frequent_x @ maps[-1]
        choices, mutual = best_matches(mapped, frequent_y)
        qualities.append(match_quality(mapped, frequent_y, choices))
        if done < n_rounds:
            pairs = torch.cat([mutual_pairs(choices, mutual), seeds])
            maps.append(procrustes(x[pairs[:, 0]], y[pairs[:, 1]]))
    best = max(range(1, len(maps)), key=qualities.__getitem__, default=0)
    return maps[best], qualities[best]
