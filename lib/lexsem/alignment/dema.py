"""DeMa-BWE: aligning word vectors by matching their densities."""

import hashlib
import logging
import math
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self

import pandas as pd
import torch
from torch import Tensor

from lexsem.alignment.base import Aligner
from lexsem.alignment.density import Mixture
from lexsem.alignment.losses import best_flow, direction_losses
from lexsem.alignment.maps import Maps
from lexsem.alignment.matching import match
from lexsem.alignment.procrustes import procrustes, refine_one_way
from lexsem.alignment.training import Training
from lexsem.errors import (
    InputError,
    require_choice,
    require_counts,
    require_optional_counts,
    require_positive,
)
from lexsem.processor import best_device
from lexsem.progress import track

log = logging.getLogger(__name__)
_HISTORY = [
    "step",
    "density",
    "back_translation",
    "identical",
    "forward_quality",
    "backward_quality",
]
_VARIANCES = ("source_variance", "target_variance", "source_noise", "target_noise")
# The authors' settings for each target of English: the four variances in that order, K and α.
_PUBLISHED = {
    **dict.fromkeys(["de", "es", "fr"], (0.01, 0.01, 0.01, 0.01, 2000, 10)),
    "ru": (0.01, 0.01, 0.01, 0.01, 6000, 10),
    **dict.fromkeys(["el", "fi", "hu", "pl"], (0.01, 0.015, 0.01, 0.015, 6000, 10)),
    "tr": (0.01, 0.015, 0.01, 0.015, 10_000, 10),
    "et": (0.01, 0.02, 0.01, 0.02, 8000, 10),
    "zh": (0.02, 0.015, 0.01, 0.015, 6000, 5),
    "ja": (0.02, 0.015, 0.015, 0.02, 4000, 10),
}
Pair = tuple[Tensor, Tensor]


