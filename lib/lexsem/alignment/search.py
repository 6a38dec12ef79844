"""The k largest inner products of each query: exact, blocked, and quick.

Nearly all of an aligner's time is spent here. Where the processor gains from it, products are
first screened in bfloat16, and only the best few are recomputed in full precision.
"""

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import pad

from lexsem.processor import rough_dtype

_QUERIES, _KEYS = 512, 2**15  # the largest table that is ever held
_GROUP = 16
_LONGEST_LIST, _WORTH_COMPILING = 200, 2**22  # neighbours; products
_SPARE = 14  # candidates beyond k that are recomputed
_ROUNDING = 2**-8  # of a bfloat16, at most


class Index:
    """`keys` (N, d), ready to be searched. `dtype` screens them, by default the quickest."""

    def __init__(self, keys: Tensor, dtype: torch.dtype | None = None) -> None:
        self.keys, self._rough, dtype = keys, None, dtype or rough_dtype()
        if keys.dtype == torch.float32 and keys.is_cpu and dtype == torch.bfloat16:
            self._rough = pad(keys.bfloat16(), (0, 0, 0, -len(keys) % _GROUP))
            self._longest = keys.norm(dim=1).max()
            self._worst = max(_rounding_error(block).max() for block in keys.split(_KEYS))

    def search(self, queries: Tensor, k: int) -> tuple[Tensor, Tensor]:
        """The products (n, k), largest first, and the keys' rows (n, k). k is at most N."""
        if not self._screens(queries, k + _SPARE):
            return self._exact(queries, k)
        rough, rows = self.screen(queries, k + _SPARE)
        products, order = self.products(queries, rows).topk(k, dim=1)
        rows = rows.gather(1, order)
        # A key that the screen passed over could still belong, if it fell short only by rounding.
        slack = _rounding_error(queries) * self._longest + queries.norm(dim=1) * self._worst
        doubtful = rough[:, -1] * (1 + _ROUNDING) + 1.01 * slack > products[:, -1]
        products[doubtful], rows[doubtful] = self._exact(queries[doubtful], k)
        return products, rows

    def screen(self, queries: Tensor, k: int) -> tuple[Tensor, Tensor]:
        """Like `search`, but good to only two or three digits where that is quicker."""
        if self._rough is None or not self._screens(queries, k):
            return self._exact(queries, k)
        blocks = queries.bfloat16().split(_QUERIES)
        packed = torch.from_numpy(np.vstack([_screen(block, self._rough, k) for block in blocks]))
        products = (packed >> 32).short().view(torch.bfloat16).float()
        rows = packed & (2**32 - 1)
        negative = products[:, -1] <= 0  # these do not sort as integers
        products[negative], rows[negative] = self._exact(queries[negative], k)
        return products, rows

    def products(self, queries: Tensor, rows: Tensor) -> Tensor:
        """(n, k) each query's exact products with its own `rows` (n, k) of the keys."""
        found = queries.new_empty(rows.shape)
        size = max(1, 1024 // rows.shape[1])  # so that the gathered keys stay in the cache
        for start in range(0, len(rows), size):
            own = rows[start : start + size]
            keys = self.keys.index_select(0, own.flatten()).unflatten(0, own.shape)
            found[start : start + size] = keys.mul_(queries[start : start + size, None]).sum(dim=2)
        return found

    def _screens(self, queries: Tensor, k: int) -> bool:
        return self._rough is not None and len(queries) > 0 and _GROUP * k <= len(self.keys)

    def _exact(self, queries: Tensor, k: int) -> tuple[Tensor, Tensor]:
        k = min(k, len(self.keys))
        if (
            queries.is_cpu
            and k <= _LONGEST_LIST
            and len(queries) * len(self.keys) > _WORTH_COMPILING
        ):
            from lexsem.alignment.neighbours import nearest

            return nearest(queries.detach(), self.keys, k)
        products = queries.new_empty(len(queries), k)
        rows = torch.empty_like(products, dtype=torch.long)
        for start in range(0, len(queries), _QUERIES):
            block = slice(start, start + _QUERIES)
            found = [
                (queries[block] @ keys.T).topk(min(k, len(keys)), dim=1)
                for keys in self.keys.split(_KEYS)
            ]
            products[block], order = torch.cat([best.values for best in found], 1).topk(k, dim=1)
            places = [best.indices + n * _KEYS for n, best in enumerate(found)]
            rows[block] = torch.cat(places, dim=1).gather(1, order)
        return products, rows


def _screen(queries: Tensor, keys: Tensor, k: int) -> np.ndarray:
    """(n, k) the best products, each as its bits followed by its key's row.

    Positive floats sort as their bits do, and NumPy partitions integers far quicker than torch
    ranks floats. Maxima are quicker still, and the k best entries lie in the k best groups.
    """
    found = []
    for n, part in enumerate(keys.split(_KEYS)):
        bits, width = (queries @ part.T).view(torch.int16), len(part) // _GROUP
        maxima = bits.unflatten(1, (_GROUP, width)).amax(dim=1).numpy()
        groups = _largest(maxima.astype(np.int32) << 16 | np.arange(width, dtype=np.int32), k)
        columns = ((groups & 0xFFFF)[:, None] + width * np.arange(_GROUP)[:, None]).reshape(
            len(bits), -1
        )
        values = bits.gather(1, torch.from_numpy(columns)).numpy().astype(np.int64)
        found.append(_largest(values << 32 | columns + n * _KEYS, k))
    return np.sort(np.hstack(found))[:, : -k - 1 : -1]


def _largest(table: np.ndarray, k: int) -> np.ndarray:
    return np.partition(table, -k)[:, -k:] if k < table.shape[1] else table


def _rounding_error(rows: Tensor) -> Tensor:
    return (rows - rows.bfloat16()).norm(dim=1)
