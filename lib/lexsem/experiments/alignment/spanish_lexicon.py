"""Part 4's task: English into Spanish, with a dictionary derived from OMW."""

from collections.abc import Collection, Iterable

from lexsem.datasets.inventories.wordnet import load_inventory, omw_dictionary
from lexsem.evaluation.lexicon import Dictionary, invert, split_dictionary


def omw_test_words(english: Collection[str], spanish: Iterable[str]) -> dict[str, Dictionary]:
    """English nouns with their Spanish translations, as "development" and "test" dictionaries.

    Words that Spanish spells alike are left out, since the aligners are trained on them.
    """
    shared = set(spanish)
    entries = invert(omw_dictionary(load_inventory(["es"]), "es", sorted(shared), set(english)))
    return split_dictionary({word: gold for word, gold in entries.items() if word not in shared})
