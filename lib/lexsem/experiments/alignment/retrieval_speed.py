"""CSLS retrieval by our search and by faiss's exact one, with the same algorithm around both."""

import time
from collections.abc import Callable
from functools import partial

import torch
from threadpoolctl import threadpool_limits
from torch import Tensor
from torch.nn.functional import normalize

from lexsem.alignment.retrieval import Retriever
from lexsem.alignment.search import Index
from lexsem.alignment.space import Space
from lexsem.datasets.word_vectors import load_vectors
from lexsem.experiments.experiment import Experiment, ResultRow, require_packages, scored

_QUERIES = range(5000, 6500)  # as many as MUSE's test words, and as frequent


class FaissIndex(Index):
    def __init__(self, keys: Tensor) -> None:
        import faiss

        self.keys, self._flat = keys, faiss.IndexFlatIP(keys.shape[1])
        self._flat.add(keys.numpy())

    def search(self, queries: Tensor, k: int) -> tuple[Tensor, Tensor]:
        products, rows = self._flat.search(queries.numpy(), min(k, len(self.keys)))
        return torch.from_numpy(products), torch.from_numpy(rows)


def compare_searches(
    name: str, sources: Tensor, targets: Tensor, queries: Tensor
) -> list[ResultRow]:
    """On one thread, building the indexes included."""
    systems: dict[str, Callable[[Tensor], Index]] = {
        "faiss": FaissIndex,
        "lexsem": Index,
        "lexsem in float32": partial(Index, dtype=torch.float32),
    }
    FaissIndex(targets[:1])  # load its libraries, so that their threads can be limited
    rows, found = [], {}
    for system, index in systems.items():
        with threadpool_limits(1):
            before = time.process_time()
            found[system] = Retriever(sources, targets, index=index).best(queries, 10)[1]
            seconds = time.process_time() - before
        same = 100 * (found[system] == found["faiss"]).double().mean().item()
        rows.append(scored(name, system, "CPU seconds", seconds, len(queries)))
        rows.append(scored(name, system, "same answers", same, len(queries)))
    return rows


def _run(step: str) -> list[ResultRow]:
    """The targets are English words. The sources are those with noise, as after a map."""
    require_packages("faiss-cpu")
    size = int(step.split()[0].replace(",", ""))
    targets = Space.from_keyed_vectors(load_vectors("en", size), size).vectors
    noise = normalize(torch.randn(targets.shape, generator=torch.Generator().manual_seed(0)))
    return compare_searches(step, targets + noise, targets, torch.tensor(_QUERIES))


EXPERIMENT = Experiment(
    name="retrieval-speed",
    summary="CSLS retrieval beside faiss's exact search, which you must install",
    minutes=2,
    quick=False,
    data=["en_core_web_lg"],
    steps=["20,000 words", "200,000 words"],
    run=_run,
    settings={"queries": len(_QUERIES), "top": 10, "threads": 1},
    tolerance={"same answers": 0.1},
)
