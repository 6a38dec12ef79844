"""Finding translations with no word pairs to start from (Artetxe, Labaka and Agirre 2018)."""

import torch
from torch import Tensor
from torch.nn.functional import normalize

from lexsem.alignment.procrustes import procrustes
from lexsem.alignment.retrieval import Retriever, best_matches, mutual_pairs
from lexsem.progress import track

_N_WORDS = 2000
# The share of candidate pairs that each round sees. Hiding most of them escapes poor early matches.
_SCHEDULE = [0.1] * 100 + [0.2] * 30 + [0.5] * 10 + [1.0] * 10


def unsupervised_pairs(x: Tensor, y: Tensor, generator: torch.Generator) -> Tensor:
    """The rows (n, 2) of likely translations, from the shapes of the two clouds alone."""
    n = min(_N_WORDS, len(x), len(y))
    x, y = x[:n], y[:n]
    scores = _csls(_signatures(x), _signatures(y))
    for visible in track([1.0, *_SCHEDULE], "Matching the two clouds"):
        scores.masked_fill_(torch.rand(n, n, generator=generator) >= visible, -torch.inf)
        forward, backward = scores.argmax(dim=1), scores.argmax(dim=0)
        rotation = procrustes(torch.cat([x, x[backward]]), torch.cat([y[forward], y]))
        scores = _csls(x @ rotation, y)
    return mutual_pairs(*best_matches(x @ rotation, y))


def _signatures(vectors: Tensor) -> Tensor:
    """(n, n) each word's sorted similarities to the others, which no rotation changes."""
    u, s, _ = torch.linalg.svd(vectors, full_matrices=False)
    profiles = normalize(((u * s) @ u.T).sort(dim=1).values)
    return normalize(profiles - profiles.mean(dim=0))


def _csls(a: Tensor, b: Tensor) -> Tensor:
    return torch.cat([*Retriever(a, b).scores(torch.arange(len(a)))])
