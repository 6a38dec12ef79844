"""Choosing a sense for each word of a text, from how common it is and what stands around it."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
from scipy.special import softmax

from lexsem.errors import require_counts, require_word_list, warn_unknown
from lexsem.nasari.senses import Nasari
from lexsem.progress import track


def disambiguate(
    model: Nasari,
    words: Sequence[str],
    targets: Sequence[int] | None = None,
    *,
    reach: int = 30,
    context_weight: float = 20.0,
) -> pd.DataFrame:
    """`word sense gloss score` for each of the `targets`, which are positions in `words`.

    A word's r-th sense has a prior of r^−1.5. Its evidence is its mean similarity to the other
    words, each taken over its own senses by that prior. The score is the sense's share of
    prior × exp(`context_weight` × evidence). A word with no senses gets an empty row.

    Args:
        words: a text's content lemmas, in order and in the language of the model's pages.
        reach: how many words on each side give evidence.
    """
    require_word_list("words", words)
    require_counts(0, reach=reach)
    inventory = model.inventory_
    senses = {word: inventory.senses(word, inventory.language) for word in words}
    rows: list[tuple[object, ...]] = []
    for at in track(range(len(words)) if targets is None else targets, "Disambiguating"):
        own = senses[words[at]]
        if not own:
            rows.append((words[at], None, None, np.nan))
            continue
        nearby = (senses[word] for word in words[max(0, at - reach) : at + reach + 1])
        others = [listed for listed in nearby if listed and listed != own]
        scores = np.log(_prior(len(own)))
        if others and len(own) > 1:
            weights = np.concatenate([_prior(len(listed)) for listed in others]) / len(others)
            similarity = model.score_rows(
                np.c_[own], [sense for listed in others for sense in listed]
            )
            scores += context_weight * np.nan_to_num(similarity) @ weights
        best = own[scores.argmax()]
        rows.append(
            (words[at], inventory.names[best], inventory.glosses[best], softmax(scores).max())
        )
    warn_unknown(list(dict.fromkeys(str(r[0]) for r in rows if r[1] is None)), "No senses for")
    return pd.DataFrame(rows, columns=["word", "sense", "gloss", "score"])


def _prior(n_senses: int) -> np.ndarray:
    weights = np.arange(1, n_senses + 1) ** -1.5
    return weights / weights.sum()
