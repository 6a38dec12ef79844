"""Downloads, from a git server of our own on loopback."""

import os
import subprocess
import threading
from dataclasses import replace
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from lexsem.errors import MissingDataError
from lexsem.resources import dataset as dataset_base
from lexsem.resources.benchmarks import Benchmark, Source
from lexsem.resources.manifest import content_digest

COMMITTED = {
    ".gitattributes": "*.txt eol=crlf\n",
    "my data/a.txt": "one\n",
    "my data/deep/b.txt": "two\n",
    "my data/deep/a.txt": "unwanted\n",
    "other/c.key": "three\n",
}
WANTED = {"a.txt": "one\n", "deep/b.txt": "two\n", "keys/c.key": "three\n"}


def _write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)


def _contents(folder):
    files = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes().decode() for path in files}


class GitHandler(BaseHTTPRequestHandler):
    """Passes requests to `git http-backend`, and breaks off mid-transfer if told to."""

    def do_GET(self):
        path, _, query = self.path.partition("?")
        variables = {
            "GIT_PROJECT_ROOT": self.server.root,
            "GIT_HTTP_EXPORT_ALL": "1",
            "GIT_PROTOCOL": self.headers.get("Git-Protocol", ""),
            "CONTENT_TYPE": self.headers.get("Content-Type", ""),
            "REQUEST_METHOD": self.command,
            "PATH_INFO": path,
            "QUERY_STRING": query,
        }
        request = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        reply = subprocess.check_output(
            ["git", "http-backend"], input=request, env=os.environ | variables
        )
        cut = self.server.broken and b"PACK" in reply
        self.wfile.write(b"HTTP/1.0 200 OK\r\n" + (reply[:-40] if cut else reply))

    do_POST = do_GET

    def log_message(self, *arguments):
        pass


@pytest.fixture
def server(tmp_path, monkeypatch):
    monkeypatch.setenv("LEXSEM_CACHE", str(tmp_path / "cache"))
    with ThreadingHTTPServer(("127.0.0.1", 0), GitHandler) as server:
        server.root, server.broken = str(tmp_path), False
        monkeypatch.setattr(dataset_base, "GITHUB", f"http://127.0.0.1:{server.server_port}")
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        yield server
        server.shutdown()


@pytest.fixture
def toy(tmp_path, server):
    def git(*arguments):
        command = ["git", "-c", "user.name=a", "-c", "user.email=a@example.org", *arguments]
        return subprocess.check_output(command, cwd=tmp_path / "owner/repo", text=True).strip()

    _write(tmp_path / "owner/repo", COMMITTED)
    git("init", "-q")
    git("config", "uploadpack.allowFilter", "true")
    git("add", ".")
    git("commit", "-qm", "pinned")
    commit = git("rev-parse", "HEAD")
    _write(tmp_path / "owner/repo", {"my data/a.txt": "changed later"})
    git("commit", "-qam", "later")
    _write(tmp_path / "wanted", WANTED)
    sources = [
        Source("owner/repo", commit, ["*.txt", "*/b.txt"], "my data"),
        Source("owner/repo", commit, ["c.key"], "other", "keys"),
    ]
    return Benchmark("toy", "", 1, "", "", content_digest(tmp_path / "wanted"), sources)


def test_the_listed_files_of_the_pinned_commit_arrive_byte_for_byte(toy):
    toy.fetch()
    assert _contents(toy.folder()) == WANTED


def test_other_contents_are_refused(toy):
    with pytest.raises(MissingDataError, match="do not match the recorded digest"):
        replace(toy, sha256="0").fetch()
    assert toy.find() is None


def test_a_broken_transfer_installs_nothing_and_the_next_recovers(toy, server, tmp_path):
    server.broken = True
    with pytest.raises(MissingDataError, match="lexsem data fetch toy"):
        toy.fetch()
    assert not _contents(tmp_path / "cache/data")
    server.broken = False
    toy.fetch()
    assert _contents(toy.folder()) == WANTED


def test_a_packed_mirror_serves_without_a_network(toy, server, tmp_path, monkeypatch):
    toy.fetch()
    archive = toy.pack(tmp_path)
    server.broken, whole = True, archive.read_bytes()
    monkeypatch.setenv("LEXSEM_CACHE", str(tmp_path / "classroom"))
    monkeypatch.setenv("LEXSEM_MIRROR", str(tmp_path))
    for damaged in (whole[:-30], whole[:100], b"", b"text"):
        archive.write_bytes(damaged)
        with pytest.raises(MissingDataError, match="Repair the mirror"):
            toy.fetch()
    archive.unlink()
    with pytest.raises(MissingDataError, match=r"has no toy\.tar\.xz"):
        toy.fetch()
    archive.write_bytes(whole)
    toy.fetch()
    assert _contents(toy.folder()) == WANTED


def test_with_no_network_and_no_mirror_it_says_what_to_do(tmp_path, monkeypatch):
    monkeypatch.setenv("LEXSEM_CACHE", str(tmp_path))
    with pytest.raises(MissingDataError, match=r"cannot be reached.*LEXSEM_MIRROR.*data fetch toy"):
        Benchmark("toy", "", 1, "", "", "", []).fetch()
