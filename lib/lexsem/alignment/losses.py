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
    """ln Σ_j π_j 𝒩(point; mean_j, σ²I), shape (B,), with a gradient for the points only.

    Args:
        points: (B, d).
        means: (N, d), one fixed Gaussian per word.
        log_weights: (N,) or, for each point its own, (B, N).
    """
    with torch.no_grad():
        # ‖u − y‖² is expanded, so that one (B, N) table is filled once and then changed in place.
        table = log_weights - means.square().sum(dim=1) / (2 * variance)
        table = table.expand(len(points), -1).contiguous().addmm_(points / variance, means.T)
        peak = table.amax(dim=1, keepdim=True)
        total = table.sub_(peak).clamp_(min=_NEGLIGIBLE).exp_().sum(dim=1, keepdim=True)
        slope = table @ means / (total * variance)  # the posterior mean of the words, over σ²
    # The second term is zero. It hands autograd the gradient, without a pass over the table.
    log_sum = (total.log() + peak)[:, 0] + ((points - points.detach()) * slope).sum(dim=1)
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
