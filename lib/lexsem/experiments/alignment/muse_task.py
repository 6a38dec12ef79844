"""MUSE's lexicon induction on the 20,000 most frequent words of spaCy's pipelines."""

from collections.abc import Iterator
from functools import cache
from typing import TYPE_CHECKING

import pandas as pd

from lexsem.alignment import Aligner
from lexsem.alignment.agreement import N_CHECKED
from lexsem.alignment.matching import match
from lexsem.alignment.stability import stability
from lexsem.datasets.translation.muse import load_muse
from lexsem.datasets.word_vectors import load_vectors
from lexsem.evaluation.intervals import mean_interval
from lexsem.evaluation.lexicon import Dictionary, covered, first_correct_rank
from lexsem.experiments.experiment import ResultRow, scored
from lexsem.resources.registry import pipeline_name

if TYPE_CHECKING:
    from gensim.models import KeyedVectors

Spaces = tuple["KeyedVectors", "KeyedVectors"]
TOLERANCE = {"P@1": 2.5, "gain": 2.5, "stability": 0.06, "quality": 0.03, "agreement": 0.02}


def data_for(*languages: str) -> list[str]:
    return ["muse", *map(pipeline_name, ("en", *languages))]


@cache
def vectors(language: str) -> "KeyedVectors":
    return load_vectors(pipeline_name(language), 20_000)


@cache
def gold(source: str, target: str, split: str = "test") -> Dictionary:
    return covered(load_muse(source, target, split), vectors(source), vectors(target))


def training_pairs(source: str, target: str) -> list[tuple[str, str]]:
    return [
        (word, t) for word, found in gold(source, target, "train").items() for t in sorted(found)
    ]


def hits(model: Aligner, words: Dictionary, retrieval: str = "csls") -> pd.Series:
    """100 for each word whose first translation is right, and otherwise 0."""
    ranked = model.translate(list(words), top=1, retrieval=retrieval)
    return 100 * (first_correct_rank(ranked, words) == 1)


def result_rows(
    dataset: str, system: str, model: Aligner, words: Dictionary
) -> Iterator[ResultRow]:
    yield scored(dataset, system, "P@1", mean_interval(hits(model, words)), len(words))
    size = len(model.source_vocabulary_)
    yield scored(dataset, system, "quality", model.quality_, size)
    x, y = model.source_.vectors, model.target_.vectors
    pairs = match(*model.maps_.apply(x[:N_CHECKED], y[:N_CHECKED])).mutual_pairs()
    yield scored(dataset, system, "stability", stability(x, y, pairs, model._generator()), size)
