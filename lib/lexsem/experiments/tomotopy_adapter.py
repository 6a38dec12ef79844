"""tomotopy's samplers, which the experiments of Parts 1 and 3 compare ours with."""

from collections.abc import Iterable
from typing import Any

import numpy as np


def tomotopy_model(kind: str, documents: Iterable[Any], seed: int = 1, **priors: object) -> Any:
    """A model of the class `kind`, with fixed `priors`, ready to `train` on one thread.

    It holds those `documents` that are not empty. Their words may be numbers.
    """
    import tomotopy

    model = getattr(tomotopy, kind)(seed=seed, **priors)
    model.optim_interval = 0
    for words in filter(len, documents):
        model.add_doc(list(map(str, words)))
    model.train(0, workers=1)
    return model


def tomotopy_assignments(model: Any) -> np.ndarray:
    """(N,) each token's topic in the last sample."""
    return np.concatenate([document.topics for document in model.docs])
