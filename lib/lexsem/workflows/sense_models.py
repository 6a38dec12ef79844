"""Fitting sense vectors with the packaged word vectors, and keeping those of WordNet."""

import logging
from collections.abc import Callable, Container, Sequence
from functools import partial
from itertools import chain
from typing import TYPE_CHECKING, TypeVar, overload

from sklearn.base import clone

from lexsem.datasets.disambiguation.sense_examples import load_sense_examples
from lexsem.datasets.inventories.glosses import WORDNET_DATA, load_glosses
from lexsem.datasets.word_vectors import load_vectors
from lexsem.errors import InputError, argument, require_type
from lexsem.formats.paths import PathLike
from lexsem.nasari import ContextualSenses, DeConf, Inventory, Nasari, Pages, SenseVectors
from lexsem.nlp.encoder import Encoder
from lexsem.resources.cache import cached, model_codec
from lexsem.resources.registry import PIPELINES, pipeline

if TYPE_CHECKING:
    from gensim.models import KeyedVectors

log = logging.getLogger(__name__)
M = TypeVar("M", bound=SenseVectors)
SENSE_DATA = [*WORDNET_DATA, "en_core_web_lg"]


@overload
def wordnet_senses(settings: None = None, *, all_words: bool = False) -> Nasari: ...
@overload
def wordnet_senses(settings: M, *, all_words: bool = False) -> M: ...
def wordnet_senses(
    settings: SenseVectors | None = None, *, all_words: bool = False
) -> SenseVectors:
    """Sense vectors for WordNet's synsets, from their glosses.

    Args:
        settings: an unfitted `Nasari` or `DeConf`; by default `Nasari()`.
        all_words: for all 117,659 synsets, as the commands use. Otherwise for the 82,115 nouns,
            as in the papers.

    Returns:
        A fitted copy of it. Each set of settings keeps a file of 200 to 300 MB in the cache.

    Example:
        >>> wordnet_senses().senses("pitcher").sense[1]
        'pitcher.n.02'
        >>> wordnet_senses(all_words=True).senses("eat").sense[0]
        'eat.v.01'
    """
    glosses = partial(load_glosses, all_words)
    return cached_senses("wordnet", settings or Nasari(), glosses, SENSE_DATA)


def contextual_senses(
    encoder: Encoder | PathLike, model: SenseVectors | None = None
) -> SenseVectors:
    """Sense vectors with a fourth kind: an encoder's, from SemCor and WordNet's definitions.

    Args:
        encoder: a masked language model, or its name or folder.
        model: vectors for all of WordNet's words; by default `wordnet_senses(all_words=True)`.

    Returns:
        That model `with_encoder`. A sense is encoded when first needed, and then kept in the cache.

    Example:
        >>> model = contextual_senses("distilbert/distilbert-base-uncased")
        >>> model.similarity([("crane", "heron")]).sense1.tolist()
        ['crane.n.05']
    """
    encoder = encoder if isinstance(encoder, Encoder) else Encoder(encoder)
    model = model or wordnet_senses(all_words=True)
    inventory = model.inventory_
    if not (inventory.classes and inventory.keys and inventory.language == "en"):
        raise InputError(
            f"{argument('encoder')} needs the senses of all WordNet's words, and this model lacks "
            f"them. Leave out {argument('model')}."
        )
    return model.with_encoder(ContextualSenses(encoder, inventory, load_sense_examples()))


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
