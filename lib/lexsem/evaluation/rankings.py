"""Scores for ranked lists of hypernyms."""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence

import numpy as np
import pandas as pd

TOP = 15


def reciprocal_rank(answers: Sequence[str], gold: Collection[str]) -> float:
    """100 over the rank of the first right answer, or 0 if it is not among the first 15."""
    return next((100 / n for n, answer in enumerate(answers[:TOP], 1) if answer in gold), 0.0)


def semeval_2018_scores(
    answers: Iterable[Sequence[str]], gold: Iterable[Collection[str]]
) -> pd.DataFrame:
    """`MRR MAP P@5` in per cent, a row for each term, by the rules of task 9's scorer.

    Of the first 15 answers it drops repeats, and then reads only as many as the term has gold
    hypernyms. Precision at k divides by that number if it is less than k, and average precision is
    the mean over all fifteen k.
    """
    ranks, rows = np.arange(1, TOP + 1), []
    for listed, right in zip(answers, gold, strict=True):
        counted = list(dict.fromkeys(listed[:TOP]))[: len(right)]
        hits = np.zeros(TOP)
        hits[: len(counted)] = [answer in right for answer in counted]
        precisions = 100 * hits.cumsum() / np.minimum(ranks, len(right))
        rows.append((reciprocal_rank(counted, right), precisions.mean(), precisions[4]))
    return pd.DataFrame(rows, columns=["MRR", "MAP", "P@5"])


def most_frequent_hypernyms(pairs: Iterable[tuple[str, str]]) -> list[str]:
    """The baseline's one answer for every term."""
    return [word for word, _ in Counter(hypernym for _, hypernym in pairs).most_common(TOP)]


def answer_lists(predictions: pd.DataFrame, terms: Iterable[str]) -> list[list[str]]:
    """From the table of `TaxoEmbed.predict`; an empty list for a term that it did not answer."""
    lists = predictions.drop_duplicates(["term", "rank"]).groupby("term").hypernym.agg(list)
    return [lists.get(term, []) for term in terms]
