"""Threads, processes and a Dask cluster all give the serial result."""

import os
import socket
import threading
import time
from pathlib import Path

import pytest
from distributed import LocalCluster, get_task_stream
from joblib import parallel_config

from lexsem import workflows
from lexsem.datasets.induction.senseval import load_senseval
from lexsem.errors import InputError
from lexsem.induction import LayeredSenseModel, extract_features, layered
from lexsem.nlp import passages
from lexsem.parallel import parallel_map, workers

SAMPLES = Path(__file__).parents[1] / "data/samples"
LOOPBACK = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0"}


@pytest.fixture(scope="module")
def cluster():
    with LocalCluster(n_workers=2, threads_per_worker=1, **LOOPBACK) as local:
        yield local.scheduler_address


def _chains_and_shards():
    model = workflows.learn_topics(SAMPLES / "pairs.tsv", ["simplemma:es", "simplemma:en"])
    return model.source_vocabulary_.words, model.counts_.toarray().tolist()


def _words():
    table = workflows.induce(
        SAMPLES / "story.txt", ["crane", "bat"], raw=True, language="simplemma:en"
    )
    return table.values.tolist()


def _tags():
    model = workflows.learn_topics(
        SAMPLES / "pairs.tsv", ["es_core_news_md", "simplemma:en"], n_topics=3
    )
    return model.source_vocabulary_.words, model.counts_.toarray().tolist()


def _scouts():
    items = extract_features(load_senseval("interest").occurrences[:60], ["10w", "1w"])
    return LayeredSenseModel(n_scouts=4).fit(items).theta_.tolist()


@pytest.mark.slow
@pytest.mark.parametrize(
    "job",
    [
        _chains_and_shards,
        _words,
        pytest.param(_tags, marks=pytest.mark.needs("es_core_news_md")),
        pytest.param(_scouts, marks=pytest.mark.needs("senseval", "en_core_web_lg")),
    ],
)
def test_results_equal_the_serial_ones(job, cluster, monkeypatch):
    monkeypatch.setattr(passages, "_SHARD", 1200)
    monkeypatch.setattr(layered, "WORTH_THREADS", 0)
    with workers(jobs=1):
        serial = job()
    with workers(jobs=2):
        assert job() == serial
    with workers(cluster=cluster), get_task_stream() as stream:
        assert job() == serial
    assert len(stream.data) > 1


@pytest.mark.slow
def test_a_cluster_that_cannot_work_is_named():
    with socket.socket() as silent:
        silent.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{silent.getsockname()[1]}"
        with pytest.raises(InputError, match="No Dask scheduler"), workers(cluster=address):
            pass
    with (
        LocalCluster(n_workers=0, **LOOPBACK) as idle,
        pytest.raises(InputError, match="no workers"),
        workers(cluster=idle.scheduler_address),
    ):
        pass


def _where(_):
    time.sleep(0.05)
    return os.getpid(), threading.get_ident()


def test_the_callers_joblib_configuration_comes_first():
    with parallel_config(n_jobs=1):
        assert set(parallel_map(_where, range(4), "")) == {_where(0)}
    with parallel_config("threading", n_jobs=3):
        places = parallel_map(_where, range(9), "", processes=2)
    assert len(set(places)) == 3 and {pid for pid, _ in places} == {os.getpid()}
    with parallel_config("multiprocessing", n_jobs=2):
        assert parallel_map(abs, [-1, -2, -3], "") == [1, 2, 3]
