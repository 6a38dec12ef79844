"""Independent tasks, on this machine's cores or on a Dask cluster. Results are the same."""

import warnings
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from contextvars import ContextVar
from functools import partial
from typing import Any, TypeVar

from joblib import Parallel, cpu_count, delayed, parallel_config

from lexsem.errors import InputError, require_counts
from lexsem.progress import track

T = TypeVar("T")
R = TypeVar("R")


# How many tasks at a time, and whether on a cluster
_workers: ContextVar[tuple[int | None, bool]] = ContextVar("workers", default=(None, False))


@contextmanager
def workers(jobs: int | None = None, cluster: str | None = None) -> Iterator[None]:
    """Within this block, run `jobs` tasks at a time, or send them to the Dask scheduler `cluster`.

    Outside any such block, every core is used.
    """
    require_counts(1, jobs=1 if jobs is None else jobs)
    if jobs and cluster:
        raise InputError("Give a number of jobs or a cluster, not both.")
    with ExitStack() as stack:
        if cluster is not None:
            stack.enter_context(_connect(cluster))
            stack.enter_context(parallel_config("dask"))
        stack.callback(_workers.reset, _workers.set((jobs, cluster is not None)))
        yield


def parallel_map(
    function: Callable[[T], R], tasks: Sequence[T], description: str, processes: int = 0
) -> list[R]:
    """`function` of each task, in order.

    Threads suit compiled code. Python code needs `processes`: the most that may be started unasked,
    since each holds its own data.
    """
    jobs, on_cluster = _workers.get()
    if on_cluster:
        parallel = Parallel(-1, return_as="generator", batch_size=1)
    else:
        jobs = min(jobs or min(processes or cpu_count(), cpu_count()), len(tasks))
        if jobs <= 1:
            return [function(task) for task in track(tasks, description)]
        prefer, idle = ("processes", {"idle_worker_timeout": 10}) if processes else ("threads", {})
        parallel = Parallel(jobs, prefer=prefer, return_as="generator", **idle)
    with warnings.catch_warnings():
        # joblib replaces a process that has grown, as by loading a pipeline. No work is lost.
        warnings.filterwarnings("ignore", "A worker stopped while some jobs")
        results = parallel(map(delayed(partial(_alone, function)), tasks))
        return list(track(results, description, len(tasks)))


def _alone(function: Callable[[T], R], task: T) -> R:
    """The cores are taken, so tasks within a task run one after another."""
    with workers(1):
        return function(task)


def _connect(address: str) -> Any:
    try:
        from distributed import Client
    except ImportError as error:
        raise InputError("A cluster needs Dask. Get it with: pip install distributed") from error
    try:
        client = Client(address, timeout=5)
    except (OSError, ValueError) as error:
        raise InputError(f"No Dask scheduler answers at {address}: {error}") from error
    if not client.nthreads():
        client.close()
        raise InputError(f"The Dask scheduler at {address} has no workers. Start some first.")
    return client
