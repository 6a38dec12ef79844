"""Scoring chosen senses against people's tags, with intervals that resample whole texts."""

import warnings
from collections.abc import Callable, Iterable, Sequence

import numpy as np
import pandas as pd

from lexsem.errors import UnknownWordWarning
from lexsem.evaluation.intervals import Estimate, bootstrap, cluster_bootstrap
from lexsem.nasari import SenseVectors, TaggedText, disambiguate_gloss

Chooser = Callable[[TaggedText], pd.DataFrame]


def mark_answers(model: SenseVectors, texts: Iterable[TaggedText], choose: Chooser) -> pd.DataFrame:
    """All the tables that `choose` gives for the tagged words, with `text` and `right` added."""
    tables, names = [], model.inventory_.names
    for number, text in enumerate(texts):
        with warnings.catch_warnings(action="ignore", category=UnknownWordWarning):  # see coverage
            table = choose(text)
        gold = [{names[row] for row in rows} for rows in text.gold.values()]
        right = [sense in tags for sense, tags in zip(table.sense, gold, strict=True)]
        tables.append(table.assign(text=number, gold=gold, right=np.array(right, bool)))
    return pd.concat(tables, ignore_index=True)


def first_senses(model: SenseVectors, text: TaggedText, language: str = "en") -> pd.DataFrame:
    """The baseline's table: each tagged word's first listed `sense`."""
    inventory = model.inventory_
    listed = (inventory.senses(text.tokens[at].lemma, language) for at in text.gold)
    return pd.DataFrame({"sense": [inventory.names[own[0]] if own else None for own in listed]})


def f1(marked: pd.DataFrame, baseline: pd.DataFrame | None = None) -> Estimate:
    """F1 in per cent, or its gain over `baseline`. With every word answered, it is the accuracy."""

    def counts(table: pd.DataFrame) -> list[pd.Series]:
        texts = table.groupby("text")
        return [texts.right.sum(), texts.size() + texts.sense.count()]

    if baseline is None:
        return bootstrap(lambda right, n: 200 * right.sum() / n.sum(), *counts(marked))
    return bootstrap(
        lambda a, n, b, m: 200 * (a.sum() / n.sum() - b.sum() / m.sum()),
        *counts(marked),
        *counts(baseline),
    )


def share(hits: pd.Series, groups: pd.Series) -> Estimate:
    """The percentage of `hits` that are true, resampling `groups`."""
    return cluster_bootstrap(lambda drawn: 100 * drawn.mean(), groups, hits)


def mark_glosses(model: SenseVectors, texts: Sequence[TaggedText], per_text: int) -> pd.DataFrame:
    """`disambiguate_gloss` on some sentences of each SemCor text, with every answer marked.

    A sentence's nouns are the targets. The whole text's tags are taken out of the prior.
    """
    tables = []
    for number, text in enumerate(texts):
        sentences = text.sentences()
        chosen = sentences[:: max(1, len(sentences) // per_text)][:per_text]

        def choose(sentence: TaggedText, whole: TaggedText = text) -> pd.DataFrame:
            return disambiguate_gloss(model, sentence.tokens, list(sentence.gold), counted=whole)

        tables.append(mark_answers(model, chosen, choose).assign(text=number))
    table = pd.concat(tables, ignore_index=True)
    for column in ("first_pass", "nearest"):
        answers = zip(table[column], table.gold, strict=True)
        table[f"{column}_right"] = [sense in tags for sense, tags in answers]
    return table


def precision_curves(marked: pd.DataFrame) -> dict[str, pd.DataFrame]:
    """`coverage precision` as ever less sure answers are admitted, for a `mark_glosses` table.

    The first pass admits by its confidence. The refined one starts from the undoubted answers, and
    admits the nearest senses of the others by their cosine.
    """

    def by(column: str) -> pd.DataFrame:
        return marked.dropna(subset=column).sort_values(column, ascending=False, kind="stable")

    def curve(*parts: pd.Series) -> pd.DataFrame:
        right = pd.concat(parts).to_numpy()
        n = np.arange(1, len(right) + 1)
        return 100 * pd.DataFrame({"coverage": n / len(marked), "precision": right.cumsum() / n})

    sure = marked.right[marked.kept & marked.cosine.isna()]
    return {
        "First pass": curve(by("score").first_pass_right),
        "Refined": curve(sure, by("cosine").nearest_right)[len(sure) - 1 :],
    }
