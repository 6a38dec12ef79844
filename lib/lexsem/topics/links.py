"""Linking the words within each pair of documents to their likely translations.

This is IBM Model 1 (Brown et al. 1993), fitted by expectation maximisation. Each target token is
divided among the source tokens of its pair in proportion to a weight s(w, t), and the shares add up
to the links n(w, t). Model 1 then sets s = n(w, t) / n(w). We depart from it in four ways:

- s = n(w, t) / √(n(w) n(t)), the geometric mean of the two directions' estimates, so that a rare
  word cannot collect all that stands opposite it.
- A word's repeats within a long document count by their square root, since words come in bursts.
- Two words that begin alike get one imaginary link.
- In short pairs, a link counts for more near the diagonal, as far as the corpus bears that out
  (Dyer, Chahuneau and Smith 2013), and beside other links.

n(t) is the same for all of a token's rivals, so each target word is fitted on its own.
"""

import unicodedata
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
from scipy import sparse

from lexsem.compiled import compiled
from lexsem.multiview import Corpus

ROUNDS = 8
SHORT = 120  # words a side, up to which a pair may be a sentence and its translation
_LETTERS = 4  # that two words share, if they begin alike
_SUPPORT = 3  # each neighbouring link adds this many times a link's weight
_MIN_SHARE = 0.02  # smaller links are dropped, so there are at most 50 for each target token
_SAMPLE = 2000  # pairs, from which the tension is estimated
_SETTLING_ROUNDS = 3


class Entries(NamedTuple):
    """One language's E entries, by pair: each token of a short pair, and each word of a long one.

    Attributes:
        starts: (D + 1,) where each pair's entries begin.
        places: (E,) from 0 to 1, how far along its pair a token is; NaN in a long pair.
    """

    starts: np.ndarray
    pairs: np.ndarray
    words: np.ndarray
    counts: np.ndarray
    places: np.ndarray

    @classmethod
    def of(cls, corpus: Corpus, language: int) -> "Entries":
        lengths, size = corpus.lengths[:, language], corpus.vocabulary_sizes[language]
        pairs = np.repeat(np.arange(len(lengths)), lengths)
        positions = np.arange(len(pairs)) - np.repeat(lengths.cumsum() - lengths, lengths)
        words = corpus.words[corpus.bounds[pairs, language] + positions]
        short = (corpus.lengths.max(axis=1) <= SHORT)[pairs]
        keys = pairs * max(size, SHORT) + np.where(short, positions, words)
        _, first, counts = np.unique(keys, return_index=True, return_counts=True)
        pairs = pairs[first]
        places = np.where(short[first], (positions[first] + 0.5) / lengths[pairs], np.nan)
        starts = np.searchsorted(pairs, np.arange(len(lengths) + 1))
        return cls(starts, pairs, words[first].astype(np.uint32), counts.astype(float), places)


def beginnings(vocabularies: Iterable[Iterable[str]]) -> list[np.ndarray]:
    """For each vocabulary, a number (V,) that words share if they begin alike, accents aside."""
    numbers: dict[str, int] = {}

    def number(word: str) -> int:
        letters = (c for c in unicodedata.normalize("NFD", word) if not unicodedata.combining(c))
        return numbers.setdefault("".join(letters)[:_LETTERS], len(numbers))

    return [np.fromiter(map(number, words), np.int64) for words in vocabularies]


