"""Scores for ranked lists of hypernyms, as SemEval-2018 task 9 defines them."""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence

import numpy as np
import pandas as pd

TOP = 15


def ranking_scores(
    answers: Iterable[Sequence[str]], gold: Iterable[Collection[str]]
) -> pd.DataFrame:
    """`MRR MAP P@5` in per cent, a row for each term. Only the first 15 answers count.

    The task's precision at k divides by the number of right answers if that is less than k, and its
    average precision is the mean of that over all fifteen k.
    """
    ranks, rows = np.arange(1, TOP + 1), []
    for listed, right in zip(answers, gold, strict=True):
        hits = np.zeros(TOP)
        hits[: len(listed)] = [answer in right for answer in listed[:TOP]]
        precisions = hits.cumsum() / np.minimum(ranks, len(right))
        rows.append(((hits / ranks).max(), precisions.mean(), precisions[4]))
    return 100 * pd.DataFrame(rows, columns=["MRR", "MAP", "P@5"])


def most_frequent_hypernyms(pairs: Iterable[tuple[str, str]]) -> list[str]:
    """The baseline's one answer for every term."""
    return [word for word, _ in Counter(hypernym for _, hypernym in pairs).most_common(TOP)]


def answer_lists(predictions: pd.DataFrame, terms: Iterable[str]) -> list[list[str]]:
    """From the table of `TaxoEmbed.predict`; an empty list for a term that it did not answer."""
    lists = predictions.drop_duplicates(["term", "rank"]).groupby("term").hypernym.agg(list)
    return [lists.get(term, []) for term in terms]
