"""Linking the words within each pair of documents to their likely translations.

A source word w and a target word t have an *affinity* s(w, t): the Bhattacharyya coefficient of
their distributions over pairs. Each target token is divided among the source tokens of its pair in
proportion to s⁸, so a word that merely keeps company with t loses it to the one that translates it.
"""

from typing import NamedTuple

import numpy as np
from scipy import sparse
from sklearn.preprocessing import normalize

from lexsem.compiled import compiled

SHARPNESS = 8
_MIN_SHARE = 0.02  # smaller links are dropped, so there are at most 50 for each target token
_ROUNDS = 3


class Links(NamedTuple):
    """n links. Link i joins `tokens[i]` tokens of `target[i]` to the source word in one pair.

    That word and pair are stored element number `entry[i]` of the source counts (V_source, D).
    """

    entry: np.ndarray
    target: np.ndarray
    tokens: np.ndarray


def link_words(source: sparse.csr_array, target: sparse.csr_array) -> Links:
    """Link the words whose counts over D pairs are `source` (V_source, D) and `target`."""
    source_unit, target_unit = (normalize(side.sqrt()) for side in (source, target))
    numbered = np.arange(source.nnz), source.indices, source.indptr
    by_pair = sparse.csr_array(numbered, source.shape).tocsc()
    entry, targets, tokens = _divide_targets(
        (
            by_pair.indptr,
            by_pair.indices,
            source.data[by_pair.data],
            source_unit.data[by_pair.data],
        ),
        (target.indptr, target.indices, target.data, target_unit.data),
        source.shape[0],
    )
    return Links(by_pair.data[entry], targets, tokens)


def settle(links: Links, source: sparse.csr_array, couples: np.ndarray) -> np.ndarray:
    """The links' tokens (n,), once no source token has more than one translation.

    `couples` (n,) numbers each link's two words. A word with several links in a pair leans towards
    those that it has most often elsewhere.
    """
    uses = source.data[links.entry]
    claimed = np.minimum(links.tokens, uses)
    room = np.minimum(np.bincount(links.entry, claimed)[links.entry], uses)
    weights = claimed
    for _ in range(_ROUNDS + 1):
        tokens = room * weights / np.bincount(links.entry, weights)[links.entry]
        weights = claimed * np.bincount(couples, tokens)[couples]
    return tokens


@compiled(nogil=True)
def _divide_targets(
    source: tuple[np.ndarray, ...], target: tuple[np.ndarray, ...], n_source_words: int
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """One target word at a time, so that no V_source × V_target table is ever held."""
    pair_starts, words, source_counts, source_unit = source
    word_starts, pairs, target_counts, target_unit = target
    affinity, claims = np.zeros(n_source_words), np.empty(n_source_words)
    entries, targets, tokens = [], [], []
    for t in range(len(word_starts) - 1):
        uses = range(word_starts[t], word_starts[t + 1])
        for use in uses:
            for i in range(pair_starts[pairs[use]], pair_starts[pairs[use] + 1]):
                affinity[words[i]] += source_unit[i] * target_unit[use]
        for use in uses:
            start, stop, total = pair_starts[pairs[use]], pair_starts[pairs[use] + 1], 0.0
            for i in range(start, stop):
                claims[i - start] = source_counts[i] * affinity[words[i]] ** SHARPNESS
                total += claims[i - start]
            for i in range(start, stop):
                if claims[i - start] > _MIN_SHARE * total:
                    entries.append(i)
                    targets.append(t)
                    tokens.append(target_counts[use] * claims[i - start] / total)
        for use in uses:
            for i in range(pair_starts[pairs[use]], pair_starts[pairs[use] + 1]):
                affinity[words[i]] = 0.0
    return np.array(entries), np.array(targets), np.array(tokens)
