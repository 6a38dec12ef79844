"""Part 2's vectors in the formats that other programs read."""

from collections.abc import Iterator
from pathlib import Path

from lexsem.errors import InputError
from lexsem.formats.lexical_vectors import LexicalVector, write_lexical_vectors
from lexsem.formats.output import destination
from lexsem.formats.vectors import write_vectors
from lexsem.nasari import Nasari
from lexsem.nasari.articles import title_lemma
from lexsem.progress import track
from lexsem.workflows.sense_models import load_senses


def export_senses(model: Path, output: Path | None, lexical: bool) -> None:
    """The embedded vectors in word2vec format or, with `lexical`, NASARI's own lexical format."""
    senses = load_senses(model)
    if not lexical:
        if senses.embedded_ is None:
            raise InputError(f"{model} has no embedded vectors. --lexical writes its lexical ones.")
        keyed = senses.keyed_vectors()
        with destination(output) as file:
            write_vectors(keyed.index_to_key, keyed.vectors, file)
    elif isinstance(senses, Nasari):
        with destination(output) as file:
            write_lexical_vectors(_lexical_vectors(senses), file)
    else:
        raise InputError(f"{model} holds DeConf's vectors, which are all embedded.")


def _lexical_vectors(model: Nasari) -> Iterator[LexicalVector]:
    inventory = model.inventory_
    for row, name in enumerate(track(inventory.names, "Writing vectors")):
        dimensions, weights = model.lexical_.entries(row)
        terms = (model.terms_[dimension] for dimension in dimensions)
        lemma = next(iter(inventory.lemmas[row]), "")
        # A page's full title is its sense's name or, for vectors that were read in, its gloss.
        title = next((t for t in (inventory.glosses[row], name) if title_lemma(t) == lemma), lemma)
        yield LexicalVector(name, title, dict(zip(terms, weights, strict=True)))
