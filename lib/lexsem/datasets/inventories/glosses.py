"""WordNet's glosses as NASARI's pages: each synset's lemmas, definition and examples."""

import re
from collections.abc import Callable, Iterator
from itertools import chain
from typing import Any

from lexsem.datasets.inventories.wordnet import LANGUAGES, load_inventory, wordnet_reader
from lexsem.datasets.inventories.wordnet_graph import (
    related,
    related_beyond_nouns,
    taxonomy,
    with_graph,
)
from lexsem.nasari import Inventory, Pages, TermCounts, incidence
from lexsem.nasari.lexicon import term
from lexsem.nlp.english_terms import EnglishTerms
from lexsem.resources.cache import Codec, cached

WORDNET_DATA = ["wordnet", "omw-1.4", "extended_omw"]
_RELATIONS = {
    "own": lambda synset: iter([synset]),
    "taxonomy": taxonomy,
    "related": lambda synset: chain(related(synset), related_beyond_nouns(synset)),
}
_PARENTHESES = re.compile(r"\([^)]*\)")


def load_glosses(all_words: bool = False) -> tuple[Inventory, Pages]:
    """The noun synsets, and a page for every noun, verb and adjective synset.

    Page i belongs to sense i. The relations are "own", "taxonomy" (direct hypernyms and hyponyms)
    and "related" (parts, wholes, attributes, derived words and the like). The result is cached.

    Args:
        all_words: every synset is a sense and has a page, the adverbs too.
    """
    codec = Codec(_encode, _decode)
    return cached("senses/glosses", codec, _read_glosses, all_words, data=WORDNET_DATA)


def without_labels(gloss: str) -> str:
    """Labels in parentheses stay out of all vectors: they are gold data for domain labelling."""
    return _PARENTHESES.sub(" ", gloss)


def _read_glosses(all_words: bool) -> tuple[Inventory, Pages]:
    reader = wordnet_reader()
    inventory = load_inventory(LANGUAGES, reader, wiktionary=True, all_words=all_words)
    synsets = [
        synset for pos in ("nvar" if all_words else "nva") for synset in reader.all_synsets(pos)
    ]
    senses = synsets[: len(inventory.names)]
    page_numbers = {synset.name(): number for number, synset in enumerate(synsets)}

    def links(neighbours: Callable[[Any], Iterator[Any]]) -> Any:
        names = ({other.name() for other in neighbours(synset)} for synset in senses)
        rows = [[page_numbers[name] for name in row if name in page_numbers] for row in names]
        return incidence(rows, len(synsets))

    terms_of = EnglishTerms(reader)
    definitions = [without_labels(synset.definition()) for synset in synsets]
    texts = (
        [*dict.fromkeys(map(term, synset.lemma_names())), *terms_of(definition)]
        + [t for example in synset.examples() for t in terms_of(without_labels(example))]
        for synset, definition in zip(synsets, definitions, strict=True)
    )
    pages = Pages(texts, {name: links(find) for name, find in _RELATIONS.items()})
    return with_graph(inventory, synsets, definitions, terms_of, reader), pages


def _encode(glosses: tuple[Inventory, Pages]) -> dict[str, Any]:
    inventory, pages = glosses
    return {**inventory.state(), **vars(pages.texts), **pages.links}


def _decode(state: dict[str, Any]) -> tuple[Inventory, Pages]:
    texts = TermCounts(state["terms"], state["counts"])
    return Inventory.restore(state), Pages(texts, {name: state[name] for name in _RELATIONS})
