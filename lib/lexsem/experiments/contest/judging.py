"""Collecting the contestants' opinions, and weighing them together."""

from collections.abc import Iterable, Mapping

import numpy as np
import pandas as pd

from lexsem.arrays import best_first
from lexsem.experiments.contest.contestants import Contestant, Use
from lexsem.experiments.contest.task import Task
from lexsem.experiments.europarl import MOST_FREQUENT
from lexsem.nasari.disambiguation.weights import fit_weights

Opinions = Mapping[str, pd.DataFrame]  # a contestant's name → what `hear` returned


def ballot(task: Task) -> pd.DataFrame:
    """`target candidate right part`, for each candidate of each use. `target` numbers the use."""
    rows = [
        (use.Index, candidate, candidate in use.votes, use.part)
        for use in task.uses.itertuples()
        for candidate in use.candidates
    ]
    return pd.DataFrame(rows, columns=["target", "candidate", "right", "part"])


def hear(contestant: Contestant) -> pd.DataFrame:
    """The scores `alone in_context` for each row of the ballot, one fold at a time."""
    uses, found = contestant.task.uses, {}
    for fold, asked in uses.groupby("fold"):
        contestant.prepare(fold)
        for use in map(Use._make, asked[["noun", "occurrence", "candidates"]].itertuples()):
            found[use.number] = np.column_stack(contestant.consider(use))
    return pd.DataFrame(np.vstack([found[n] for n in uses.index]), columns=["alone", "in_context"])


def combine(
    options: pd.DataFrame, opinions: Opinions, names: Iterable[str]
) -> tuple[pd.Series, pd.Series]:
    """Scores for the ballot `options`, and the weights that give them.

    A score is the weighted sum of the counted prior and of what the context changes in each named
    opinion. The weights make the right answers of the development part most likely.
    """
    clues = pd.DataFrame({name: opinions[name].in_context - opinions[name].alone for name in names})
    clues.insert(0, MOST_FREQUENT, opinions[MOST_FREQUENT].alone)
    development = options.join(clues).query("part == 'development'")
    weights = pd.Series(fit_weights(development, development.right.to_numpy(), list(clues)))
    return clues @ weights, weights


def rankings(options: pd.DataFrame, scores: pd.Series) -> pd.Series:
    """Each use's candidates, best first. Ties keep the ballot's order, which is alphabetical."""
    return options.iloc[best_first(scores.to_numpy())].groupby("target").candidate.agg(list)


def choices(options: pd.DataFrame, scores: pd.Series) -> pd.Series:
    """The first of each use's `rankings`."""
    best = scores.groupby(options.target).idxmax()
    return options.candidate[best].set_axis(best.index)
