"""How many senses a word's uses support.

Any set of contexts can be divided, since even a word with one sense has several subjects. So small
groups of uses are merged into a tree, and each division in it must earn its place.

Two groups A and B have a *contrast* in any vectors that describe their uses: 1 − m_AB / √(m_AA
m_BB), where m is the mean inner product of two different uses. Their *balance* is 4 p_A p_B /
(p_A + p_B), for their shares p of all uses: 1 for two halves, and near 0 if either is tiny.
"""

from collections.abc import Collection, Sequence
from typing import NamedTuple

import numpy as np
from scipy import sparse
from sklearn.preprocessing import normalize

from lexsem.induction.consensus import merged
from lexsem.multiview import Corpus

_USUAL_OVERLAP = 0.05  # the mean cosine between the uses of a one-sense word, with related words
_ENOUGH_USES = 2000  # more bring no further senses
_FEW, _BEYOND_FEW = 3, 1.25  # past three senses, a division must be this much more distinct


class Thresholds(NamedTuple):
    """What a division must reach. Set on development words, for each kind of features.

    Attributes:
        distinctness: for a word to have more than one sense.
        clear: a distinctness that few words with one sense reach.
        evidence: for a less distinct division to count all the same, once the word has two.
        smoothing: over the number of uses, it is added to each m of the features. A few uses with
            sparse features share none by mere chance.
        diversity: how much a division gains if the word's uses have little in common overall.
    """

    distinctness: float
    clear: float
    evidence: float
    smoothing: float = 0.1
    diversity: float = 0.0


def thresholds_for(layers: Collection[str]) -> Thresholds:
    if "substitutes" in layers:
        return Thresholds(0.4, 0.55, 0.69)
    if "related" in layers:
        return Thresholds(0.445, 0.6, 1.4, diversity=0.2)
    return Thresholds(0.31, 0.75, 1.0, smoothing=0.5)


class Division(NamedTuple):
    """A level of the tree, judged by the two groups that are merged next.

    Attributes:
        groups: (D,) each use's group at this level.
        distinctness: from 0 to 1, their contrast in features, times their contrast in the scouts'
            θ, times the square root of their balance.
        evidence: the scouts' contrast alone, scaled to grow with the number of uses.
    """

    groups: np.ndarray
    distinctness: float
    evidence: float


def divisions(
    corpus: Corpus, thetas: Sequence[np.ndarray], groups: np.ndarray, thresholds: Thresholds
) -> list[Division]:
    """The tree over the small `groups` (D,), as its levels with 2, 3, … groups."""
    n_uses = len(groups)
    counts = np.ones(len(corpus.words)), (corpus.locate_tokens()[0], corpus.stacked_words())
    features = normalize(sparse.csr_array(counts, (n_uses, corpus.view_offsets[-1])))
    votes = sparse.csr_array(np.hstack([theta * theta.shape[1] ** 0.5 for theta in thetas]))
    overlap = max(mean_products(features, np.zeros(n_uses, int)).item(), 1e-3)
    diversity = (_USUAL_OVERLAP / overlap) ** thresholds.diversity
    amount = (min(n_uses, _ENOUGH_USES) / 100) ** 0.4
    levels = []
    while groups.max() > 0:
        by_features = contrast(mean_products(features, groups) + thresholds.smoothing / n_uses)
        by_scouts, shares = contrast(mean_products(votes, groups)), np.bincount(groups) / n_uses
        balance = 4 * np.outer(shares, shares) / np.add.outer(shares, shares)
        distinct = by_features * by_scouts * np.sqrt(balance) * diversity
        distinct[np.tril_indices_from(distinct)] = np.inf
        pair = np.unravel_index(distinct.argmin(), distinct.shape)
        evidence = by_scouts[pair] * balance[pair] ** 0.2 * amount
        levels.append(Division(groups, min(float(distinct[pair]), 1.0), float(evidence)))
        groups = merged(groups, *pair)
    return levels[::-1]


def count_senses(levels: Sequence[Division], thresholds: Thresholds) -> int:
    """One, unless the main division is distinct. Then the finest level that passes decides."""
    if not levels or levels[0].distinctness < thresholds.distinctness:
        return 1
    return max(
        n_senses
        for n_senses, level in enumerate(levels, start=2)
        if level.evidence >= thresholds.evidence
        or level.distinctness >= thresholds.distinctness * (_BEYOND_FEW if n_senses > _FEW else 1)
    )


def mean_products(vectors: sparse.csr_array, groups: np.ndarray) -> np.ndarray:
    """m (G, G) for `vectors` (D, F). Leaving out each use's product with itself removes a bias."""
    members = sparse.csr_array((np.ones(len(groups)), (groups, np.arange(len(groups)))))
    sums, sizes = members @ vectors, np.bincount(groups)
    totals = (sums @ sums.T).toarray() - np.diag(members @ vectors.power(2).sum(axis=1))
    return totals / np.maximum(np.outer(sizes, sizes) - np.diag(sizes), 1)


def contrast(products: np.ndarray) -> np.ndarray:
    """(G, G) 0 for groups as alike as their own members, and 1 for those that share nothing."""
    within = products.diagonal().clip(min=1e-9)
    return (1 - products / np.sqrt(np.outer(within, within))).clip(0, 1)
