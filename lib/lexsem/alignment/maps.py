"""The matrices of an alignment."""

from typing import NamedTuple, Self

import torch
from torch import Tensor
from torch.nn.functional import normalize


class Maps(NamedTuple):
    """Four (d, d) matrices. Most methods move only the language that is being translated.

    Attributes:
        forward, forward_target: x @ forward is compared with y @ forward_target.
        backward, backward_source: y @ backward is compared with x @ backward_source.
    """

    forward: Tensor
    forward_target: Tensor
    backward: Tensor
    backward_source: Tensor

    @classmethod
    def one_sided(cls, forward: Tensor, backward: Tensor) -> Self:
        return cls(forward, torch.eye(len(forward)), backward, torch.eye(len(forward)))

    @classmethod
    def of_rotation(cls, matrix: Tensor) -> Self:
        return cls.one_sided(matrix, matrix.T.contiguous())

    def reversed(self) -> "Maps":
        return Maps(self.backward, self.backward_source, self.forward, self.forward_target)

    def apply(self, x: Tensor, y: Tensor) -> tuple[Tensor, Tensor]:
        """Source and target vectors in the space where they are compared, the latter as units."""
        return x @ self.forward, self.move_targets(y)

    def move_targets(self, y: Tensor) -> Tensor:
        if torch.equal(self.forward_target, torch.eye(len(self.forward))):
            return y
        moved = y @ self.forward_target
        return normalize(moved, out=moved)
