"""Loading a spaCy pipeline in a fraction of the usual time and memory."""

import json
import sys
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from lexsem import process
from lexsem.errors import MissingDataError
from lexsem.resources.registry import dataset

if TYPE_CHECKING:
    from spacy.language import Language


@lru_cache(maxsize=1)
def load_pipeline(name: str) -> "Language":
    """It tags as `spacy.load(name)` does, but finds no names and cannot list its words."""
    import_spacy()
    import spacy
    from thinc.api import use_ops

    folder = dataset(name).folder()
    try:
        with use_ops("numpy", use_blis=False):  # NumPy's own BLAS tags twice as fast
            nlp = spacy.load(folder, exclude=["ner", "senter", "strings", "vectors"])
    except ImportError as error:
        raise MissingDataError(f"{name} needs another package. {error}") from error
    if uses_subwords(folder):  # spaCy reads their settings only along with the table
        nlp.vocab.vectors.from_disk(folder / "vocab", exclude=["strings"])
    else:
        nlp.vocab.vectors.data = vector_table(folder)
        nlp.vocab.vectors.from_disk(folder / "vocab", exclude=["strings", "vectors"])
    if "trainable_lemmatizer" in nlp.pipe_factories.values():  # its rules refer to stored strings
        nlp.vocab.strings.from_disk(folder / "vocab/strings.json")
    for labels in nlp.pipe_labels.values():
        for label in labels:
            nlp.vocab.strings.add(str(label))
    return nlp


def uses_subwords(pipeline: Path) -> bool:
    """Whether its vectors are floret's, which are built from subwords and list no words."""
    return json.loads((pipeline / "vocab/vectors.cfg").read_bytes())["mode"] == "floret"


def vector_table(pipeline: Path) -> np.ndarray:
    """(V, d), left on disk, so that only the rows in use are ever read."""
    return np.asarray(np.load(pipeline / "vocab/vectors", mmap_mode="c"))


def import_spacy() -> None:
    """Without torch, which is half of its start-up time, unless users' pipelines might need it."""
    if process.is_command and "torch" not in sys.modules:
        sys.modules["torch"] = None  # type: ignore[assignment]
        try:
            import spacy  # noqa: F401
        finally:
            del sys.modules["torch"]
