"""IBM Model 1 as it was published (Brown et al. 1993), the baseline of word alignment."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
from scipy import sparse

from lexsem.topics.ranking import translation_table
from lexsem.vocabulary import Vocabulary


def model_one_lexicon(
    source: Sequence[Sequence[str]],
    target: Sequence[Sequence[str]],
    words: Sequence[str],
    *,
    top: int = 10,
    n_rounds: int = 5,
    both_ways: bool = False,
) -> pd.DataFrame:
    """Translate those `words` that are known by P(t | w). It suits pairs of sentences only.

    Args:
        source, target: the two sides of D pairs, as lists of words.
        words: source words.
        top: how many translations to give for each.
        n_rounds: of expectation maximisation.
        both_ways: rank by P(t | w) P(w | t), which keeps frequent words from always winning.

    Returns:
        `word rank translation score`.

    Example:
        >>> spanish = [["la", "casa"], ["la", "flor"]]
        >>> english = [["the", "house"], ["the", "flower"]]
        >>> model_one_lexicon(spanish, english, ["casa"], top=1).translation.tolist()
        ['house']
    """
    ours, theirs = vocabularies = [Vocabulary.from_documents(side) for side in (source, target)]
    a, b = (
        [v.encode(d) for d in side] for v, side in zip(vocabularies, (source, target), strict=True)
    )
    table = _fit(a, b, (len(ours), len(theirs)), n_rounds)
    if both_ways:
        table = table * _fit(b, a, (len(theirs), len(ours)), n_rounds).T.tocsr()
    scored = ((word, table[[ours.row(word)]].toarray()[0]) for word in words if word in ours)
    return translation_table(scored, theirs.words, top)


def _fit(
    source: list[list[int]], target: list[list[int]], shape: tuple[int, int], n_rounds: int
) -> sparse.csr_array:
    """P(t | w). Every source sentence also has the empty word, in a last row that is left off."""
    rivals = [
        (np.array([*ours, shape[0]]) * shape[1] + t)
        for ours, theirs in zip(source, target, strict=True)
        for t in theirs
    ]
    tokens = np.repeat(np.arange(len(rivals)), list(map(len, rivals)))
    keys, couples = np.unique(np.concatenate(rivals), return_inverse=True)
    rows, columns = np.divmod(keys, shape[1])
    probabilities = np.ones(len(keys))
    for _ in range(n_rounds):
        claims = probabilities[couples]
        links = np.bincount(couples, claims / np.bincount(tokens, claims)[tokens])
        probabilities = links / np.bincount(rows, links)[rows]
    return sparse.csr_array((probabilities, (rows, columns)), (shape[0] + 1, shape[1]))[:-1]
