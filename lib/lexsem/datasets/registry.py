"""The packaged datasets: what they are, where they lie, and how to get them."""

import importlib.util
import shutil
import subprocess
import sys
from abc import ABC, abstractmethod
from dataclasses import dataclass
from pathlib import Path

from lexsem.datasets.cache import cache_folder
from lexsem.errors import MissingDataError, require_choice
from lexsem.formats.atomic import staged


@dataclass(frozen=True)
class Dataset(ABC):
    name: str
    contents: str
    licence: str
    credit: str

    @abstractmethod
    def find(self) -> Path | None:
        """The folder of an installed copy, if there is one. Never uses the network."""

    @abstractmethod
    def _download(self) -> str:
        """Ask the makers' own downloader for the data, and return its last word."""

    def folder(self) -> Path:
        """The folder to read from."""
        found = self.find()
        if found is None:
            raise MissingDataError(
                f"The dataset {self.name} ({self.contents}) is not installed. "
                f"Get it with: lexsem data fetch {self.name}"
            )
        return found

    def fetch(self) -> None:
        """Download the data unless it is installed."""
        if self.find() is None:
            outcome = self._download()
            if self.find() is None:
                raise MissingDataError(
                    f"Could not download {self.name} ({outcome}). "
                    f"Once you are online, run: lexsem data fetch {self.name}"
                )


class NltkCorpus(Dataset):
    def find(self) -> Path | None:
        import nltk

        for root in [cache_folder("nltk"), *nltk.data.path]:
            folder = Path(root) / "corpora" / self.name
            for candidate in (folder, folder.with_name(f"{self.name}.zip")):
                if candidate.exists():
                    return candidate
        return None

    def folder(self) -> Path:
        """A copy in our cache: NLTK refuses hard-linked files, and conda installs such files."""
        import nltk

        installed = super().folder()
        root = cache_folder("nltk")
        copy = cache_folder("nltk/corpora") / self.name
        if installed != copy:
            with staged(copy) as draft:
                if installed.is_dir():
                    shutil.copytree(installed, draft)
                else:
                    shutil.unpack_archive(installed, draft.parent)
        if str(root) not in nltk.data.path:
            nltk.data.path.append(str(root))  # NLTK reads only below these folders
        return copy

    def _download(self) -> str:
        import nltk

        root = cache_folder("nltk")
        try:
            # Staged, so that an interrupted download is not mistaken for an installed corpus.
            with staged(cache_folder("nltk/corpora") / f"{self.name}.zip") as draft:
                nltk.data.path.append(str(root))
                nltk.download(self.name, str(draft.parent), quiet=True, raise_on_error=True)
                (draft.parent / "corpora" / draft.name).replace(draft)
        except (ValueError, OSError) as error:
            return " ".join(str(error).split())
        return "downloaded"


class SpacyPipeline(Dataset):
    def find(self) -> Path | None:
        importlib.invalidate_caches()
        package = importlib.util.find_spec(self.name)
        if package is None or package.origin is None:
            return None
        return max(Path(package.origin).parent.glob(f"{self.name}-*"), default=None)

    def _download(self) -> str:
        command = [sys.executable, "-m", "spacy", "download", self.name]
        run = subprocess.run(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)
        return run.stdout.strip().rpartition("\n")[2]


DATASETS: dict[str, Dataset] = {
    dataset.name: dataset
    for dataset in [
        NltkCorpus("europarl_raw", "Europarl sample", "none stated", "Koehn 2005"),
        NltkCorpus("wordnet", "WordNet 3.0", "WordNet 3.0 licence", "Princeton University"),
        NltkCorpus(
            "omw-1.4",
            "Open Multilingual Wordnet",
            "one per language (es, it: CC BY 3.0; nl: CC BY-SA 4.0)",
            "Bond and Foster 2013, and each wordnet's authors",
        ),
        NltkCorpus(
            "senseval",
            "sense-tagged line, interest, hard and serve",
            "distributed by NLTK with permission",
            "Leacock et al. 1993 and 1998; Bruce and Wiebe 1994; Ted Pedersen",
        ),
        SpacyPipeline("en_core_web_lg", "English pipeline and vectors", "MIT", "Explosion"),
        SpacyPipeline("es_core_news_md", "Spanish pipeline and vectors", "GPL 3.0", "Explosion"),
        SpacyPipeline(
            "it_core_news_md", "Italian pipeline and vectors", "CC BY-NC-SA 3.0", "Explosion"
        ),
        SpacyPipeline("nl_core_news_md", "Dutch pipeline and vectors", "CC BY-SA 4.0", "Explosion"),
    ]
}

PIPELINES = {name[:2]: entry for name, entry in DATASETS.items() if type(entry) is SpacyPipeline}


def dataset(name: str) -> Dataset:
    require_choice("The dataset", name, DATASETS)
    return DATASETS[name]


def pipeline_folder(language: str) -> Path:
    """The spaCy pipeline for a two-letter language code."""
    require_choice("language", language, PIPELINES)
    return PIPELINES[language].folder()
