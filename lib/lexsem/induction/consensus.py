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


def small_groups(thetas: Sequence[np.ndarray]) -> np.ndarray:
    """A group (D,) for each item, from each chain's θ (D, S): as many as the largest S."""
    n_groups = min(max(theta.shape[1] for theta in thetas), len(thetas[0]))
    with warnings.catch_warnings(), threadpool_limits(1, "openmp"):  # sums in a fixed order
        warnings.simplefilter("ignore", ConvergenceWarning)  # identical items leave groups empty
        found = KMeans(n_groups, n_init=4, random_state=0).fit_predict(np.hstack(thetas))
    return np.unique_inverse(found).inverse_indices


def agreed_senses(thetas: Sequence[np.ndarray], groups: np.ndarray, n_senses: int) -> np.ndarray:
    """Merge the two `groups` (D,) with the highest mean agreement, until `n_senses` are left."""
    while groups.max() >= n_senses:
        between = agreement(thetas, groups)
        between[np.tril_indices_from(between)] = -1
        groups = merged(groups, *np.unravel_index(between.argmax(), between.shape))
    return groups


def merged(groups: np.ndarray, kept: np.intp, absorbed: np.intp) -> np.ndarray:
    """The `groups` (D,) with two made one, and numbered without a gap."""
    return np.unique_inverse(np.where(groups == absorbed, kept, groups)).inverse_indices


def agreement(thetas: Sequence[np.ndarray], groups: np.ndarray) -> np.ndarray:
    """(G, G) the mean agreement of an item in one of the `groups` (D,) with an item in another."""
    members = np.eye(groups.max() + 1)[groups]
    means = [(members / members.sum(axis=0)).T @ theta for theta in thetas]
    return np.mean([mean.shape[1] * mean @ mean.T for mean in means], axis=0)
