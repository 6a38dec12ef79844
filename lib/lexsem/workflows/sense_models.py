"""Fitting sense vectors with the packaged word vectors, and keeping those of WordNet."""

import logging
from collections.abc import Callable, Container, Sequence
from itertools import chain
from typing import TYPE_CHECKING, TypeVar, overload

from sklearn.base import clone

from lexsem.datasets.inventories.glosses import WORDNET_DATA, load_glosses
from lexsem.datasets.word_vectors import load_vectors
from lexsem.errors import InputError, argument, require_type
from lexsem.nasari import DeConf, Inventory, Nasari, Pages, SenseVectors
from lexsem.resources.cache import cached, model_codec
from lexsem.resources.registry import PIPELINES, pipeline

if TYPE_CHECKING:
    from gensim.models import KeyedVectors

log = logging.getLogger(__name__)
M = TypeVar("M", bound=SenseVectors)
SENSE_DATA = [*WORDNET_DATA, "en_core_web_lg"]


@overload
def wordnet_senses(settings: None = None) -> Nasari: ...
@overload
def wordnet_senses(settings: M) -> M: ...
def wordnet_senses(settings: SenseVectors | None = None) -> SenseVectors:
    """Sense vectors for all 82,115 of WordNet's noun synsets, from their glosses.

    Args:
        settings: an unfitted `Nasari` or `DeConf`; by default `Nasari()`.

    Returns:
        A fitted copy of it. Each set of settings keeps a file of about 210 MB in the cache.

    Example:
        >>> wordnet_senses().senses("pitcher").sense[1]
        'pitcher.n.02'
    """
    return cached_senses("wordnet", settings or Nasari(), load_glosses, SENSE_DATA)


def cached_senses(
    name: str, settings: M, corpus: Callable[[], tuple[Inventory, Pages]], data: Sequence[str]
) -> M:
    """A model of `corpus()`, which reads the datasets `data`, built once for these settings."""
    require_type("settings", settings, SenseVectors, "an unfitted Nasari or DeConf")
    notice = f"Building sense vectors from {name}. This takes a minute or two, once."
    model = clone(settings)
    return cached(
        f"senses/{name}", model_codec(type(model)), _build, model, corpus, data=data, notice=notice
    )


def _build(model: M, corpus: Callable[[], tuple[Inventory, Pages]]) -> M:
    return fit_senses(model, *corpus(), None)


def fit_senses(model: M, inventory: Inventory, pages: Pages, given: "KeyedVectors | None") -> M:
    """Fit either kind of model, with the `given` word vectors or else the packaged ones."""
    lemmas = chain(*inventory.lemmas, *inventory.graph.other_lemmas)
    word_vectors = given or packaged_vectors(inventory.language, {*pages.texts.terms, *lemmas})
    if isinstance(model, Nasari):
        model.fit(inventory, pages, word_vectors)
    elif isinstance(model, DeConf):
        if word_vectors is None:
            raise InputError(f"DeConf needs word vectors. Pass {argument('vectors')}.")
        model.fit(inventory, word_vectors)
    return model


def packaged_vectors(language: str, only: Container[str]) -> "KeyedVectors | None":
    if language in PIPELINES and pipeline(language).find():
        return load_vectors(language, only=only)
    log.info(f"With no word vectors there are no embedded ones. {argument('vectors')} gives some.")
    return None
