"""Ready-made sense vectors: those of WordNet, which are cached, and saved ones."""

import logging
from collections.abc import Callable, Container, Iterable
from contextlib import suppress
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar, overload

import lexsem
from lexsem.datasets.cache import cache_folder, digest
from lexsem.datasets.glosses import WORDNET_DATA, glosses_code, load_glosses
from lexsem.datasets.registry import PIPELINES, pipeline, require_installed
from lexsem.datasets.word_vectors import load_vectors
from lexsem.errors import InputError, MissingDataError, ModelFileError
from lexsem.formats.model_file import model_kind
from lexsem.formats.paths import PathLike
from lexsem.nasari import DeConf, Inventory, Nasari, Pages, SenseVectors

if TYPE_CHECKING:
    from gensim.models import KeyedVectors

log = logging.getLogger(__name__)
M = TypeVar("M", bound=SenseVectors)
SENSE_DATA = [*WORDNET_DATA, "en_core_web_lg"]
_MODEL_CODE = (
    *(f"nasari/{name}.py" for name in ("base", "deconf", "overlap", "senses", "specificity")),
    *("nasari/subcorpora.py", "nasari/vectors.py", "datasets/word_vectors.py", "vocabulary.py"),
)


@overload
def wordnet_senses(settings: None = None) -> Nasari: ...
@overload
def wordnet_senses(settings: M) -> M: ...
def wordnet_senses(settings: SenseVectors | None = None) -> SenseVectors:
    """A model of all 82,115 noun synsets, with the settings of an unfitted `Nasari` or `DeConf`.

    Each set of settings keeps a file of about 210 MB in the cache.
    """
    return cached_senses("wordnet", settings or Nasari(), load_glosses)


def load_senses(path: PathLike | None) -> SenseVectors:
    """A saved `Nasari` or `DeConf`; for None, WordNet's default vectors."""
    if path is None:
        return wordnet_senses()
    return (DeConf if model_kind(Path(path)) == DeConf.__name__ else Nasari).load(path)


def cached_senses(
    name: str, settings: M, corpus: Callable[[], tuple[Inventory, Pages]], code: Iterable[str] = ()
) -> M:
    """A model of `corpus()`, built once for these settings and for the files `code`."""
    model = type(settings)(**settings.get_params())
    files = [
        *glosses_code(),
        *(Path(lexsem.__file__).parent / file for file in (*_MODEL_CODE, *code)),
    ]

    def path() -> Path:
        key = digest(model.get_params(), pipeline("en").folder() / "meta.json", files)
        return cache_folder("senses") / f"{name}-{key}.lexsem"

    with suppress(MissingDataError, ModelFileError):  # not built yet, or damaged
        return type(model).load(path())
    require_installed(SENSE_DATA)
    log.info(f"Building sense vectors from {name}. This takes a minute or two, once.")
    fit_senses(model, *corpus(), None).save(path())
    return model


def fit_senses(model: M, inventory: Inventory, pages: Pages, given: "KeyedVectors | None") -> M:
    """Fit either kind of model, with the `given` word vectors or else the packaged ones."""
    lemmas = chain(*inventory.lemmas, *inventory.graph.other_lemmas)
    word_vectors = given or packaged_vectors(inventory.language, {*pages.texts.terms, *lemmas})
    if isinstance(model, Nasari):
        model.fit(inventory, pages, word_vectors)
    elif isinstance(model, DeConf):
        if word_vectors is None:
            raise InputError("DeConf needs word vectors. Pass --vectors.")
        model.fit(inventory, word_vectors)
    return model


def packaged_vectors(language: str, only: Container[str]) -> "KeyedVectors | None":
    if language in PIPELINES and pipeline(language).find():
        return load_vectors(language, only=only)
    log.info("With no word vectors there are no embedded ones. --vectors names a file of them.")
    return None
