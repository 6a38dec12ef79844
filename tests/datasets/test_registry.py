"""The makers' downloaders are replaced by stand-ins: these tests open no socket."""

import os
import subprocess
import zipfile
from pathlib import Path

import nltk
import pytest
from nltk.corpus.reader import WordListCorpusReader

from lexsem.datasets.cache import digest
from lexsem.datasets.registry import NltkCorpus, SpacyPipeline
from lexsem.errors import MissingDataError

CORPUS = NltkCorpus("toy", "a toy corpus", "", "")


@pytest.fixture(autouse=True)
def nothing_installed(tmp_path, monkeypatch):
    monkeypatch.setenv("LEXSEM_CACHE", str(tmp_path / "cache"))
    monkeypatch.setattr(nltk.data, "path", [str(tmp_path / "installed")])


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


def test_a_pipeline_is_found_once_its_download_succeeds(tmp_path, monkeypatch):
    pipeline = SpacyPipeline("xx_toy", "a toy pipeline", "", "")
    monkeypatch.syspath_prepend(tmp_path)
    outcome = subprocess.CompletedProcess([], 1, "Traceback\nno route\n")
    monkeypatch.setattr(subprocess, "run", lambda *args, **options: outcome)
    with pytest.raises(MissingDataError, match=r"xx_toy \(no route\)"):
        pipeline.fetch()
    (tmp_path / "xx_toy/xx_toy-3.8.0").mkdir(parents=True)
    (tmp_path / "xx_toy/__init__.py").touch()
    assert pipeline.folder().name == "xx_toy-3.8.0"


def test_a_cache_key_follows_a_files_contents(tmp_path):
    code = tmp_path / "code.py"
    code.write_text("1")
    before = digest(code)
    code.write_text("2")
    assert digest(code) != before
