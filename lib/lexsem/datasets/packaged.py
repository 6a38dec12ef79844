"""Corpora and pipelines that conda installs as packages, and that their makers also serve."""

import importlib.util
import shutil
import subprocess
import sys
from pathlib import Path

from lexsem.datasets.base import Dataset


class NltkCorpus(Dataset):
    def find(self) -> Path | None:
        import nltk

        folders = (Path(root, "corpora", self.name) for root in nltk.data.path)
        copies = (p for f in folders for p in (f, f.with_name(f"{self.name}.zip")) if p.exists())
        return super().find() or next(copies, None)

    def folder(self) -> Path:
        """A copy in our cache: NLTK refuses hard-linked files, and conda installs such files."""
        installed = super().folder()
        if installed != self._cached:
            with self._installing() as draft:
                if installed.is_dir():
                    shutil.copytree(installed, draft)
                else:
                    shutil.unpack_archive(installed, draft.parent)
        self._let_nltk_in()
        return self._cached

    def _archives(self) -> dict[str, str]:
        return super()._archives() | {"nltk-corpora.tar.xz": f"nltk-corpora/{self.name}"}

    def _download(self, folder: Path) -> None:
        import nltk

        self._let_nltk_in()
        nltk.download(self.name, str(folder.parent), quiet=True, raise_on_error=True)
        shutil.unpack_archive(folder.parent / "corpora" / f"{self.name}.zip", folder.parent)

    def _verify(self, folder: Path) -> None:
        """The makers revise these, so no digest is fixed. Their archives carry checksums."""
        if not any(folder.iterdir()):
            raise ValueError("it is empty")

    def _let_nltk_in(self) -> None:
        import nltk

        root = str(self._cached.parents[1])
        if root not in nltk.data.path:
            nltk.data.path.append(root)  # NLTK reads only below these folders


class SpacyPipeline(Dataset):
    def find(self) -> Path | None:
        package = importlib.util.find_spec(self.name)
        return (
            _model_folder(Path(package.origin).parent)
            if package and package.origin
            else super().find()
        )

    def _download(self, folder: Path) -> None:
        scratch = folder.with_name(".installed")
        command = [sys.executable, "-m", "spacy", "download", self.name]
        command += ["--no-deps", f"--target={scratch}"]  # for pip: leave the environment alone
        run = subprocess.run(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)
        model = _model_folder(scratch / self.name)
        if run.returncode or model is None:
            raise OSError(run.stdout.strip().rpartition("\n")[2])
        model.rename(folder)

    def _verify(self, folder: Path) -> None:
        if not all((folder / name).is_file() for name in ("config.cfg", "meta.json")):
            raise ValueError("it is no spaCy pipeline")


def _model_folder(package: Path) -> Path | None:
    return max(package.glob(f"{package.name}-*"), default=None)
