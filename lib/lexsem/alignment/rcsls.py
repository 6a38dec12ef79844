"""RCSLS: a map trained for the retrieval that will use it (Joulin et al. 2018)."""

from dataclasses import dataclass

import torch
from torch import Tensor
from torch.nn.functional import embedding_bag

from lexsem.alignment.base import Aligner
from lexsem.alignment.maps import Maps
from lexsem.alignment.procrustes import rotation
from lexsem.alignment.retrieval import N_NEIGHBOURS
from lexsem.alignment.search import Index
from lexsem.errors import require_counts, require_positive
from lexsem.progress import track


@dataclass(eq=False, repr=False, kw_only=True)
class RCSLS(Aligner):
    """Gradient descent on minus the CSLS of the anchoring pairs, from their rotation.

    The map is unconstrained, and each direction has its own. `Aligner` lists the other settings.

    Args:
        n_steps: full-batch steps. One that raises the loss is undone, and halves the rate.
        learning_rate: at the first step.

    Example:
        >>> from lexsem.formats import read_vectors
        >>> spaces = read_vectors("en.vec"), read_vectors("es.vec")
        >>> RCSLS().fit(*spaces).translate("dog", top=1).translation.tolist()
        ['perro']
    """

    n_steps: int = 10
    learning_rate: float = 25.0
    n_refinements: int = 0

    def _fit_maps(self, x: Tensor, y: Tensor, seeds: Tensor) -> Maps:
        require_counts(1, n_steps=self.n_steps)
        require_positive(learning_rate=self.learning_rate)
        return Maps.one_sided(self._descend(x, y, seeds), self._descend(y, x, seeds.flip(1)))

    def _descend(self, x: Tensor, y: Tensor, pairs: Tensor) -> Tensor:
        matrix, rate = rotation(x, y, pairs), self.learning_rate
        loss, gradient = relaxed_csls(x, y, pairs, matrix)
        for _ in track(range(self.n_steps), "Descending"):
            trial = matrix - rate * gradient
            trial_loss, trial_gradient = relaxed_csls(x, y, pairs, trial)
            if trial_loss > loss:
                rate /= 2
            else:
                matrix, loss, gradient = trial, trial_loss, trial_gradient
        return matrix


def relaxed_csls(x: Tensor, y: Tensor, pairs: Tensor, matrix: Tensor) -> tuple[float, Tensor]:
    """The loss and its gradient G (d, d). Given the neighbours it is linear: the sum of G ∘ W."""
    a, c = x[pairs[:, 0]], y[pairs[:, 1]]
    near_a = embedding_bag(Index(y).search(a @ matrix, N_NEIGHBOURS)[1], y)
    near_c = embedding_bag(Index(x).search(c @ matrix.T, N_NEIGHBOURS)[1], x)
    gradient = (a.T @ (near_a - 2 * c) + near_c.T @ c) / len(pairs)
    return float(torch.sum(gradient * matrix)), gradient
