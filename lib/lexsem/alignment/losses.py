"""The terms of DeMa-BWE's objective (Zhou, Ma, Wang and Neubig 2019). Vectors are rows."""

import math

import torch
from torch import Tensor

from lexsem.alignment.space import log_ranks

# A component this far below the best adds under 1e-26 of it. Raising smaller terms to this floor
# changes no float, and spares the processor the subnormal numbers that it multiplies so slowly.
_NEGLIGIBLE = -60.0


def rank_log_weights(rows: Tensor, n_components: int, temperature: float) -> Tensor:
    """ln π(j | i), shape (B, N): words favour components of about their own frequency rank."""
    gaps = (rows[:, None] + 1).log() - log_ranks(n_components)
    return gaps.abs_().div_(-temperature).log_softmax(dim=1)


def mixture_log_density(
    points: Tensor, means: Tensor, log_weights: Tensor, variance: float
) -> Tensor:
    """ln Σ_j π_j 𝒩(point; mean_j, σ²I), shape (B,).

    Args:
        points: (B, d).
        means: (N, d), one fixed Gaussian per word.
        log_weights: (N,) or, for each point its own, (B, N).
    """
    # ‖u − y‖² is expanded, so that the only large step is one matrix product.
    offsets = log_weights - means.square().sum(dim=1) / (2 * variance)
    logits = torch.addmm(offsets, points / variance, means.T)
    with torch.no_grad():
        peak = logits.amax(dim=1, keepdim=True)
    log_sum = (logits - peak).clamp(min=_NEGLIGIBLE).exp().sum(dim=1).log() + peak[:, 0]
    log_normaliser = points.shape[1] / 2 * math.log(2 * math.pi * variance)
    return log_sum - points.square().sum(dim=1) / (2 * variance) - log_normaliser


def flow_log_density(
    points: Tensor, matrix: Tensor, means: Tensor, log_weights: Tensor, variance: float
) -> Tensor:
    """ln q(x) = ln p(xW) + ln |det W|, shape (B,): the target density, pulled back through W."""
    volume = torch.linalg.slogdet(matrix).logabsdet
    return mixture_log_density(points @ matrix, means, log_weights, variance) + volume


def cosine_loss(a: Tensor, b: Tensor) -> Tensor:
    """The mean of 1 − cos(a_i, b_i)."""
    return 1 - torch.cosine_similarity(a, b).mean()


def back_translation_loss(points: Tensor, there: Tensor, back: Tensor) -> Tensor:
    """How far a round trip through both maps turns the `points`."""
    return cosine_loss(points @ there @ back, points)
