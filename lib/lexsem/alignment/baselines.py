"""The aligners that DeMa-BWE has to beat."""

from dataclasses import dataclass

from torch import Tensor

from lexsem.alignment.base import Aligner
from lexsem.alignment.procrustes import procrustes


@dataclass(eq=False, repr=False, kw_only=True)
class Procrustes(Aligner):
    """The rotation that best matches the anchoring pairs. `Aligner` lists the settings."""

    def _fit_maps(self, x: Tensor, y: Tensor, seeds: Tensor) -> tuple[Tensor, Tensor]:
        rotation = procrustes(x[seeds[:, 0]], y[seeds[:, 1]])
        return rotation, rotation.T.contiguous()
