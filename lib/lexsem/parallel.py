"""Independent tasks, on this machine's cores or on a Dask cluster. Results are the same."""

import warnings
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from functools import partial
from typing import Any, TypeVar

from joblib import Parallel, cpu_count, delayed, parallel_config
from joblib.parallel import LokyBackend, get_active_backend

from lexsem.errors import InputError, argument, require_optional_counts
from lexsem.progress import track

T = TypeVar("T")
R = TypeVar("R")
WORTH_THREADS = 10**8  # a sampler's draws. Fewer take seconds, and cost more when shared out.


@contextmanager
def workers(jobs: int | None = None, cluster: str | None = None) -> Iterator[None]:
    """Within this block, run `jobs` tasks at a time, or send them to the Dask scheduler `cluster`.

    Outside any such block, joblib's configuration decides, and without one every core is used.
    """
    require_optional_counts(1, jobs=jobs)
    if jobs and cluster:
        raise InputError(f"Give {argument('jobs')} or {argument('cluster')}, not both.")
    with ExitStack() as stack:
        if cluster is not None:
            stack.enter_context(_connect(cluster))
            stack.enter_context(parallel_config("dask", n_jobs=-1))
        elif jobs is not None:
            stack.enter_context(parallel_config(n_jobs=jobs))
        yield


def parallel_map(
    function: Callable[[T], R], tasks: Sequence[T], description: str, processes: int = 0
) -> list[R]:
    """`function` of each task, in order. The caller's joblib configuration comes first.

    Threads suit compiled code. Python code needs `processes`: the most that may be started unasked,
    since each holds its own data.
    """
    backend, configured = get_active_backend()
    jobs = backend.effective_n_jobs(configured or min(processes or cpu_count(), cpu_count()))
    options: dict[str, Any] = {"prefer": "processes" if processes else "threads"}
    if type(backend).__name__ == "DaskDistributedBackend" and configured != 1:
        options["batch_size"] = 1
    elif (jobs := min(jobs, len(tasks))) <= 1:
        return [function(task) for task in track(tasks, description)]
    elif processes and isinstance(backend, LokyBackend):
        options |= {"idle_worker_timeout": 10} | backend.backend_kwargs
    options["return_as"] = "generator" if backend.supports_return_generator else "list"
    with warnings.catch_warnings():
        # joblib replaces a process that has grown, as by loading a pipeline. No work is lost.
        warnings.filterwarnings("ignore", "A worker stopped while some jobs")
        results = Parallel(jobs, **options)(map(delayed(partial(_alone, function)), tasks))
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
