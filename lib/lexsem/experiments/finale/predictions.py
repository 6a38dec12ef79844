"""Each system's scores for the candidates, and their weighted combination."""

from collections.abc import Iterable, Mapping

import numpy as np
import pandas as pd

from lexsem.arrays import best_first
from lexsem.experiments.finale.systems import System, Use
from lexsem.experiments.finale.task import TranslationTask
from lexsem.experiments.topics.europarl import MOST_FREQUENT
from lexsem.nasari.disambiguation.weights import fit_weights

Predictions = Mapping[str, pd.DataFrame]  # a system's name → what `predict` returned


def candidate_table(task: TranslationTask) -> pd.DataFrame:
    """`target candidate right part`, for each candidate of each use. `target` numbers the use."""
    rows = [
        (use.Index, candidate, candidate in use.votes, use.part)
        for use in task.uses.itertuples()
        for candidate in use.candidates
    ]
    return pd.DataFrame(rows, columns=["target", "candidate", "right", "part"])


def predict(system: System) -> pd.DataFrame:
    """The scores `alone in_context` for each row of `candidate_table`, one fold at a time."""
    uses, found = system.task.uses, {}
    for fold, asked in uses.groupby("fold"):
        system.prepare(fold)
        for use in map(Use._make, asked[["noun", "occurrence", "candidates"]].itertuples()):
            found[use.number] = np.column_stack(system.score(use))
    return pd.DataFrame(np.vstack([found[n] for n in uses.index]), columns=["alone", "in_context"])


def combine(
    options: pd.DataFrame, predictions: Predictions, names: Iterable[str]
) -> tuple[pd.Series, pd.Series]:
    """Scores for the candidates `options`, and the weights that give them.

    A score is the weighted sum of the counted prior and of what the context changes in each named
    prediction. The weights make the right answers of the development part most likely.
    """
    clues = pd.DataFrame(
        {name: predictions[name].in_context - predictions[name].alone for name in names}
    )
    clues.insert(0, MOST_FREQUENT, predictions[MOST_FREQUENT].alone)
    development = options.join(clues).query("part == 'development'")
    weights = pd.Series(fit_weights(development, development.right.to_numpy(), list(clues)))
    return clues @ weights, weights


def rankings(options: pd.DataFrame, scores: pd.Series) -> pd.Series:
    """Each use's candidates, best first. Ties keep the table's order, which is alphabetical."""
    return options.iloc[best_first(scores.to_numpy())].groupby("target").candidate.agg(list)


def choices(options: pd.DataFrame, scores: pd.Series) -> pd.Series:
    """The first of each use's `rankings`."""
    best = scores.groupby(options.target).idxmax()
    return options.candidate[best].set_axis(best.index)
