"""One language's word vectors, prepared for alignment."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Self

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import normalize

from lexsem.errors import InputError
from lexsem.vocabulary import Vocabulary

if TYPE_CHECKING:
    from gensim.models import KeyedVectors


@dataclass(frozen=True, repr=False, eq=False)
class Space:
    """Words in order of frequency, so that row i has rank i + 1.

    Attributes:
        vectors: (V, d), scaled to unit length, centred and scaled again.
        mean: (d,) what the centring subtracted.
    """

    vocabulary: Vocabulary
    vectors: Tensor
    mean: Tensor

    @classmethod
    def from_keyed_vectors(cls, keyed: "KeyedVectors", limit: int) -> Self:
        """Take the first `limit` words."""
        words = keyed.index_to_key[:limit]
        raw = torch.from_numpy(np.array(keyed.vectors[: len(words)], np.float32))
        if len(words) < 2:
            raise InputError(f"Alignment needs at least two words a side, not {len(words)}.")
        broken = (~raw.isfinite().all(dim=1) | ~raw.any(dim=1)).nonzero().flatten().tolist()
        if broken:
            named = ", ".join(repr(words[row]) for row in broken[:5])
            raise InputError(f"{len(broken)} vectors are NaN or all zero; remove them: {named}.")
        unit = normalize(raw, out=raw)
        mean = unit.mean(dim=0)
        return cls(Vocabulary(words), normalize(unit.sub_(mean), out=unit), mean)

    def prepare(self, vectors: np.ndarray) -> Tensor:
        """Treat raw `vectors` (n, d) of the same space as this space's own were treated."""
        raw = torch.tensor(np.atleast_2d(vectors), dtype=torch.float32)
        if raw.shape[1:] != self.mean.shape:
            raise InputError(f"The model has {len(self.mean)} dimensions, not {raw.shape[1]}.")
        return normalize(normalize(raw, out=raw).sub_(self.mean), out=raw)
