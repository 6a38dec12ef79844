"""The senses on which several chains agree.

Chains number their senses differently, but they can be asked whether two items belong together.
The agreement of items i and j is the mean over chains of S θ_i · θ_j, which is 1 by chance.
"""

import warnings
from collections.abc import Sequence

import numpy as np
from sklearn.cluster import KMeans
from sklearn.exceptions import ConvergenceWarning
from threadpoolctl import threadpool_limits

_FEW, _BENEFIT_OF_DOUBT = 4, 0.25


def agreed_senses(
    thetas: Sequence[np.ndarray], n_senses: int | None, merge_at: float
) -> np.ndarray:
    """A group (D,) for each item, from each chain's θ (D, S).

    Small groups are merged, the closest first, until `n_senses` are left, or else until no two have
    a mean agreement of `merge_at`. A spare sense does less harm than a missing one, so the last
    four must agree a little more, and the last two stay.
    """
    n_groups = min(max(theta.shape[1] for theta in thetas), len(thetas[0]))
    with warnings.catch_warnings(), threadpool_limits(1, "openmp"):  # sums in a fixed order
        warnings.simplefilter("ignore", ConvergenceWarning)  # identical items leave groups empty
        found = KMeans(n_groups, n_init=4, random_state=0).fit_predict(np.hstack(thetas))
    groups = np.unique_inverse(found).inverse_indices
    while groups.max() >= (n_senses or 2):
        between = agreement(thetas, groups)
        between[np.tril_indices_from(between)] = -1
        if not n_senses and between.max() < merge_at + _BENEFIT_OF_DOUBT * (len(between) <= _FEW):
            break
        kept, absorbed = np.unravel_index(between.argmax(), between.shape)
        groups = np.unique_inverse(np.where(groups == absorbed, kept, groups)).inverse_indices
    return groups


def agreement(thetas: Sequence[np.ndarray], groups: np.ndarray) -> np.ndarray:
    """(G, G) the mean agreement of an item in one of the `groups` (D,) with an item in another."""
    members = np.eye(groups.max() + 1)[groups]
    means = [(members / members.sum(axis=0)).T @ theta for theta in thetas]
    return np.mean([mean.shape[1] * mean @ mean.T for mean in means], axis=0)
