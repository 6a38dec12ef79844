"""The feature layers with which `induce` describes a word's uses."""

from collections.abc import Collection
from functools import lru_cache

from lexsem.datasets.word_vectors import load_vectors
from lexsem.errors import InputError, some
from lexsem.induction import LAYERS, RelatedWords, Substitutes
from lexsem.induction.layers import Layer
from lexsem.induction.substitutes import ENGLISH_PATTERN
from lexsem.nlp.taggers import Tagger

_VECTORS, _FEWEST_VECTORS = 100_000, 5000


def sense_layers(language: str = "en", substitutes: str | None = None) -> dict[str, Layer]:
    """The layers that worked best on development data, for `extract_features`.

    Args:
        language: a code, or the name of a tagger.
        substitutes: a masked language model's name or folder. Its substitutes replace the rest.

    Returns:
        Name → layer: 10w, 5w and 1w, and related words if the language's pipeline has word vectors.

    Example:
        >>> list(sense_layers("simplemma:en"))
        ['10w', '5w', '1w']
    """
    tagger = Tagger.choose(language)
    if substitutes:
        pattern = ENGLISH_PATTERN if tagger.language == "en" else None
        lemmatise = lru_cache(maxsize=None)(tagger.dictionary_form)
        return {"substitutes": Substitutes(substitutes, lemmatise, pattern)}
    related = _related_words(tagger)
    return {name: LAYERS[name] for name in ("10w", "5w", "1w")} | (
        {"related": related} if related else {}
    )


def recorded_layers(
    names: Collection[str], tagger: Tagger, substitutes: str | None
) -> dict[str, Layer]:
    """The layers that a saved model was fitted with."""
    known = {name: layer for name, layer in LAYERS.items() if name != "dp"}
    if not known.keys() >= set(names):
        known |= sense_layers(tagger.name, substitutes)
    if strangers := [name for name in names if name not in known]:
        raise InputError(
            f"The model has layers that this command cannot rebuild: {some(strangers)}. Label new "
            "text in Python, with the functions that it was fitted with."
        )
    return {name: known[name] for name in names}


@lru_cache(maxsize=1)
def _related_words(tagger: Tagger) -> RelatedWords | None:
    if not tagger.is_pipeline:
        return None
    vectors = load_vectors(tagger.name, _VECTORS)
    return RelatedWords(vectors) if len(vectors) >= _FEWEST_VECTORS else None
