"""WordNet as a network: its own relations, and the synsets that each definition mentions.

Domain pointers stay out, since they are gold data for domain labelling.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache
from typing import Any

from lexsem.nasari import Inventory, SenseGraph, incidence
from lexsem.nasari.lexicon import term
from lexsem.nlp.english_terms import EnglishTerms, tag_counts

_TAXONOMY = ("hypernyms", "instance_hypernyms", "hyponyms", "instance_hyponyms")
_RELATED = (
    *(
        f"{kind}_{end}"
        for kind in ("member", "part", "substance")
        for end in ("holonyms", "meronyms")
    ),
    "attributes",
)
_OF_VERBS_AND_ADJECTIVES = ("similar_tos", "also_sees", "entailments", "causes", "verb_groups")


def taxonomy(synset: Any) -> Iterator[Any]:
    for relation in _TAXONOMY:
        yield from getattr(synset, relation)()


def related(synset: Any) -> Iterator[Any]:
    for relation in _RELATED:
        yield from getattr(synset, relation)()
    for lemma in synset.lemmas():
        yield from (derived.synset() for derived in lemma.derivationally_related_forms())


def related_beyond_nouns(synset: Any) -> Iterator[Any]:
    """By the relations that only verbs, adjectives and adverbs have."""
    for relation in _OF_VERBS_AND_ADJECTIVES:
        yield from getattr(synset, relation)()
    for lemma in synset.lemmas():
        yield from (other.synset() for other in lemma.pertainyms())


def with_graph(
    inventory: Inventory,
    synsets: Sequence[Any],
    definitions: Sequence[str],
    terms_of: EnglishTerms,
    reader: Any,
) -> Inventory:
    """Give `inventory` its relations. `synsets` are its senses, and then any that only join them.

    Definitions carry no sense tags, so a word is linked only if one of its senses is akin to the
    synset, or else has most of the word's uses.
    """
    n_senses, counts, words = len(inventory.names), tag_counts(reader), inventory.lexicon()
    nodes = {synset.name(): node for node, synset in enumerate(synsets)}
    compounds = {w for w in words if "_" in w and inventory.of_class(words.counted(w), "n")}
    other_lemmas = [list(dict.fromkeys(map(term, s.lemma_names()))) for s in synsets[n_senses:]]
    other_words: dict[str, dict[int, int]] = {}
    for node, synset in enumerate(synsets[n_senses:]):
        for lemma in synset.lemmas():
            other_words.setdefault(term(lemma.name()), {})[node] = counts.get(lemma.key(), 0)

    @cache
    def meanings(word: str) -> tuple[list[int], int | None]:
        """The word's nodes, and the one among them that has most of its uses, if any does."""
        uses = words.counted(word) | {n_senses + n: c for n, c in other_words.get(word, {}).items()}
        enough = (sum(uses.values()) + len(uses)) / 2
        return list(uses), next((node for node, count in uses.items() if count + 1 > enough), None)

    @cache
    def ancestors(node: int) -> frozenset[int]:
        above = inventory.hypernyms[node] if node < n_senses else []
        return frozenset(above).union(*map(ancestors, above))

    def mentioned(definition: str, kin: frozenset[int]) -> Iterator[int]:
        written, at = terms_of.words(definition), 0
        while at < len(written):
            compound = "_".join(written[at : at + 2])
            length = 2 if at + 1 < len(written) and compound in compounds else 1
            for word in [compound] if length == 2 else terms_of.of_word(written[at]):
                candidates, dominant = meanings(word)
                if (node := next((n for n in candidates if n in kin), dominant)) is not None:
                    yield node
            at += length

    def neighbours(synset: Any, definition: str) -> list[int]:
        linked = [*taxonomy(synset), *related(synset), *related_beyond_nouns(synset)]
        direct = [nodes[s.name()] for s in linked if s.name() in nodes]
        own = nodes[synset.name()]
        return [*direct, *mentioned(definition, ancestors(own).union(direct, [own]))]

    links = incidence(list(map(neighbours, synsets, definitions)), len(synsets))
    ordered = {w: dict(sorted(s.items(), key=lambda e: -e[1])) for w, s in other_words.items()}
    return replace(inventory, relations=SenseGraph.of(links, other_lemmas, ordered))
