"""The aligners that alternate closed-form maps with pairing words."""

from dataclasses import dataclass
from typing import Any, Self

import torch
from torch import Tensor

from lexsem.alignment.base import Aligner
from lexsem.alignment.maps import Maps
from lexsem.alignment.matching import match
from lexsem.alignment.procrustes import reweighted, rotation
from lexsem.alignment.unsupervised import signature_pairs, stochastic_pairs
from lexsem.errors import require_counts
from lexsem.progress import track

_QUICK_WORDS = 4000
_ANCHOR_WEIGHT = 3  # in the last fit, against a pair that self-learning found
_PAIRS_PER_DIMENSION = 3  # with fewer, canonical correlations are all near 1 and say nothing


@dataclass(eq=False, repr=False, kw_only=True)
class Procrustes(Aligner):
    """The rotation that best matches the anchoring pairs. `Aligner` lists the settings."""

    def _fit_maps(self, x: Tensor, y: Tensor, seeds: Tensor) -> Maps:
        return Maps.of_rotation(rotation(x, y, seeds))


@dataclass(eq=False, repr=False, kw_only=True)
class SelfLearning(Aligner):
    """The default: self-learning on a growing vocabulary, then whitening and re-weighting.

    Frequent words are the likeliest to have their translation within reach, and are cheap to pair,
    so most rounds are spent on them. `Aligner` lists the remaining settings.

    Args:
        n_quick_rounds: rounds on 4,000 words. Two on `n_frequent` words follow, and a last one on
            twice as many, in the re-weighted space.
    """

    n_quick_rounds: int = 8
    n_identical: int = 5000
    n_refinements: int = 0

    def _fit_maps(self, x: Tensor, y: Tensor, seeds: Tensor) -> Maps:
        require_counts(0, n_quick_rounds=self.n_quick_rounds)
        pairs = seeds
        for n in track(
            [_QUICK_WORDS] * self.n_quick_rounds + [self.n_frequent] * 2, "Self-learning"
        ):
            found = match(x[:n] @ rotation(x, y, pairs), y[:n]).mutual_pairs()
            pairs = torch.cat([found, self.seeds_])
        n = 2 * self.n_frequent
        found = match(*_shared(x, y, pairs).apply(x[:n], y[:n])).mutual_pairs()
        return _shared(x, y, torch.cat([found, *[self.seeds_] * _ANCHOR_WEIGHT]))


@dataclass(eq=False, repr=False, kw_only=True)
class VecMap(Aligner):
    """Stochastic self-learning, then whitening and re-weighting (Artetxe et al. 2018).

    With a dictionary it is the last step alone. With `n_identical=0` and none, it starts from the
    shapes of the spaces. The defaults are a small part of `paper`'s schedule.

    Args:
        n_frequent: how many words self-learning pairs.
        patience: rounds without gain before more of the candidates are shown.
    """

    patience: int = 10
    n_frequent: int = 4000
    n_refinements: int = 0

    @classmethod
    def paper(cls, **changes: Any) -> Self:
        """The published schedule, which takes many minutes."""
        return cls(n_frequent=20_000, patience=50, n_identical=200_000).set_params(**changes)

    def _start(self, x: Tensor, y: Tensor) -> Tensor:
        return signature_pairs(x[:4000], y[:4000])

    def _fit_maps(self, x: Tensor, y: Tensor, seeds: Tensor) -> Maps:
        require_counts(1, patience=self.patience)
        if len(self.dictionary_):
            return _shared(x, y, self.dictionary_)
        frequent_x, frequent_y = x[: self.n_frequent], y[: self.n_frequent]
        first = match(frequent_x @ rotation(x, y, seeds), frequent_y).mutual_pairs()
        pairs = stochastic_pairs(frequent_x, frequent_y, first, self.patience, self._generator())
        return _shared(x, y, pairs)


def _shared(x: Tensor, y: Tensor, pairs: Tensor) -> Maps:
    if len(pairs.unique(dim=0)) < _PAIRS_PER_DIMENSION * x.shape[1]:
        return Maps.of_rotation(rotation(x, y, pairs))
    source, target = reweighted(x, y, pairs)
    return Maps(source, target, target, source)
