"""Finding translations among mapped vectors: nearest neighbour, CSLS and CSLS-D."""

from collections.abc import Callable

import torch
from torch import Tensor
from torch.nn.functional import normalize, pad

from lexsem.alignment.search import Index
from lexsem.progress import track

N_NEIGHBOURS = 10
_BLOCK_ENTRIES = 2**19
_N_ROUGH = 2000


class Retriever:
    """Ranks target words as translations of chosen source words; a higher score is better.

    Args:
        mapped: (V_x, d) all source vectors after the map, u = xW.
        targets: (V_y, d) unit vectors.
        method: "nearest" is the cosine. "csls" is twice the cosine, less each word's mean cosine
            with its 10 nearest words on the other side. "csls-d" does the same with the Gaussian
            log-density −‖u − y‖² / 2σ² for the cosine, and subtracts 2 |ln r_x − ln r_y| / τ.
        variance, temperature: σ² and τ, for "csls-d".
        index: what searches for the largest inner products.
    """

    def __init__(
        self,
        mapped: Tensor,
        targets: Tensor,
        method: str = "csls",
        variance: float = 0.01,
        temperature: float = 2.0,
        index: Callable[[Tensor], Index] = Index,
    ) -> None:
        self._method, self._temperature, self._index = method, temperature, index
        if method == "csls-d":
            # One more coordinate makes the log-density an inner product, as ‖y‖ is 1.
            offset = -(mapped.square().sum(dim=1, keepdim=True) + 1) / 2
            self._sources, self._scale = torch.hstack([mapped, offset]), 1 / variance
            self._targets = pad(targets, (0, 1), value=1.0)
        else:
            self._sources, self._targets, self._scale = normalize(mapped), targets, 1.0
        self._target_index = index(self._targets)
        self._hubness: dict[int, tuple[Index, Tensor]] = {}

    def best(self, rows: Tensor, top: int) -> tuple[Tensor, Tensor]:
        """The scores (n, top) of the source `rows`' best translations, and those targets' rows.

        A target's neighbourhood costs a pass over all source words, so only a shortlist is scored.
        It holds the best of a word's closest targets, by neighbourhoods among frequent words.
        """
        blocks = rows.split(max(1, _BLOCK_ENTRIES // (10 * max(15, top + 5))))
        scores, columns = zip(
            *(self._best(b, top) for b in track(blocks, "Translating")), strict=True
        )
        return torch.cat(scores), torch.cat(columns)

    def _best(self, rows: Tensor, top: int) -> tuple[Tensor, Tensor]:
        if self._method == "nearest":
            return self._target_index.search(self._sources[rows], top)
        shortlist = max(15, top + 5)
        closeness, columns = self._target_index.search(self._sources[rows], 10 * shortlist)
        scores = self._scale * (2 * closeness - closeness[:, :N_NEIGHBOURS].mean(1, keepdim=True))
        if self._method == "csls-d":
            scores -= 2 / self._temperature * ((rows[:, None] + 1) / (columns + 1)).log().abs()
        if 10 * shortlist < len(self._targets):
            kept = (scores - self._hubness_of(columns, _N_ROUGH)).topk(shortlist, dim=1).indices
            scores, columns = scores.gather(1, kept), columns.gather(1, kept)
        scores, order = (scores - self._hubness_of(columns)).topk(min(top, columns.shape[1]), dim=1)
        return scores, columns.gather(1, order)

    def _hubness_of(self, columns: Tensor, n_sources: int | None = None) -> Tensor:
        """Those targets' neighbourhoods among the first `n_sources`, each measured only once."""
        sources = self._sources[:n_sources]
        if len(sources) not in self._hubness:
            unknown = torch.full_like(self._targets[:, 0], torch.nan)
            self._hubness[len(sources)] = self._index(sources), unknown
        index, known = self._hubness[len(sources)]
        for block in columns[known[columns].isnan()].unique().split(8192):
            known[block] = self._scale * index.search(self._targets[block], N_NEIGHBOURS)[0].mean(1)
        return known[columns]
