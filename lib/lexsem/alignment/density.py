"""One language's Gaussian mixture, with the weights that depend on the source word's rank."""

import math

import torch
from torch import Tensor
from torch.nn.functional import embedding_bag

from lexsem.alignment.search import Index

_BLOCK_ENTRIES = 2**22
# Terms below e⁻⁶⁰ of the largest cannot change a float32 sum, and exp handles them very slowly.
_NEGLIGIBLE = -60.0


class Mixture:
    """p(u | i) = Σ_j π(j | i) 𝒩(u; y_j, σ²I), where π(j | i) ∝ exp(−|ln r_j − ln r_i| / τ).

    Args:
        means: (N, d) the unit vectors y_j, most frequent first.
        variance, temperature: σ² and τ. With an infinite τ the weights are equal.
        n_candidates: sum over only this many of the closest means; None for all of them.
    """

    def __init__(
        self, means: Tensor, variance: float, temperature: float, n_candidates: int | None = None
    ) -> None:
        self.means, self.variance, self.temperature = means, variance, temperature
        self.n_candidates, self._index = n_candidates, Index(means)
        self._all = torch.arange(len(means), device=means.device)
        self._halves = means.square().sum(dim=1) / 2
        # The sum over j splits at r_i, into running sums from either end.
        powers = torch.arange(1, len(means) + 1, dtype=torch.float64).log() / temperature
        above = (-powers).flip(0).logcumsumexp(0).flip(0).roll(-1)
        above[-1] = -math.inf
        self._sums = torch.stack([powers.logcumsumexp(0), above]).to(means)

    def log_weights(self, rows: Tensor, columns: Tensor) -> Tensor:
        """ln π(j | i), shape (B, k), for source `rows` (B,) and the means' `columns` (·, k)."""
        own, theirs = ((r + 1).to(self.means).log() / self.temperature for r in (rows, columns))
        below, above = self._sums[:, rows.clamp(max=len(self.means) - 1)]
        return (
            -(own[:, None] - theirs).abs_().add_(torch.logaddexp(below - own, above + own)[:, None])
        )

    def log_density(self, points: Tensor, rows: Tensor) -> Tensor:
        """ln p(point | i), shape (B,), with a gradient for the `points` (B, d) only."""
        log_sum, centres = self.posterior(points.detach(), rows)
        # The gradient is known, so a term that is zero hands it to autograd.
        pull = ((points - points.detach()) * centres - points.square() / 2).sum(dim=1)
        normaliser = points.shape[1] / 2 * math.log(2 * math.pi * self.variance)
        return log_sum + pull / self.variance - normaliser

    def posterior(self, points: Tensor, rows: Tensor) -> tuple[Tensor, Tensor]:
        """ln Σ_j π_j exp((u·y_j − ‖y_j‖² / 2) / σ²) (B,), and the posterior mean of y (B, d)."""
        if self.n_candidates:
            columns = self._index.screen(points, self.n_candidates)[1]
            log_sum, shares = self._shares(self._index.products(points, columns), rows, columns)
            return log_sum, embedding_bag(
                columns, self.means, mode="sum", per_sample_weights=shares
            )
        size = max(1, _BLOCK_ENTRIES // len(self.means)) if points.is_cpu else len(points)
        log_sums, centres = [], []
        for block, own in zip(points.split(size), rows.split(size), strict=True):
            log_sum, shares = self._shares(block @ self.means.T, own, self._all)
            log_sums.append(log_sum)
            centres.append(shares @ self.means)
        return torch.cat(log_sums), torch.cat(centres)

    def _shares(self, products: Tensor, rows: Tensor, columns: Tensor) -> tuple[Tensor, Tensor]:
        table = products.sub_(self._halves[columns]).div_(self.variance)
        peak = table.add_(self.log_weights(rows, columns)).amax(dim=1, keepdim=True)
        total = table.sub_(peak).clamp_(min=_NEGLIGIBLE).exp_().sum(dim=1, keepdim=True)
        return (total.log() + peak)[:, 0], table.div_(total)