@dataclass(eq=False, repr=False, kw_only=True)
class DeMaBWE(Aligner):
    """Two linear flows, each making one language's words likely under the other's density.

    Zhou, Ma, Wang and Neubig (2019). The defaults suit a laptop, unlike `paper`'s schedule.
    `Aligner` lists the remaining settings.

    Args:
        solver: "adam" is the paper's. "closed-form" alternates `n_passes` times between the
            posteriors of all N words and the best map for them; it has no back-translation.
        n_passes: of the closed-form solver.
        n_components: N, the frequent words that make up each Gaussian mixture.
        n_candidates: how many of a point's closest Gaussians count. With None, all do, and nothing
            is computed in reduced precision.
        source_variance, target_variance: σ²_x and σ²_y, of each language's Gaussians. By default
            3 / d, which is the authors' 0.01 in 300 dimensions.
        source_noise, target_noise: the variances of the noise on sampled words; by default those.
        temperature: τ. The lower it is, the more a word prefers words of its own frequency. With
            None, the mixture weights are equal.
        density_weight, back_translation_weight, identical_weight: 1, λ and α.
        start: "procrustes" on the anchoring pairs, or "random" orthogonal matrices.
        n_steps, batch_size, learning_rate: Adam's schedule; B words a language in each step. It
            runs on CUDA or MPS if either is present.
        check_every: Adam's steps between checks. Each direction keeps the map that had the highest
            label-free quality at one.
        checkpoints: a folder in which each check is saved. A fit with the same vectors and settings
            resumes from there.
        refinement: "mutual" pairs, or the authors' "one-way" pairs.

    Attributes:
        history_: one row for each of Adam's checks: `step`, the mean `density`, `back_translation`
            and `identical` losses since the last one, `forward_quality` and `backward_quality`.

    Example:
        >>> from lexsem.formats import read_vectors
        >>> spaces = read_vectors("en.vec"), read_vectors("es.vec")
        >>> DeMaBWE().fit(*spaces).translate("dog", top=1).translation.tolist()
        ['perro']
    """

    solver: str = "closed-form"
    n_components: int = 10_000
    n_candidates: int | None = 16
    source_variance: float | None = None
    target_variance: float | None = None
    source_noise: float | None = None
    target_noise: float | None = None
    temperature: float | None = 2.0
    density_weight: float = 1.0
    back_translation_weight: float = 0.5
    identical_weight: float = 10.0
    start: str = "procrustes"
    n_passes: int = 8
    n_steps: int = 600
    batch_size: int = 512
    learning_rate: float = 0.001
    check_every: int = 150
    checkpoints: str | None = None
    refinement: str = "mutual"

    @classmethod
    def paper(cls, language: str = "es", **changes: Any) -> Self:
        """The authors' settings for fastText's Wikipedia vectors, from English into `language`."""
        require_choice("The paper's language", language, sorted(_PUBLISHED))
        names = (*_VARIANCES, "n_identical", "identical_weight")
        preset = cls(
            solver="adam",
            n_components=20_000,
            n_candidates=None,
            start="random",
            n_steps=150_000,
            batch_size=2048,
            check_every=5000,
            refinement="one-way",
        )
        return preset.set_params(**dict(zip(names, _PUBLISHED[language], strict=True)) | changes)

    def reversed(self) -> Self:
        others = [getattr(self, _VARIANCES[i ^ 1]) for i in range(4)]
        return super().reversed().set_params(**dict(zip(_VARIANCES, others, strict=True)))

    def _needs_pairs(self) -> bool:
        return self.start != "random"

    def _fit_maps(self, x: Tensor, y: Tensor, seeds: Tensor) -> Maps:
        self._check_settings()
        generator, d = self._generator(), x.shape[1]
        anchors = x[seeds[:, 0]], y[seeds[:, 1]]
        if self.start == "procrustes":
            maps = [procrustes(*anchors), procrustes(*anchors[::-1])]
        else:
            maps = [torch.nn.init.orthogonal_(torch.empty(d, d), generator=generator) for _ in "xy"]
        self._set_history([])
        if self.solver == "adam":
            return Maps.one_sided(*self._descend((x, y), anchors, maps, generator))
        return Maps.one_sided(
            self._alternate(x, y, anchors, maps[0], 0),
            self._alternate(y, x, anchors[::-1], maps[1], 1),
        )

    def _alternate(self, x: Tensor, y: Tensor, anchors: Pair, matrix: Tensor, side: int) -> Tensor:
        """Expectation-maximisation. The noise enters C, but not the posteriors."""
        words, mixture = x[: self.n_components], self._mixture(y, 1 - side)
        # α (1 − cos) is about α ‖xW − y‖² / 2, so the anchors are points of known posterior.
        weight = self.identical_weight * mixture.variance / max(len(anchors[0]), 1)
        noise = self._variances()[2 + side] * torch.eye(len(matrix))
        covariance = words.T @ words / len(words) + noise + weight * anchors[0].T @ anchors[0]
        anchored = weight * anchors[0].T @ anchors[1]
        for _ in track(range(self.n_passes), "Matching densities"):
            centres = mixture.posterior(words @ matrix, torch.arange(len(words)))[1]
            cross = words.T @ centres / len(words) + anchored
            matrix = best_flow(covariance, cross, mixture.variance)
        return matrix

    def _descend(
        self, spaces: Pair, anchors: Pair, maps: list[Tensor], generator: torch.Generator
    ) -> list[Tensor]:
        device, checkpoint = best_device(), self._checkpoint(spaces, anchors)
        if device != "cpu":  # so that noise need not be sent there at each step
            generator = torch.Generator(device).manual_seed(generator.initial_seed())
        training = Training([matrix.to(device) for matrix in maps], self.learning_rate, generator)
        if checkpoint and checkpoint.exists():
            training.resume(checkpoint)
            log.info(f"Resuming after step {training.step:,}, from {checkpoint}.")
        mixtures = [self._mixture(space.to(device), side) for side, space in enumerate(spaces)]
        anchors = anchors[0].to(device), anchors[1].to(device)
        weights = torch.tensor(self._weights(), device=device)
        recent = []
        for step in track(range(training.step + 1, self.n_steps + 1), "Matching densities"):
            terms = self._losses(mixtures, anchors, training)
            training.descend(weights @ terms)
            recent.append(terms.detach())
            if step % self.check_every == 0 or step == self.n_steps:
                current = training.current()
                if not torch.stack(current).isfinite().all():
                    raise InputError(f"Training diverged by step {step}. Lower learning_rate.")
                x, y = (space[: self.n_frequent] for space in spaces)
                qualities = [match(x @ current[0], y).quality(), match(y @ current[1], x).quality()]
                training.record(torch.stack(recent).mean(dim=0).tolist(), qualities)
                recent = []
                if checkpoint:
                    training.save(checkpoint)
        self._set_history(training.history)
        return [matrix for _, matrix in training.best]

    def _losses(self, mixtures: list[Mixture], anchors: Pair, training: Training) -> Tensor:
        """The three terms on fresh batches, each summed over both directions."""
        terms = []
        for ours, theirs in ((0, 1), (1, 0)):
            words, generator = mixtures[ours].means, training.generator
            rows = torch.randint(
                len(words), [self.batch_size], generator=generator, device=words.device
            )
            noise = torch.randn(
                self.batch_size, words.shape[1], generator=generator, device=words.device
            )
            points = words[rows] + self._variances()[2 + ours] ** 0.5 * noise
            there, back = training.maps[ours], training.maps[theirs]
            known = anchors[ours], anchors[theirs]
            terms.append(direction_losses(points, rows, there, back, mixtures[theirs], known))
        return terms[0] + terms[1]

    def _mixture(self, space: Tensor, side: int) -> Mixture:
        variance, temperature = self._variances()[side], self.temperature or math.inf
        return Mixture(space[: self.n_components], variance, temperature, self.n_candidates)

    def _checkpoint(self, spaces: Pair, anchors: Pair) -> Path | None:
        """A file named after all that training depends on, so that it cannot be mistaken."""
        if self.checkpoints is None:
            return None
        settings = self.get_params() | {"checkpoints": None, "device": best_device()}
        name = hashlib.sha256(repr(settings).encode())
        for vectors in (
            *(side[: max(self.n_components, self.n_frequent)] for side in spaces),
            *anchors,
        ):
            name.update(vectors.numpy().tobytes())
        Path(self.checkpoints).mkdir(parents=True, exist_ok=True)
        return Path(self.checkpoints, f"dema-{name.hexdigest()[:20]}.npz")

    def _refined_maps(self, x: Tensor, y: Tensor, n_rounds: int) -> Maps:
        if self.refinement == "mutual":
            return super()._refined_maps(x, y, n_rounds)
        return Maps.one_sided(
            refine_one_way(x, y, self.forward_, self.seeds_, n_rounds),
            refine_one_way(y, x, self.backward_, self.seeds_.flip(1), n_rounds),
        )

    def _variances(self) -> list[float]:
        """In the order of `_VARIANCES`."""
        x, y, x_noise, y_noise = (getattr(self, name) for name in _VARIANCES)
        x, y = (3 / len(self.source_.mean) if variance is None else variance for variance in (x, y))
        return [x, y, x if x_noise is None else x_noise, y if y_noise is None else y_noise]

    def _weights(self) -> list[float]:
        return [1.0 * self.density_weight, self.back_translation_weight, self.identical_weight]

    def _density(self) -> dict[str, float]:
        return {"variance": self._variances()[1], "temperature": self.temperature or math.inf}

    def _check_settings(self) -> None:
        counts = ("n_components", "n_passes", "n_steps", "batch_size", "check_every")
        require_counts(1, **{name: getattr(self, name) for name in counts})
        require_optional_counts(1, n_candidates=self.n_candidates)
        require_positive(temperature=1 if self.temperature is None else self.temperature)
        require_positive(**dict(zip(_VARIANCES, self._variances(), strict=True)))
        require_positive(learning_rate=self.learning_rate)
        require_choice("solver", self.solver, ("adam", "closed-form"))
        require_choice("start", self.start, ("procrustes", "random"))
        require_choice("refinement", self.refinement, ("mutual", "one-way"))
        if min(self._weights()) < 0:
            raise InputError("The weights of the losses cannot be negative.")
        if self.solver != "adam" and (self.density_weight != 1 or self.checkpoints):
            raise InputError('density_weight and checkpoints need solver="adam".')

    def _set_history(self, rows: list[Any]) -> None:
        self.history_ = pd.DataFrame(rows, columns=_HISTORY)

    def _state(self) -> dict[str, Any]:
        return super()._state() | {"history": list(self.history_.itertuples(index=False))}

    def _restore(self, state: dict[str, Any]) -> None:
        super()._restore(state)
        self._set_history(state["history"])
