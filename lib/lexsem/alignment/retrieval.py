"""Finding translations among mapped vectors: nearest neighbour, CSLS and CSLS-D.

Similarities are computed a block of rows at a time, never as one V × V matrix.
"""

from collections.abc import Iterator

import torch
from torch import Tensor
from torch.nn.functional import normalize

from lexsem.alignment.space import log_ranks

RETRIEVALS = ("nearest", "csls", "csls-d")
N_NEIGHBOURS = 10
_BLOCK_ENTRIES = 2**22
_N_ROUGH = 2000


class Retriever:
    """Scores every target word as a translation of chosen source words; higher is better.

    Args:
        mapped: (V_x, d) all source vectors after the map, u = xW.
        targets: (V_y, d) unit vectors.
        method: "nearest" is the cosine. "csls" is twice the cosine, less each word's mean cosine
            with its 10 nearest words on the other side. "csls-d" does the same with the Gaussian
            log-density −‖u − y‖² / 2σ² for the cosine, and subtracts 2 |ln r_x − ln r_y| / τ.
        variance, temperature: σ² and τ, for "csls-d".
    """

    def __init__(
        self,
        mapped: Tensor,
        targets: Tensor,
        method: str = "csls",
        variance: float = 0.01,
        temperature: float = 2.0,
    ) -> None:
        self._method, self._variance, self._temperature = method, variance, temperature
        self._sources = mapped if method == "csls-d" else normalize(mapped)
        self._targets = targets
        self._hubness: dict[int, Tensor] = {}

    def scores(self, rows: Tensor, shortlist: int | None = None) -> Iterator[Tensor]:
        """Blocks of shape (·, V_y) that together cover the source `rows`, in order.

        A target's neighbourhood costs a pass over all source words, so scoring every target costs
        V_x × V_y. With a `shortlist`, only that many are scored for each word, and the rest get −∞.
        They are the best of its closest targets, judged by neighbourhoods among frequent words.
        """
        for block in rows.split(_block_rows(self._targets)):
            scores = self._closeness(self._sources[block], self._targets)
            if self._method == "nearest":
                yield scores
                continue
            own = _neighbourhood(scores)
            scores.mul_(2).sub_(own[:, None])
            if self._method == "csls-d":
                gap = (block[:, None] + 1).log() - log_ranks(len(self._targets))
                scores.sub_(gap.abs_(), alpha=2 / self._temperature)
            if shortlist is None or 10 * shortlist >= len(self._targets):
                yield scores.sub_(self._hubness_of(torch.arange(len(self._targets))))
                continue
            close, columns = scores.topk(10 * shortlist, dim=1)
            rough = close - self._hubness_of(columns, _N_ROUGH)
            columns = columns.gather(1, rough.topk(shortlist, dim=1).indices)
            exact = scores.gather(1, columns) - self._hubness_of(columns)
            yield scores.fill_(-torch.inf).scatter_(1, columns, exact)

    def _hubness_of(self, columns: Tensor, n_sources: int | None = None) -> Tensor:
        """Those targets' neighbourhoods among the first `n_sources`, each measured only once."""
        sources = self._sources[:n_sources]
        if len(sources) not in self._hubness:
            self._hubness[len(sources)] = torch.full_like(self._targets[:, 0], torch.nan)
        known = self._hubness[len(sources)]
        for block in columns[known[columns].isnan()].unique().split(_block_rows(sources)):
            known[block] = _neighbourhood(self._closeness(self._targets[block], sources))
        return known[columns]

    def _closeness(self, a: Tensor, b: Tensor) -> Tensor:
        products = a @ b.T
        if self._method == "csls-d":
            products.sub_(a.norm(dim=1).square()[:, None] / 2).sub_(b.norm(dim=1).square() / 2)
            products.div_(self._variance)
        return products


def best_matches(mapped: Tensor, targets: Tensor) -> tuple[Tensor, Tensor]:
    """Each source word's best target by CSLS (V_x,), and whether that choice is mutual (V_x,)."""
    choices, scores = [], []
    best_for_target = torch.full((len(targets),), -torch.inf)
    for block in Retriever(mapped, targets).scores(torch.arange(len(mapped))):
        best = block.max(dim=1)
        choices.append(best.indices)
        scores.append(best.values)
        best_for_target = torch.maximum(best_for_target, block.amax(dim=0))
    chosen = torch.cat(choices)
    return chosen, torch.cat(scores) == best_for_target[chosen]


def mutual_pairs(choices: Tensor, mutual: Tensor) -> Tensor:
    """(n, 2) the rows of the words that `best_matches` found to choose each other."""
    return torch.column_stack([mutual.nonzero()[:, 0], choices[mutual]])


def match_quality(mapped: Tensor, targets: Tensor, choices: Tensor) -> float:
    """The label-free criterion: the mean cosine between words and their chosen translations."""
    return float(torch.cosine_similarity(mapped, targets[choices]).mean())


def _neighbourhood(closeness: Tensor) -> Tensor:
    return closeness.topk(min(N_NEIGHBOURS, closeness.shape[1]), dim=1).values.mean(dim=1)


def _block_rows(columns: Tensor) -> int:
    return max(128, _BLOCK_ENTRIES // len(columns))
