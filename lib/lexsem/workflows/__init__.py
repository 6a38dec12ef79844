"""One function for each command: files and named data in, a model or a table out.

Bad input gives an `InputWarning` or a `LexsemError`. Other messages go to the "lexsem" logger.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from lexsem.workflows.alignment import align as align
    from lexsem.workflows.data import fetch_data as fetch_data
    from lexsem.workflows.data import list_data as list_data
    from lexsem.workflows.data import pack_data as pack_data
    from lexsem.workflows.induction import induce as induce
    from lexsem.workflows.layers import sense_layers as sense_layers
    from lexsem.workflows.lexicons import evaluate as evaluate
    from lexsem.workflows.lexicons import export as export
    from lexsem.workflows.lexicons import translate as translate
    from lexsem.workflows.linked_corpus import link_corpus as link_corpus
    from lexsem.workflows.linked_corpus import wikispeedia_senses as wikispeedia_senses
    from lexsem.workflows.sense_building import build_senses as build_senses
    from lexsem.workflows.sense_models import wordnet_senses as wordnet_senses
    from lexsem.workflows.senses import disambiguate as disambiguate
    from lexsem.workflows.senses import similarity as similarity
    from lexsem.workflows.tagger import semcor_tagger as semcor_tagger
    from lexsem.workflows.topics import document_topics as document_topics
    from lexsem.workflows.topics import learn_topics as learn_topics

_HOMES = {
    "learn_topics": "topics",
    "document_topics": "topics",
    "align": "alignment",
    "translate": "lexicons",
    "evaluate": "lexicons",
    "export": "lexicons",
    "similarity": "senses",
    "disambiguate": "senses",
    "build_senses": "sense_building",
    "link_corpus": "linked_corpus",
    "wikispeedia_senses": "linked_corpus",
    "wordnet_senses": "sense_models",
    "semcor_tagger": "tagger",
    "induce": "induction",
    "sense_layers": "layers",
    "list_data": "data",
    "fetch_data": "data",
    "pack_data": "data",
}
__all__ = list(_HOMES)


def __getattr__(name: str) -> Any:
    """Import on demand, so that no job waits for the libraries of another."""
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)
