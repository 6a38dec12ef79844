"""DeMa-BWE: aligning word vectors by matching their densities."""

from dataclasses import dataclass
from typing import Any, Self

import numpy as np
import pandas as pd
import torch
from torch import Tensor

from lexsem.alignment.base import Aligner
from lexsem.alignment.losses import (
    back_translation_loss,
    cosine_loss,
    flow_log_density,
    rank_log_weights,
)
from lexsem.alignment.procrustes import procrustes
from lexsem.alignment.retrieval import best_matches, match_quality
from lexsem.errors import InputError, require_choice, require_counts, require_positive
from lexsem.progress import track

_TERMS = ("density", "back_translation", "identical")


@dataclass(eq=False, repr=False, kw_only=True)
class DeMaBWE(Aligner):
    """Two linear flows, each making one language's words likely under the other's density.

    Zhou, Ma, Wang and Neubig (2019). The defaults suit a laptop, unlike `paper`'s schedule.
    `Aligner` lists the remaining settings.

    Args:
        n_components: N, the frequent words that make up each Gaussian mixture.
        source_variance, target_variance: σ²_x and σ²_y, of each language's Gaussians. By default
            3 / d, which is the authors' 0.01 in 300 dimensions.
        temperature: τ. The lower it is, the more a word prefers words of its own frequency.
        back_translation_weight: λ.
        identical_weight: α.
        start: "procrustes" on the anchoring pairs, or "random" orthogonal matrices.
        n_steps, batch_size, learning_rate: Adam's schedule; B words a language in each step.
        check_every: steps between checkpoints. Each direction keeps its checkpoint of the
            highest label-free quality.

    Attributes:
        history_: one row per checkpoint: `step`, the mean `density`, `back_translation` and
            `identical` losses since the last one, `forward_quality` and `backward_quality`.
    """

    n_components: int = 5000
    source_variance: float | None = None
    target_variance: float | None = None
    temperature: float = 2.0
    back_translation_weight: float = 0.5
    identical_weight: float = 10.0
    start: str = "procrustes"
    n_steps: int = 300
    batch_size: int = 512
    learning_rate: float = 0.001
    check_every: int = 75

    @classmethod
    def paper(cls, **changes: Any) -> Self:
        """The authors' training schedule for English with Spanish, French or German."""
        preset = cls(
            n_components=20_000, start="random", n_steps=150_000, batch_size=2048, check_every=5000
        )
        return preset.set_params(**changes)

    def reversed(self) -> Self:
        exchanged = {
            "source_variance": self.target_variance,
            "target_variance": self.source_variance,
        }
        return super().reversed().set_params(**exchanged)

    def _fit_maps(self, x: Tensor, y: Tensor, seeds: Tensor) -> tuple[Tensor, Tensor]:
        self._check_settings()
        generator = self._generator()
        anchors = x[seeds[:, 0]], y[seeds[:, 1]]
        maps = [matrix.requires_grad_() for matrix in self._starting_maps(anchors, generator)]
        optimiser = torch.optim.Adam(maps, lr=self.learning_rate)
        weights = torch.tensor([1.0, self.back_translation_weight, self.identical_weight])

        best = [(-np.inf, matrix) for matrix in maps]
        history, recent = [], []
        for step in track(range(1, self.n_steps + 1), "Matching densities"):
            terms = self._losses((x, y), anchors, maps, generator)
            if not terms.isfinite().all():
                raise InputError(f"Training diverged at step {step}. Lower learning_rate.")
            optimiser.zero_grad()
            (weights @ terms).backward()
            optimiser.step()
            recent.append(terms.tolist())
            if step % self.check_every == 0 or step == self.n_steps:
                current = [matrix.detach().clone() for matrix in maps]
                qualities = self._quality(x, y, current[0]), self._quality(y, x, current[1])
                for side in (0, 1):
                    if qualities[side] > best[side][0]:
                        best[side] = qualities[side], current[side]
                history.append([step, *np.mean(recent, axis=0), *qualities])
                recent = []
        self._set_history(history)
        return best[0][1], best[1][1]

    def _losses(
        self,
        spaces: tuple[Tensor, Tensor],
        anchors: tuple[Tensor, Tensor],
        maps: list[Tensor],
        generator: torch.Generator,
    ) -> Tensor:
        """The three `_TERMS` on fresh batches, each summed over both directions."""
        variances = self._variances()
        terms = torch.zeros(len(_TERMS))
        for ours, theirs in ((0, 1), (1, 0)):
            words, means = spaces[ours][: self.n_components], spaces[theirs][: self.n_components]
            rows = torch.randint(len(words), (self.batch_size,), generator=generator)
            noise = torch.randn(self.batch_size, words.shape[1], generator=generator)
            points = words[rows] + variances[ours] ** 0.5 * noise
            log_weights = rank_log_weights(rows, len(means), self.temperature)
            log_q = flow_log_density(points, maps[ours], means, log_weights, variances[theirs])
            terms[0] -= log_q.mean()
            terms[1] += back_translation_loss(points, maps[ours], maps[theirs])
            terms[2] += cosine_loss(anchors[ours] @ maps[ours], anchors[theirs])
        return terms

    def _starting_maps(
        self, anchors: tuple[Tensor, Tensor], generator: torch.Generator
    ) -> list[Tensor]:
        if self.start == "procrustes":
            return [procrustes(*anchors), procrustes(*anchors[::-1])]
        d = anchors[0].shape[1]
        return [torch.nn.init.orthogonal_(torch.empty(d, d), generator=generator) for _ in range(2)]

    def _quality(self, x: Tensor, y: Tensor, matrix: Tensor) -> float:
        mapped, targets = x[: self.n_frequent] @ matrix, y[: self.n_frequent]
        return match_quality(mapped, targets, best_matches(mapped, targets)[0])

    def _variances(self) -> list[float]:
        given = self.source_variance, self.target_variance
        return [3 / len(self.source_.mean) if variance is None else variance for variance in given]

    def _density(self) -> dict[str, float]:
        return {"variance": self._variances()[1], "temperature": self.temperature}

    def _check_settings(self) -> None:
        counts = ("n_components", "n_steps", "batch_size", "check_every")
        require_counts(1, **{name: getattr(self, name) for name in counts})
        require_positive(temperature=self.temperature, learning_rate=self.learning_rate)
        require_positive(source_variance=self._variances()[0], target_variance=self._variances()[1])
        require_choice("start", self.start, ("procrustes", "random"))
        if min(self.back_translation_weight, self.identical_weight) < 0:
            raise InputError("back_translation_weight and identical_weight cannot be negative.")

    def _set_history(self, rows: list[Any]) -> None:
        columns = ["step", *_TERMS, "forward_quality", "backward_quality"]
        self.history_ = pd.DataFrame(rows, columns=columns)

    def _state(self) -> dict[str, Any]:
        return super()._state() | {"history": list(self.history_.itertuples(index=False))}

    def _restore(self, state: dict[str, Any]) -> None:
        super()._restore(state)
        self._set_history(state["history"])
