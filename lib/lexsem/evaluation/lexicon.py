"""Scoring ranked translations against a dictionary (Parts 1 and 4)."""

from collections.abc import Collection, Container, Mapping

import numpy as np
import pandas as pd

from lexsem.evaluation.intervals import Estimate, mean_interval
from lexsem.evaluation.splits import hash_bucket

Dictionary = Mapping[str, Collection[str]]


def invert(dictionary: Dictionary) -> dict[str, set[str]]:
    inverse: dict[str, set[str]] = {}
    for word, translations in dictionary.items():
        for translation in translations:
            inverse.setdefault(translation, set()).add(word)
    return dict(sorted(inverse.items()))


def split_dictionary(dictionary: Dictionary) -> dict[str, Dictionary]:
    """A quarter of the words for "development", the rest for "test", by spelling alone."""
    parts: dict[str, dict[str, Collection[str]]] = {"development": {}, "test": {}}
    for word, translations in dictionary.items():
        parts["test" if hash_bucket(word, 4) else "development"][word] = translations
    return dict(parts)


def first_correct_rank(translations: pd.DataFrame, dictionary: Dictionary) -> pd.Series:
    """For each dictionary word, the rank of its first correct translation; infinite if none."""
    pairs = zip(translations.word, translations.translation, strict=True)
    correct = np.array([answer in dictionary.get(word, ()) for word, answer in pairs], bool)
    ranks = translations[correct].groupby("word")["rank"].min().astype(float)
    return ranks.reindex(list(dictionary), fill_value=np.inf)


def precision_at(k: int, ranks: pd.Series) -> Estimate:
    """P@k in percent, resampling words."""
    return mean_interval(100 * (ranks <= k))


def covered(words: Dictionary, source: Container[str], target: Container[str]) -> Dictionary:
    """The `words` that `source` knows, with their translations that `target` knows, if any."""
    listed = {word: {t for t in words[word] if t in target} for word in words if word in source}
    return {word: translations for word, translations in listed.items() if translations}
