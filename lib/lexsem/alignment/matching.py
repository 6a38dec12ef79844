"""Pairing two vocabularies by CSLS, as every round of self-learning does."""

from typing import NamedTuple

import torch
from torch import Tensor
from torch.nn.functional import normalize

from lexsem.alignment.neighbours import nearest_both_ways
from lexsem.alignment.retrieval import N_NEIGHBOURS


class Candidates(NamedTuple):
    """Each word's k nearest words on the other side, best by CSLS first. All are (V, k)."""

    rows: Tensor
    cosines: Tensor
    csls: Tensor


class Matches(NamedTuple):
    """The candidates of the source words and those of the target words."""

    forward: Candidates
    backward: Candidates

    def mutual_pairs(self) -> Tensor:
        """(n, 2) the rows of the words that are each other's first choice."""
        pairs = numbered(self.forward.rows[:, 0])
        return pairs[self.backward.rows[pairs[:, 1], 0] == pairs[:, 0]]

    def quality(self) -> float:
        """The paper's label-free criterion: the mean cosine of words with their first choices."""
        return float(self.forward.cosines[:, 0].mean())


def match(sources: Tensor, targets: Tensor, k: int = 12) -> Matches:
    """Both sides are in one space. CSLS seldom prefers a word that is not among the `k` nearest."""
    nearest = nearest_both_ways(normalize(sources), normalize(targets), k)
    hubness = [cosines[:, :N_NEIGHBOURS].mean(dim=1) for cosines, _ in nearest]
    sides = []
    for (cosines, rows), ours, theirs in zip(nearest, hubness, hubness[::-1], strict=True):
        scores, order = (2 * cosines - theirs[rows]).sort(dim=1, descending=True, stable=True)
        csls = scores - ours[:, None]
        sides.append(Candidates(rows.gather(1, order), cosines.gather(1, order), csls))
    return Matches(*sides)


def numbered(choices: Tensor) -> Tensor:
    """(n, 2) each word's row beside its choice."""
    return torch.column_stack([torch.arange(len(choices)), choices])
