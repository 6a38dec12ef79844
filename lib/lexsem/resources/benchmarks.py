"""Benchmarks: files in public git repositories at fixed commits, checked against a digest."""

import os
import shutil
import subprocess
import tempfile
import tomllib
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from lexsem.resources import dataset
from lexsem.resources.dataset import Dataset
from lexsem.resources.manifest import content_digest


class Source(NamedTuple):
    """The `files` (git globs) in a repository's `folder`, which go into the subfolder `into`."""

    repository: str
    commit: str
    files: Sequence[str]
    folder: str = ""
    into: str = ""


@dataclass(frozen=True)
class Benchmark(Dataset):
    sha256: str
    sources: Sequence[Source]

    def _download(self, folder: Path) -> None:
        if shutil.which("git") is None:
            raise OSError("downloading a benchmark needs git")
        for source in self.sources:
            with tempfile.TemporaryDirectory(dir=folder.parent) as clone:
                _check_out(source, Path(clone))
                shutil.rmtree(Path(clone, ".git"))
                shutil.copytree(
                    Path(clone, source.folder), folder / source.into, dirs_exist_ok=True
                )

    def _verify(self, folder: Path) -> None:
        if content_digest(folder) != self.sha256:
            raise ValueError("its files do not match the recorded digest")


def load_benchmarks() -> list[Benchmark]:
    listed = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
    return [
        Benchmark(name, **entry | {"sources": [Source(**source) for source in entry["sources"]]})
        for name, entry in listed.items()
    ]


def _check_out(source: Source, clone: Path) -> None:
    """Transfer only the wanted files: some repositories hold hundreds of megabytes more."""
    # Inside a git hook, these would point at the user's own repository.
    local = ("GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_OBJECT_DIRECTORY", "GIT_COMMON_DIR")
    environment = {name: value for name, value in os.environ.items() if name not in local}
    environment |= {
        "GIT_TERMINAL_PROMPT": "0",
        "GIT_HTTP_LOW_SPEED_LIMIT": "1",
        "GIT_HTTP_LOW_SPEED_TIME": "60",
    }

    def git(*arguments: str) -> None:
        run = subprocess.run(
            ["git", *arguments], cwd=clone, env=environment, capture_output=True, text=True
        )
        if run.returncode:
            raise OSError(run.stderr.strip().rpartition("\n")[2])

    git("init", "--template=")
    (clone / ".git/info").mkdir()
    (clone / ".git/info/attributes").write_text("* -text -filter -ident\n")  # bytes as committed
    patterns = (Path("/", source.folder, pattern).as_posix() for pattern in source.files)
    (clone / ".git/info/sparse-checkout").write_text("\n".join(patterns), encoding="utf-8")
    git("config", "core.sparseCheckout", "true")
    git("remote", "add", "origin", f"{dataset.GITHUB}/{source.repository}")
    git("fetch", "--depth=1", "--filter=blob:none", "origin", source.commit)
    git("checkout", source.commit)
