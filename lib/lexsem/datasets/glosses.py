"""WordNet's glosses as NASARI's pages: each synset's lemmas, definition and examples."""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from functools import cache
from typing import Any

from lexsem.datasets.wordnet import load_inventory, wordnet_reader
from lexsem.nasari.inventory import Inventory, Pages, incidence, term

_TAXONOMY = ("hypernyms", "instance_hypernyms", "hyponyms", "instance_hyponyms")
# Domain pointers, like the labels in parentheses, stay out: they are gold data for domain labels.
_RELATED = (
    *(
        f"{kind}_{end}"
        for kind in ("member", "part", "substance")
        for end in ("holonyms", "meronyms")
    ),
    "attributes",
)
_PARENTHESES = re.compile(r"\([^)]*\)")
_WORD = re.compile(r"[a-z]+(?:-[a-z]+)*")


def load_glosses() -> tuple[Inventory, Pages]:
    """The noun synsets, and a page for every noun, verb and adjective synset.

    Page i belongs to sense i. The relations are "own", "taxonomy" (direct hypernyms and hyponyms)
    and "related" (parts, wholes, attributes and derived words).
    """
    reader = wordnet_reader()
    inventory = load_inventory(reader=reader)
    synsets = [synset for pos in "nva" for synset in reader.all_synsets(pos)]
    nouns = synsets[: len(inventory.names)]
    page_numbers = {synset.name(): number for number, synset in enumerate(synsets)}

    def links(neighbours: Callable[[Any], Iterator[Any]]) -> Any:
        names = ({other.name() for other in neighbours(synset)} for synset in nouns)
        rows = [[page_numbers[name] for name in row if name in page_numbers] for row in names]
        return incidence(rows, len(synsets))

    content_terms = _term_finder(reader)
    terms = [
        [*dict.fromkeys(map(term, synset.lemma_names()))]
        + [t for text in (synset.definition(), *synset.examples()) for t in content_terms(text)]
        for synset in synsets
    ]
    relations = {"own": lambda synset: iter([synset]), "taxonomy": _taxonomy, "related": _related}
    return inventory, Pages(terms, {name: links(find) for name, find in relations.items()})


def _taxonomy(synset: Any) -> Iterator[Any]:
    for relation in _TAXONOMY:
        yield from getattr(synset, relation)()


def _related(synset: Any) -> Iterator[Any]:
    for relation in _RELATED:
        yield from getattr(synset, relation)()
    for lemma in synset.lemmas():
        yield from (derived.synset() for derived in lemma.derivationally_related_forms())


def _term_finder(reader: Any) -> Callable[[str], Iterator[str]]:
    """A function from text to its nouns, verbs and adjectives, by WordNet's own morphology.

    Glosses are fragments, which taggers read badly and slowly.
    """
    from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS

    # That list holds some plain nouns; a word that WordNet often tags as a noun is kept.
    tagged: Counter[str] = Counter()
    as_noun: Counter[str] = Counter()
    with reader.open("cntlist.rev") as counts:
        for line in counts:
            key, _, count = line.split()
            lemma, _, code = key.partition("%")
            tagged[lemma] += int(count)
            as_noun[lemma] += int(count) * code.startswith("1")
    stop_words = {word for word in ENGLISH_STOP_WORDS if 2 * as_noun[word] <= tagged[word]}

    @cache
    def base_form(word: str) -> str | None:
        if word in stop_words or len(word) < 2:
            return None
        forms = (reader.morphy(word, pos) for pos in "nva")
        best = max(filter(None, forms), key=tagged.__getitem__, default=None)
        return None if best in stop_words else best

    def content_terms(text: str) -> Iterator[str]:
        for word in _WORD.findall(_PARENTHESES.sub(" ", text.lower())):
            whole = base_form(word)
            yield from [whole] if whole else filter(None, map(base_form, word.split("-")))

    return content_terms
