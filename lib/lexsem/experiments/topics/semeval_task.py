"""SemEval's English nouns into French: the sentences, the candidates and the four scores."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cache

import pandas as pd

from lexsem.datasets.annotation import annotate_verbatim
from lexsem.datasets.translation.cross_lingual_wsd import EDITIONS, load_cross_lingual_wsd
from lexsem.datasets.translation.wikipedia_pairs import (
    TAGGERS,
    WIKIPEDIA_DATA,
    load_wikipedia_pairs,
)
from lexsem.evaluation.in_context import balanced_accuracy_by_noun
from lexsem.evaluation.intervals import mean_interval
from lexsem.evaluation.votes import by_votes, credit, distinct_translations, sole_match
from lexsem.experiments.experiment import ResultRow, scored
from lexsem.experiments.topics.wikipedia import NOUNS
from lexsem.topics import BilingualLDA
from lexsem.vocabulary import Vocabulary

SEMEVAL_DATA = [*WIKIPEDIA_DATA, *EDITIONS.values()]
Scores = Mapping[str, pd.DataFrame]  # system → noun × metric


@cache
def sentences(part: str) -> pd.DataFrame:
    """`noun sentence votes tokens` of the "development" or the "test" edition."""
    items = load_cross_lingual_wsd(part)
    return items.assign(tokens=annotate_verbatim(items.sentence.tolist(), TAGGERS["en"].name))


@cache
def candidates() -> dict[str, tuple[list[str], list[str]]]:
    """For each noun: its development translations that occur as French nouns, and the distinct.

    Both lists begin with the most voted.
    """
    nouns = load_wikipedia_pairs(NOUNS)[1]
    french = Vocabulary.from_documents(nouns, BilingualLDA.paper().min_count or 1).ids
    return {
        noun: ([t for t in by_votes(votes) if t in french], distinct_translations(votes, french))
        for noun, votes in sentences("development").groupby("noun").votes
    }


def score_rankings(part: str, answers: Iterable[Mapping[str, Sequence[str]]]) -> Scores:
    """Score `answers`: for each sentence of `part`, each system's candidates, best first."""
    records = []
    for item, systems in zip(sentences(part).itertuples(), answers, strict=True):
        _, distinct = candidates()[item.noun]
        gold = sole_match(item.votes, distinct) if len(distinct) > 1 else None
        for system, ranked in systems.items():
            chosen = next((t for t in ranked if t in distinct), None)
            official = credit(ranked[:1], item.votes), credit(ranked[:5], item.votes)
            records.append((system, item.noun, gold, chosen, *official, 100 * (official[0] > 0)))
    official_metrics = ["best", "out-of-five", "accuracy"]
    table = pd.DataFrame(records, columns=["system", "noun", "gold", "chosen", *official_metrics])
    by_system = {}
    for system, given in table.groupby("system", sort=False):
        clear = given[given.groupby("noun").gold.transform("nunique") > 1].dropna(subset="gold")
        by_system[system] = given.groupby("noun")[official_metrics].mean()
        by_system[system]["balanced accuracy"] = balanced_accuracy_by_noun(clear, clear.chosen)
    return by_system


def score_rows(dataset: str, scores: Scores) -> list[ResultRow]:
    """`n` counts nouns, which is also what the intervals resample."""
    return [
        scored(dataset, system, metric, mean_interval(values.dropna()), values.count())
        for system, table in scores.items()
        for metric, values in table.items()
    ]
