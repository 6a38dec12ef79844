"""The aligners that DeMa-BWE has to beat."""

from dataclasses import dataclass

from torch import Tensor

from lexsem.alignment.base import Aligner
from lexsem.alignment.procrustes import procrustes
from lexsem.errors import require_counts


@dataclass(eq=False, repr=False, kw_only=True)
class Procrustes(Aligner):
    """The rotation that best matches the words spelled alike. `Aligner` lists the settings."""

    def _fit_maps(self, x: Tensor, y: Tensor, seeds: Tensor) -> tuple[Tensor, Tensor]:
        require_counts(1, n_identical=self.n_identical)
        rotation = procrustes(x[seeds[:, 0]], y[seeds[:, 1]])
        return rotation, rotation.T.contiguous()
