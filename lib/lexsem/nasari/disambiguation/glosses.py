"""Tagging definitions: a pass on the graph, refined by NASARI (Camacho-Collados et al. 2016)."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from lexsem.arrays import unit
from lexsem.nasari.base import SenseVectors
from lexsem.nasari.disambiguation.choice import answers, best_candidates
from lexsem.nasari.disambiguation.clues import gather_clues
from lexsem.nasari.disambiguation.context import Words, as_tokens
from lexsem.nasari.disambiguation.tagged import TaggedText
from lexsem.nasari.disambiguation.weights import WEIGHTS, probabilities


def disambiguate_gloss(
    model: SenseVectors,
    words: Words,
    targets: Sequence[int] | None = None,
    *,
    confidence: float = 0.7,
    coherence: float = 0.125,
    threshold: float = 0.75,
    counted: TaggedText | None = None,
) -> pd.DataFrame:
    """`word sense gloss score kept` for a short text's targets, and `first_pass nearest cosine`.

    The first pass weighs the prior and the graph, and `score` is its confidence. A word is doubtful
    if that is below `confidence` and its sense is linked to less than `coherence` of the others'.
    Its `nearest` sense is then that with the best `cosine` to the centroid μ of the undoubted
    senses. If that reaches `threshold` it becomes the answer; otherwise the word is not `kept`.

    Args:
        counted: as for `gather_clues`.
    """
    tokens, targets = as_tokens(words, targets)
    weights, embedded = WEIGHTS["graph alone"], model.require_embedded()
    clues = gather_clues(model, tokens, targets, clues=weights, counted=counted)
    first = best_candidates(clues, probabilities(clues, weights))
    rows = first.row.to_numpy()
    linked = model.inventory_.graph.edges[rows][:, rows].sum(axis=1) / max(len(rows) - 1, 1)
    doubtful = (first.score < confidence) & (linked < coherence)
    second = first[:0]
    if doubtful.any() and not doubtful.all():
        centroid = unit(unit(embedded[first.row[~doubtful]]).mean(axis=0))
        again = clues[clues.target.isin(first.index[doubtful])]
        second = best_candidates(again, unit(embedded[again.row]) @ centroid)
    accepted, final = second[second.score >= threshold], first.copy()
    final.loc[accepted.index, "row"] = accepted.row
    table = answers(model, tokens, targets, final)
    return table.assign(
        kept=table.index.isin([*first.index[~doubtful], *accepted.index]),
        first_pass=model.describe(rows).sense.set_axis(first.index),
        nearest=model.describe(second.row).sense.set_axis(second.index),
        cosine=second.score.astype(np.float64),
    )
