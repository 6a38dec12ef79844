"""DeMa-BWE's training state, which a long run saves and resumes from."""

import math
from pathlib import Path
from typing import Any

import torch
from torch import Tensor

from lexsem.formats.model_file import read_model, reading, write_model

_KIND = "DeMaBWE checkpoint"
_DECAY = 0.999999  # of the learning rate, at each step


class Training:
    """Two maps under Adam, and the best that each has been.

    Attributes:
        step: how many have been taken.
        best: for each direction, the highest label-free quality so far and its map.
        history: a row for each check.
    """

    def __init__(
        self, maps: list[Tensor], learning_rate: float, generator: torch.Generator
    ) -> None:
        self.maps = [matrix.clone().requires_grad_() for matrix in maps]
        self.step, self.generator, self._rate = 0, generator, learning_rate
        self.best = [(-math.inf, matrix.cpu()) for matrix in maps]
        self.history: list[list[float]] = []
        self._optimiser = torch.optim.Adam(self.maps, fused=True)

    def descend(self, loss: Tensor) -> None:
        self._optimiser.param_groups[0]["lr"] = self._rate * _DECAY**self.step
        self._optimiser.zero_grad()
        loss.backward()
        self._optimiser.step()
        self.step += 1

    def current(self) -> list[Tensor]:
        return [matrix.detach().cpu().clone() for matrix in self.maps]

    def record(self, losses: list[float], qualities: list[float]) -> None:
        self.history.append([self.step, *losses, *qualities])
        for side, entry in enumerate(zip(qualities, self.current(), strict=True)):
            if entry[0] > self.best[side][0]:
                self.best[side] = entry

    def save(self, path: Path) -> None:
        tensors = {"generator": self.generator.get_state()}
        for side, matrix in enumerate(self.maps):
            own = {"map": matrix, "best": self.best[side][1], **self._optimiser.state[matrix]}
            tensors |= {f"{name} {side}": tensor for name, tensor in own.items()}
        contents: dict[str, Any] = {name: t.detach().cpu().numpy() for name, t in tensors.items()}
        contents |= {"history": self.history, "qualities": [entry[0] for entry in self.best]}
        write_model(path, _KIND, contents)

    def resume(self, path: Path) -> None:
        saved = read_model(path, _KIND)
        with reading(path):
            self.history, self.step = saved["history"], saved["history"][-1][0]
            self.generator.set_state(torch.from_numpy(saved["generator"]))
            moments = {}
            for side, matrix in enumerate(self.maps):
                names = ("map", "best", "step", "exp_avg", "exp_avg_sq")
                own = {name: torch.from_numpy(saved[f"{name} {side}"]) for name in names}
                matrix.data.copy_(own.pop("map"))
                self.best[side], moments[side] = (saved["qualities"][side], own.pop("best")), own
            self._optimiser.load_state_dict(self._optimiser.state_dict() | {"state": moments})
