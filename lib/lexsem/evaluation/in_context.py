"""Translation in context: automatic gold from aligned sentences, and two kinds of accuracy."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence

import numpy as np
import pandas as pd

from lexsem.evaluation.intervals import Estimate, bootstrap
from lexsem.text import Token, content_lemmas


def automatic_gold(
    pairs: Iterable[tuple[Sequence[Token], Sequence[Token]]],
    translations: Callable[[str], set[str]],
    min_count: int = 10,
    min_share: float = 0.05,
) -> pd.DataFrame:
    """Label source nouns with what the translator wrote: `pair noun gold context candidates`.

    A noun is labelled if it occurs once in its sentence and exactly one of its dictionary
    `translations` is a noun of the aligned sentence. Nobody checks these labels. A translation is
    a candidate if it has `min_count` such uses and `min_share` of the noun's; nouns with fewer
    than two candidates are dropped.
    """
    rows = []
    for number, (source, target) in enumerate(pairs):
        context = content_lemmas(source)
        target_nouns = set(content_lemmas(target, {"NOUN"}))
        for noun in content_lemmas(source, {"NOUN"}):
            present = translations(noun) & target_nouns
            if len(present) == 1 and context.count(noun) == 1:
                rows.append((number, noun, present.pop(), context))
    per_noun = Counter(noun for _, noun, _, _ in rows)
    candidates: dict[str, list[str]] = {}
    for (noun, gold), count in sorted(Counter(row[1:3] for row in rows).items()):
        if count >= max(min_count, min_share * per_noun[noun]):
            candidates.setdefault(noun, []).append(gold)
    kept = [
        (number, noun, gold, context, candidates[noun])
        for number, noun, gold, context in rows
        if gold in candidates.get(noun, ()) and len(candidates[noun]) > 1
    ]
    return pd.DataFrame(kept, columns=["pair", "noun", "gold", "context", "candidates"])


def most_frequent_translation(training: pd.DataFrame, items: pd.DataFrame) -> pd.Series:
    """For each item, its noun's commonest `gold` in `training`; missing for an unseen noun."""
    return items.noun.map(training.groupby("noun").gold.agg(lambda gold: gold.mode().iloc[0]))


def balanced_accuracy_by_noun(items: pd.DataFrame, predicted: pd.Series) -> pd.Series:
    """Each noun's recall, averaged over its translations, in percent.

    Always giving one of q translations scores 100/q, however common that translation is.
    """
    recall = (predicted == items.gold).groupby([items.noun, items.gold]).mean()
    return 100 * recall.groupby("noun").mean()


def accuracy(items: pd.DataFrame, predicted: pd.Series) -> Estimate:
    """The percentage of items that are right, resampling nouns."""
    return _percentage(predicted == items.gold, items.noun)


def accuracy_gain(items: pd.DataFrame, predicted: pd.Series, baseline: pd.Series) -> Estimate:
    """Points of accuracy above `baseline`, resampling nouns."""
    return _percentage((predicted == items.gold).astype(int) - (baseline == items.gold), items.noun)


def _percentage(points: pd.Series, nouns: pd.Series) -> Estimate:
    by_noun = points.groupby(nouns)
    return bootstrap(lambda won, n: 100 * np.sum(won) / np.sum(n), by_noun.sum(), by_noun.size())
