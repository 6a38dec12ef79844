"""What every named dataset can do: be found, fetched, packed for a mirror, and fingerprinted."""

import lzma
import os
import shutil
import tarfile
import urllib.error
import urllib.request
import zipfile
import zlib
from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass
from http.client import HTTPException
from pathlib import Path

from filelock import FileLock

from lexsem.errors import MissingDataError
from lexsem.formats.atomic import staged
from lexsem.progress import track
from lexsem.resources.folders import cache_folder, cache_root
from lexsem.resources.manifest import (
    content_digest,
    files_by_name,
    matches_manifest,
    recorded_digest,
    write_manifest,
)

GITHUB = "https://github.com"  # serves the benchmarks, and NLTK's and spaCy's files too

_FAILURES = (
    *(OSError, ValueError, EOFError, HTTPException),
    *(tarfile.TarError, zipfile.BadZipFile, lzma.LZMAError, zlib.error),
)


@dataclass(frozen=True)
class Dataset(ABC):
    """A folder of public data. `megabytes` is its size when unpacked."""

    name: str
    contents: str
    megabytes: int
    licence: str
    credit: str

    def find(self) -> Path | None:
        """The folder of a sound installed copy, if there is one. Never uses the network."""
        return self._cached if self._is_cached() else None

    def folder(self) -> Path:
        """The folder to read from."""
        found = self.find()
        if found is None:
            fault = "damaged" if self._cached.exists() else "not installed"
            raise MissingDataError(
                f"The dataset {self.name} ({self.contents}) is {fault}. "
                f"Get it with: lexsem data fetch {self.name}"
            )
        return found

    def fetch(self) -> None:
        """Install the data unless it is there: from `$LEXSEM_MIRROR` if set, else from its makers.

        Nothing is installed until all of it has arrived, so an interrupted fetch can be run again.
        """
        if self.find() is not None:
            return
        mirror = os.environ.get("LEXSEM_MIRROR")

        def obtain(draft: Path) -> None:
            if mirror:
                self._unpack(Path(mirror).expanduser(), draft)
            else:
                _require_network()
                self._download(draft)
            self._verify(draft)

        try:
            self._install(obtain)
        except _FAILURES as error:
            remedy = (
                "Repair the mirror, or unset LEXSEM_MIRROR to download it"
                if mirror
                else "Check the connection and any proxy, or set LEXSEM_MIRROR to a folder made by "
                "`lexsem data pack`"
            )
            reason = " ".join(str(error).split())
            raise MissingDataError(
                f"Could not get {self.name} ({reason}). {remedy}, and run: "
                f"lexsem data fetch {self.name}"
            ) from error

    def pack(self, mirror: Path) -> Path:
        """Write the installed copy to `mirror` as NAME.tar.xz."""
        folder, archive = self.folder(), mirror / f"{self.name}.tar.xz"
        with (
            staged(archive) as draft,
            tarfile.open(draft, "w:xz", preset=1, dereference=True) as tar,
        ):
            for name, path in track(files_by_name(folder).items(), f"Packing {self.name}"):
                tar.add(path, f"{self.name}/{name}")
        return archive

    def digest(self) -> str:
        return content_digest(self.folder())

    def fingerprint(self) -> str:
        """Changes with the data, like `digest`, but is quick."""
        return recorded_digest(self.folder()) or self.digest()

    @property
    def _cached(self) -> Path:
        return cache_root() / "data/corpora" / self.name  # NLTK expects "corpora"

    def _is_cached(self) -> bool:
        if not self._cached.is_dir():
            return False
        if recorded_digest(self._cached):
            return matches_manifest(self._cached)
        try:  # put there by hand, or its manifest is lost
            self._verify(self._cached)
        except ValueError:
            return False
        write_manifest(self._cached)
        return True

    def _install(self, obtain: Callable[[Path], object]) -> None:
        """Put the folder that `obtain` makes into the cache, in place of any damaged copy."""
        with FileLock(cache_folder("locks") / self.name):
            if self._is_cached():  # another process was quicker
                return
            with staged(cache_folder("data/corpora") / self.name) as draft:
                obtain(draft)
                shutil.rmtree(self._cached.resolve(), ignore_errors=True)
            write_manifest(self._cached)

    @abstractmethod
    def _download(self, folder: Path) -> None:
        """Create `folder` from the network. Its parent is scratch space."""

    @abstractmethod
    def _verify(self, folder: Path) -> None:
        """Raise ValueError unless `folder` holds this dataset."""

    def _archives(self) -> dict[str, str]:
        """The archives in a mirror that may hold the data, each with its folder inside."""
        return {f"{self.name}.tar.xz": self.name}

    def _unpack(self, mirror: Path, folder: Path) -> None:
        for archive, inside in self._archives().items():
            if (mirror / archive).is_file():
                scratch = folder.with_name(".unpacked")
                with tarfile.open(mirror / archive) as tar:
                    wanted = (m for m in tar if m.name.removeprefix("./").startswith(f"{inside}/"))
                    members = track(wanted, f"Unpacking {self.name}")
                    tar.extractall(scratch, members, filter="data")
                    while tar.fileobj.read(2**20):  # the checksum comes at the very end
                        pass
                if (scratch / inside).is_dir():
                    (scratch / inside).rename(folder)
                    return
        raise ValueError(f"the mirror {mirror} has no {self.name}.tar.xz that holds {self.name}/")


def _require_network() -> None:
    """Fail within seconds. The downloaders themselves would wait for minutes."""
    try:
        urllib.request.urlopen(urllib.request.Request(GITHUB, method="HEAD"), timeout=5).close()
    except urllib.error.HTTPError:
        pass  # any answer will do
    except OSError as error:
        raise OSError(f"{GITHUB} cannot be reached: {getattr(error, 'reason', error)}") from error
