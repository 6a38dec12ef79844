"""The makers' downloaders are replaced by stand-ins: these tests open no socket."""

import os
import subprocess
import tarfile
import zipfile
from pathlib import Path

import nltk
import pytest
from nltk.corpus.reader import WordListCorpusReader

from lexsem.datasets import base
from lexsem.datasets.cache import digest
from lexsem.datasets.packaged import NltkCorpus, SpacyPipeline
from lexsem.errors import MissingDataError

CORPUS = NltkCorpus("toy", "a toy corpus", 1, "", "")


@pytest.fixture(autouse=True)
def nothing_installed(tmp_path, monkeypatch):
    monkeypatch.setenv("LEXSEM_CACHE", str(tmp_path / "cache"))
    monkeypatch.setattr(nltk.data, "path", [str(tmp_path / "installed")])
    monkeypatch.setattr(base, "_require_network", lambda: None)


def _words():
    return WordListCorpusReader(str(CORPUS.folder()), ["words"]).words()


def _download(name, folder, **options):
    (Path(folder) / "corpora").mkdir()
    with zipfile.ZipFile(Path(folder) / "corpora" / f"{name}.zip", "w") as archive:
        archive.writestr(f"{name}/words", "crane\n")


def test_missing_data_names_the_command_that_gets_it():
    with pytest.raises(MissingDataError, match="lexsem data fetch toy"):
        CORPUS.folder()


def test_a_hard_linked_install_becomes_readable(tmp_path):
    (tmp_path / "installed/corpora/toy").mkdir(parents=True)
    (tmp_path / "original").write_text("heron\n")
    os.link(tmp_path / "original", tmp_path / "installed/corpora/toy/words")
    assert _words() == ["heron"]


def test_a_failed_download_installs_nothing_and_the_next_recovers(monkeypatch):
    def broken(*args, **options):
        _download(*args)
        raise ValueError("connection lost")

    monkeypatch.setattr(nltk, "download", broken)
    with pytest.raises(MissingDataError, match=r"connection lost.*lexsem data fetch toy"):
        CORPUS.fetch()
    monkeypatch.setattr(nltk, "download", _download)
    CORPUS.fetch()
    assert _words() == ["crane"]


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


def test_a_cache_key_follows_a_files_contents(tmp_path):
    code = tmp_path / "code.py"
    code.write_text("1")
    before = digest(code)
    code.write_text("2")
    assert digest(code) != before
