"""Random walks from single senses, kept for as long as there is room, since senses recur."""

from weakref import WeakKeyDictionary

import numpy as np
from scipy import sparse

from lexsem.nasari.graph import SenseGraph

_NODES, _TOLERANCE = 1000, 3e-5
_KEPT = 40_000  # walks, of 8 kB each
_walks = WeakKeyDictionary[SenseGraph, dict[int, tuple[np.ndarray, np.ndarray]]]()


def visits_from(graph: SenseGraph, senses: list[int]) -> sparse.csr_array:
    """(n, N) how much more often each sense's walk meets each node than any walk does."""
    if len(_walks.get(graph, ())) > _KEPT:
        _walks[graph] = {}
    known = _walks.setdefault(graph, {})
    if new := [sense for sense in senses if sense not in known]:
        visits = graph.pagerank(graph.starts(new), _NODES, tolerance=_TOLERANCE)
        visits.data *= graph.edges.nnz / graph.degrees[visits.indices]
        parts = (np.split(part, visits.indptr[1:-1]) for part in (visits.data, visits.indices))
        known.update(zip(new, zip(*parts, strict=True), strict=True))
    values, nodes = zip(*map(known.__getitem__, senses), strict=True)
    ends = np.cumsum([0, *map(len, nodes)], dtype=np.int32)
    shape = len(senses), graph.edges.shape[0]
    return sparse.csr_array((np.concatenate(values), np.concatenate(nodes), ends), shape)
