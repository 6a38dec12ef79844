"""The supervised part of `lexsem disambiguate`, learned from SemCor and cached."""

from lexsem.datasets.disambiguation.semcor import load_semcor
from lexsem.errors import InputError, require_type
from lexsem.nasari import SenseTagger, SenseVectors
from lexsem.resources.cache import cached, model_codec

_WORDNET_ENDS = {0: "entity.n.01", 82_114: "9/11.n.01"}


def suits_semcor(model: SenseVectors) -> bool:
    """Whether `model` has embedded vectors for WordNet's synsets, in their order and in English."""
    inventory = model.inventory_
    ends = {row: inventory.names[row] for row in _WORDNET_ENDS if row < len(inventory.names)}
    return model.embedded_ is not None and inventory.language == "en" and ends == _WORDNET_ENDS


def semcor_tagger(model: SenseVectors) -> SenseTagger:
    """The supervised part of `disambiguate`, fitted to all of SemCor.

    Args:
        model: English sense vectors for WordNet, with embedded ones.

    Returns:
        A `SenseTagger` for that model. It keeps 40 to 100 MB in the cache.

    Example:
        >>> from lexsem.workflows import wordnet_senses
        >>> semcor_tagger(wordnet_senses()).centroids_.shape[1:]
        (2, 300)
    """
    require_type("model", model, SenseVectors, "a fitted Nasari or DeConf")
    if not suits_semcor(model):
        raise InputError("SemCor's tags need an English model of WordNet, with embedded vectors.")
    notice, data = "Learning from SemCor. This takes a few seconds, once.", ["semcor", "wordnet"]
    return cached(
        "senses/tagger", model_codec(SenseTagger), _learn, model, data=data, notice=notice
    )


def _learn(model: SenseVectors) -> SenseTagger:
    return SenseTagger().fit(model, load_semcor(all_words=bool(model.inventory_.classes)))
