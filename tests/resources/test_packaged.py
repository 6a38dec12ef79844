"""The makers' downloaders are replaced by stand-ins: these tests open no socket."""

import os
import subprocess
import tarfile
import zipfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import nltk
import pytest
from nltk.corpus.reader import WordListCorpusReader

from lexsem.errors import MissingDataError
from lexsem.resources import dataset as dataset_base
from lexsem.resources.packaged import NltkCorpus, SpacyPipeline

CORPUS = NltkCorpus("toy", "a toy corpus", 1, "", "")


@pytest.fixture(autouse=True)
def nothing_installed(tmp_path, monkeypatch):
    monkeypatch.setenv("LEXSEM_CACHE", str(tmp_path / "cache"))
    monkeypatch.setattr(nltk.data, "path", [str(tmp_path / "installed")])
    monkeypatch.setattr(dataset_base, "_require_network", lambda: None)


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


def test_a_damaged_download_is_named_and_fetched_again(monkeypatch):
    monkeypatch.setattr(nltk, "download", _download)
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
