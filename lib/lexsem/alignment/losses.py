"""The terms of DeMa-BWE's loss, and the map that minimises them for fixed posteriors."""

import torch
from torch import Tensor

from lexsem.alignment.density import Mixture
from lexsem.alignment.procrustes import matrix_powers
from lexsem.processor import rough_dtype


def direction_losses(
    points: Tensor,
    rows: Tensor,
    there: Tensor,
    back: Tensor,
    mixture: Mixture,
    anchors: tuple[Tensor, Tensor],
) -> Tensor:
    """(3,) the density, back-translation and identical-word losses of the map `there`.

    Args:
        points: (B, d) the source words `rows` (B,), with noise.
        anchors: the vectors (K, d) of some source words, and those of their translations.
    """
    rough = mixture.n_candidates is not None and points.is_cpu and rough_dtype() == torch.bfloat16
    with torch.autocast("cpu", enabled=rough):
        mapped = points @ there
        returned, anchored = mapped @ back, anchors[0] @ there
    log_q = mixture.log_density(mapped.to(points.dtype), rows) + log_volume(there)
    turns = cosine_loss(returned, points), cosine_loss(anchored, anchors[1])
    return torch.stack([-log_q.mean(), *turns])


def log_volume(matrix: Tensor) -> Tensor:
    """ln |det W|, with its gradient W⁻ᵀ. Nothing here checks for errors, which stalls a GPU."""
    fixed = matrix.detach().cpu() if matrix.is_mps else matrix.detach()  # Apple's GPUs lack LU
    factors, pivots, _ = torch.linalg.lu_factor_ex(fixed)
    identity = torch.eye(len(fixed), dtype=fixed.dtype, device=fixed.device)
    gradient = torch.linalg.lu_solve(factors, pivots, identity).T.to(matrix.device)
    value = factors.diagonal().abs().log().sum().to(matrix.device)
    return value + ((matrix - matrix.detach()) * gradient).sum()


def cosine_loss(a: Tensor, b: Tensor) -> Tensor:
    """The mean of 1 − cos(a_i, b_i), or 0 if there are no rows."""
    a = a.to(b.dtype)
    cosines = (a * b).sum(dim=1) / (a.norm(dim=1) * b.norm(dim=1))
    return (1 - cosines).sum() / max(len(a), 1)


def best_flow(covariance: Tensor, cross: Tensor, variance: float) -> Tensor:
    """The W (d, d) that maximises ln |det W| − E‖xW − m‖² / 2σ², given C = E[xᵀx] and M = E[xᵀm].

    With C^(−1/2) M = U S Vᵀ, it is C^(−1/2) U diag((s + √(s² + 4σ²)) / 2) Vᵀ.
    """
    [whiten] = matrix_powers(covariance, -0.5)
    u, s, vt = torch.linalg.svd(whiten @ cross)
    return whiten @ (u * (s + (s.square() + 4 * variance).sqrt()) / 2) @ vt