def estimate_tension(corpus: Corpus, spellings: list[np.ndarray]) -> float:
    """λ, such that a link's weight falls as exp(−λ × its distance from the diagonal).

    It gives the mean distance that links have when order is ignored, so it is 0 if order is random.
    """
    short = np.flatnonzero(corpus.lengths.max(axis=1) <= SHORT)
    sample = corpus.take(short[:: 1 + len(short) // (_SAMPLE + 1)])
    source, target = (Entries.of(sample, language) for language in (0, 1))
    links = _divide(source, target, spellings, 0).tocoo()
    if not links.nnz:
        return 0
    seen = np.average(abs(target.places[links.row] - source.places[links.col]), weights=links.data)
    distances, tensions = np.linspace(0, 1, 200), np.linspace(20, 0, 201)
    densities = (1 - distances) * np.exp(-np.outer(tensions, distances))
    return float(np.interp(seen, densities @ distances / densities.sum(axis=1), tensions))


def link_entries(
    source: Entries, target: Entries, spellings: list[np.ndarray], tension: float
) -> sparse.csr_array:
    """(E_target, E_source) how many tokens of each target entry are linked to each source entry.

    `spellings` are the two vocabularies' `beginnings`.
    """
    links = _divide(source, target, spellings, tension)
    if tension > 0:
        _favour_runs(links.indptr, links.indices, links.data, target.pairs, target.places)
    return links


def settle(
    tokens: np.ndarray, cells: np.ndarray, uses: np.ndarray, couples: np.ndarray
) -> np.ndarray:
    """The `tokens` (n,) of n links, once no source token has more than one translation.

    `cells` (n,) numbers each link's source word and pair, which has that many `uses`; `couples`
    numbers its two words. A word with several links in a pair leans towards those that it has most
    often elsewhere.
    """
    claimed = np.minimum(tokens, uses)
    room = np.minimum(np.bincount(cells, claimed)[cells], uses)
    weights = claimed
    for _ in range(_SETTLING_ROUNDS + 1):
        tokens = room * weights / np.bincount(cells, weights)[cells]
        weights = claimed * np.bincount(couples, tokens)[couples]
    return tokens


def _divide(
    source: Entries, target: Entries, spellings: list[np.ndarray], tension: float
) -> sparse.csr_array:
    totals = np.bincount(source.words, source.counts, len(spellings[0]))
    by_word = np.argsort(target.words, kind="stable")
    # exp(−λ |x − y|) is the smaller of exp(λx) / exp(λy) and its inverse.
    ours, theirs = (np.exp(tension * np.nan_to_num(side.places)) for side in (source, target))
    rows, columns, tokens = _fit_each_target_word(
        (source.starts.astype(np.uint64), source.words, np.sqrt(source.counts), ours, 1 / ours),
        (target.pairs, target.counts, theirs),
        by_word,
        np.searchsorted(target.words[by_word], np.arange(len(spellings[1]) + 1)),
        np.maximum(totals, 1) ** -0.5,
        *spellings,
    )
    return sparse.csr_array((tokens, (rows, columns)), (len(target.words), len(source.words)))


@compiled(nogil=True, error_model="numpy")
def _fit_each_target_word(
    source: tuple[np.ndarray, ...],
    target: tuple[np.ndarray, ...],
    by_word: np.ndarray,
    word_starts: np.ndarray,
    scales: np.ndarray,
    source_spellings: np.ndarray,
    target_spellings: np.ndarray,
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """One target word at a time, so that no V_source × V_target table is ever held."""
    starts, words, roots, rising, falling = source
    pairs, counts, target_rising = target
    weights, links = np.zeros(len(scales)), np.zeros(len(scales))  # s(·, t) and n(·, t)
    met, claims = np.empty(len(scales), np.uint32), np.empty(max(len(scales), SHORT))
    rows, columns, tokens = [], [], []
    for t in range(len(word_starts) - 1):
        uses, n_met = by_word[word_starts[t] : word_starts[t + 1]], 0
        for use in uses:
            for i in range(starts[pairs[use]], starts[pairs[use] + 1]):
                if weights[words[i]] == 0:
                    met[n_met], weights[words[i]] = words[i], 1.0
                    n_met += 1
        for iteration in range(ROUNDS + 1):
            for use in uses:
                start, stop, total = starts[pairs[use]], starts[pairs[use] + 1], 0.0
                up, down = target_rising[use], 1 / target_rising[use]
                for i in range(start, stop):
                    nearness = min(rising[i] * down, falling[i] * up)
                    claims[i - start] = claim = weights[words[i]] * roots[i] * nearness
                    total += claim
                if iteration < ROUNDS:  # the first round only counts what occurs together
                    scale = np.sqrt(counts[use]) / (total if iteration else 1.0)
                    for i in range(start, stop):
                        links[words[i]] += claims[i - start] * scale
                    continue
                for i in range(start, stop):
                    if claims[i - start] > _MIN_SHARE * total:
                        rows.append(np.int32(use))
                        columns.append(np.int32(i))
                        tokens.append(np.float32(counts[use] * claims[i - start] / total))
            for w in met[:n_met]:
                alike = source_spellings[w] == target_spellings[t]
                weights[w] = (links[w] + alike) * scales[w] + 1e-30 if iteration < ROUNDS else 0.0
                links[w] = 0.0
    return np.array(rows), np.array(columns), np.array(tokens)


@compiled(nogil=True, error_model="numpy")
def _favour_runs(
    starts: np.ndarray,
    columns: np.ndarray,
    tokens: np.ndarray,
    pairs: np.ndarray,
    places: np.ndarray,
) -> None:
    """Divide each token again, in favour of source words beside those of its two neighbours."""
    before = tokens.copy()
    for row in range(len(pairs)):
        if np.isnan(places[row]):
            continue
        old = new = 0.0
        for link in range(starts[row], starts[row + 1]):
            support = 0.0
            for beside in (row - 1, row + 1):
                if 0 <= beside < len(pairs) and pairs[beside] == pairs[row]:
                    for other in range(starts[beside], starts[beside + 1]):
                        support += before[other] * (abs(columns[other] - columns[link]) == 1)
            tokens[link] *= 1 + _SUPPORT * support
            old, new = old + before[link], new + tokens[link]
        for link in range(starts[row], starts[row + 1]):
            tokens[link] *= old / new
