"""The supervised part of `lexsem disambiguate`, learned from SemCor and cached."""

import logging
from contextlib import suppress
from pathlib import Path

from lexsem.datasets import semcor
from lexsem.datasets.cache import cache_folder, digest
from lexsem.datasets.glosses import glosses_code
from lexsem.errors import InputError, ModelFileError
from lexsem.nasari import SenseTagger, SenseVectors, disambiguation

log = logging.getLogger(__name__)
_WORDNET_ENDS = {0: "entity.n.01", 82_114: "9/11.n.01"}


def suits_semcor(model: SenseVectors) -> bool:
    """Whether `model` has embedded vectors for WordNet's nouns, in their order and in English."""
    inventory = model.inventory_
    ends = {row: inventory.names[row] for row in _WORDNET_ENDS if row < len(inventory.names)}
    return model.embedded_ is not None and inventory.language == "en" and ends == _WORDNET_ENDS


def semcor_tagger(model: SenseVectors) -> SenseTagger:
    """A `SenseTagger` for `model`, fitted to all of SemCor. It keeps 40 MB in the cache."""
    if not suits_semcor(model):
        raise InputError("SemCor's tags need an English model of WordNet, with embedded vectors.")
    folder = Path(disambiguation.__file__).parent
    code = [Path(semcor.__file__), folder / "context.py", folder / "tagger.py", *glosses_code()]
    path = cache_folder("senses") / f"tagger-{digest(model.fingerprint(), code)}.lexsem"
    with suppress(ModelFileError):  # not built yet, or damaged
        return SenseTagger.load(path)
    texts = semcor.load_semcor()
    log.info("Learning from SemCor. This takes a few seconds, once.")
    tagger = SenseTagger().fit(model, texts)
    tagger.save(path)
    return tagger
