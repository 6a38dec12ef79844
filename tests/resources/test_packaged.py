"""Downloads come from a server on loopback, or from a stand-in for spaCy's downloader."""

import io
import json
import os
import subprocess
import tarfile
import threading
import zipfile
from concurrent.futures import ThreadPoolExecutor
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path

import nltk
import pytest
from nltk.corpus.reader import WordListCorpusReader

from lexsem.errors import InputWarning, MissingDataError
from lexsem.nlp import Tagger
from lexsem.resources import dataset as dataset_base
from lexsem.resources.packaged import NltkCorpus, SpacyPipeline

CORPUS = NltkCorpus("toy", "a toy corpus", 1, "", "")


@pytest.fixture(autouse=True)
def nothing_installed(tmp_path, monkeypatch):
    monkeypatch.setenv("LEXSEM_CACHE", str(tmp_path / "cache"))
    monkeypatch.setattr(nltk.data, "path", [str(tmp_path / "installed")])


def _words():
    return WordListCorpusReader(str(CORPUS.folder()), ["words"]).words()


@pytest.fixture
def server(monkeypatch):
    """Serves the toy corpus at any path, and notes the paths. Its `archive` can be replaced."""

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            self.do_HEAD()
            self.wfile.write(self.server.archive)

        def do_HEAD(self):
            self.server.paths.append(self.path)
            self.send_response(200)
            self.end_headers()

    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        archive.writestr("toy/words", "crane\n")
    with HTTPServer(("127.0.0.1", 0), Handler) as running:
        running.archive, running.paths = data.getvalue(), []
        running.address = f"http://127.0.0.1:{running.server_port}"
        monkeypatch.setattr(dataset_base, "GITHUB", running.address)
        monkeypatch.setattr("urllib.request._opener", None)  # which remembers the proxies
        threading.Thread(target=running.serve_forever, args=[0.01]).start()
        yield running
        running.shutdown()


def test_missing_data_names_the_command_that_gets_it():
    with pytest.raises(MissingDataError, match="lexsem data fetch toy"):
        CORPUS.folder()


def test_a_hard_linked_install_becomes_readable(tmp_path):
    (tmp_path / "installed/corpora/toy").mkdir(parents=True)
    (tmp_path / "original").write_text("heron\n")
    os.link(tmp_path / "original", tmp_path / "installed/corpora/toy/words")
    assert _words() == ["heron"]


def test_a_failed_download_installs_nothing_and_the_next_recovers(server):
    whole, server.archive = server.archive, server.archive[:50]
    with pytest.raises(MissingDataError, match="lexsem data fetch toy"):
        CORPUS.fetch()
    assert CORPUS.find() is None
    server.archive = whole
    CORPUS.fetch()
    assert _words() == ["crane"]


@pytest.mark.parametrize("bypassed", [True, False])
def test_a_download_honours_the_proxy_variables(server, monkeypatch, bypassed):
    monkeypatch.setenv("http_proxy", server.address)
    monkeypatch.setenv("no_proxy", "127.0.0.1" if bypassed else "")
    monkeypatch.delenv("NO_PROXY", raising=False)
    CORPUS.fetch()
    assert _words() == ["crane"]
    assert server.paths[-1].startswith("/" if bypassed else "http://")  # a proxy gets the whole


@pytest.mark.parametrize("language", ["ru", "ja"])
def test_a_pipeline_that_lacks_a_package_says_how_to_get_it(tmp_path, monkeypatch, language):
    name = f"{language}_core_news_md"
    meta = {"lang": language, "name": "core_news_md", "requirements": ["no-such-analyser>=1.0"]}
    (tmp_path / "meta.json").write_text(json.dumps(meta))
    monkeypatch.setattr(SpacyPipeline, "find", lambda self: tmp_path if self.name == name else None)
    remedy = "pip install no-such-analyser"
    with pytest.raises(MissingDataError, match=remedy):
        Tagger.choose(name if language == "ru" else language)
    if language == "ru":  # which has a dictionary to go on with
        with pytest.warns(InputWarning, match=remedy):
            assert Tagger.choose("ru").name == "simplemma:ru"


def test_a_mirror_may_hold_all_the_corpora_in_one_archive(tmp_path, monkeypatch):
    (tmp_path / "words").write_text("stork\n")
    with tarfile.open(tmp_path / "nltk-corpora.tar.xz", "w:xz") as archive:
        archive.add(tmp_path / "words", "nltk-corpora/toy/words")
    monkeypatch.setenv("LEXSEM_MIRROR", str(tmp_path))
    CORPUS.fetch()
    assert _words() == ["stork"]


def test_a_pipeline_is_downloaded_packed_and_unpacked(tmp_path, monkeypatch):
    def install(command, **options):
        model = Path(command[-1].removeprefix("--target="), "xx_toy/xx_toy-3.8.0")
        model.mkdir(parents=True)
        for name in ("config.cfg", "meta.json"):
            (model / name).write_text(name)
        return subprocess.CompletedProcess(command, status, "Traceback\nno route\n")

    monkeypatch.setattr(dataset_base, "_require_network", lambda: None)
    pipeline, status = SpacyPipeline("xx_toy", "a toy pipeline", 1, "", ""), 1
    monkeypatch.setattr(subprocess, "run", install)
    with pytest.raises(MissingDataError, match=r"xx_toy \(no route\)"):
        pipeline.fetch()
    status = 0
    pipeline.fetch()
    monkeypatch.setenv("LEXSEM_MIRROR", str(pipeline.pack(tmp_path).parent))
    monkeypatch.setenv("LEXSEM_CACHE", str(tmp_path / "classroom"))
    assert pipeline.find() is None
    pipeline.fetch()
    assert (pipeline.folder() / "meta.json").read_text() == "meta.json"


@pytest.mark.parametrize("damage", ["her", "xxxxx\n", None])
@pytest.mark.parametrize("manifest_lost", [False, True])
def test_a_damaged_copy_is_made_again(tmp_path, damage, manifest_lost):
    (tmp_path / "installed/corpora/toy").mkdir(parents=True)
    (tmp_path / "installed/corpora/toy/words").write_text("heron\n")
    copy, before = CORPUS.folder() / "words", CORPUS.fingerprint()
    copy.unlink()
    if damage:
        copy.write_text(damage)
    if manifest_lost:
        copy.parent.with_suffix(".manifest").write_text("{")
    assert _words() == ["heron"] and CORPUS.fingerprint() == before


def test_a_damaged_download_is_named_and_fetched_again(server):
    CORPUS.fetch()
    (CORPUS.folder() / "words").write_text("cr")
    with pytest.raises(MissingDataError, match=r"damaged.*lexsem data fetch toy"):
        CORPUS.folder()
    CORPUS.fetch()
    assert _words() == ["crane"]


def test_several_workers_can_make_the_copy_at_once(tmp_path):
    (tmp_path / "installed/corpora/toy").mkdir(parents=True)
    for number in range(200):
        (tmp_path / f"installed/corpora/toy/{number}").write_text("heron")
    with ThreadPoolExecutor(4) as pool:
        counts = pool.map(lambda _: len(list(CORPUS.folder().iterdir())), range(4))
    assert list(counts) == [200] * 4
