"""A stretch of text, as the words that bear on each of its targets."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from numbers import Integral
from typing import NamedTuple

import numpy as np
from sklearn.preprocessing import normalize

from lexsem.arrays import unit
from lexsem.errors import InputError, require_word_list
from lexsem.nasari.base import SenseVectors
from lexsem.nasari.lexicon import term
from lexsem.nasari.pages import incidence
from lexsem.text import Token

Words = Sequence[str] | Sequence[Token]
NEAR, WIDE = 2, 20  # content words over which a word's influence falls by a factor of e
_DOUBT = 50  # the worth of about ten words, so that a short text's wide context says little
_CLAUSE = 7  # tokens
_BLOCK, _MARGIN = 2500, 200  # tokens: a block is about as long as a text of SemCor


class TargetBlock(NamedTuple):
    """Tokens, the positions of the targets among them, and those targets' numbers."""

    tokens: Sequence[Token]
    targets: list[int]
    numbers: np.ndarray


def as_tokens(words: Words, targets: Sequence[int] | None) -> tuple[list[Token], list[int]]:
    """Plain strings are taken for content lemmas. By default every content word is a target."""
    require_word_list("words", words)
    tokens = [Token(word, word) if isinstance(word, str) else word for word in words]
    if targets is None:
        return tokens, [at for at, token in enumerate(tokens) if token.is_content]
    if strays := [at for at in targets if not (isinstance(at, Integral) and 0 <= at < len(tokens))]:
        raise InputError(f"There is no position {strays[0]!r} among {len(tokens)} words.")
    return tokens, list(targets)


class Context:
    """n targets among some tokens, whose W distinct content words are seen through a model.

    Attributes:
        terms: (W,) the words, and `sequence` the number of each content token's word.
        nodes: (W, N) each word's share of each node of the graph, by its tag counts.
        sense_vectors: (W, d) that mixture of embedded vectors; None if the model has none.
        word_vectors: (W, d) the word's own vector, or else its sense vector.
        near, wide: (n, W) each word's share of a target's context. Common words count less, and
            the target's own word not at all.
    """

    def __init__(
        self, model: SenseVectors, tokens: Sequence[Token], targets: Sequence[int], language: str
    ) -> None:
        self.tokens, self.targets = tokens, targets
        wanted, numbers = set(targets), dict[tuple[str, str], int]()
        places = [at for at, token in enumerate(tokens) if at in wanted or token.is_content]
        inventory = model.inventory_
        keys = ((term(tokens[at].lemma), inventory.class_of_tag(tokens[at].pos)) for at in places)
        self.sequence = [numbers.setdefault(key, len(numbers)) for key in keys]
        self.terms = [word for word, _ in numbers]
        self._is_noun = np.array([word_class in "n" for _, word_class in numbers])
        self._word_at = dict(zip(places, self.sequence, strict=True))
        own = np.searchsorted(places, targets)
        self.target_words = np.array(self.sequence)[own]

        graph, lexicon = inventory.graph, inventory.lexicon(language)
        native, n_senses = language == inventory.language, len(inventory.names)
        listed = ((lexicon.counted(word), word_class) for word, word_class in numbers)
        uses = [inventory.of_class(counts, word_class) or counts for counts, word_class in listed]
        for word, counts in zip(self.terms if native else [], uses, strict=False):
            counts |= {n_senses + node: n for node, n in graph.other_words.counted(word).items()}
        self.nodes = incidence([list(counts) for counts in uses], graph.edges.shape[0])
        self.nodes.data += [counts[node] for counts in uses for node in sorted(counts)]
        self.nodes = normalize(self.nodes, "l1")

        frequencies = np.array([sum(counts.values()) for counts in uses])
        worth = np.maximum(np.log(30_000 / (frequencies + 10)), 0.5)
        distances = np.abs(np.arange(len(places)) - own[:, None])
        spread = incidence([[word] for word in self.sequence], len(self.terms))
        others = np.arange(len(self.terms)) != self.target_words[:, None]
        near, wide = (
            np.exp(-np.arange(len(places)) / scale)[distances] @ spread * worth * others
            for scale in (NEAR, WIDE)
        )
        self.near, self.wide = _shares(near), wide / (wide.sum(axis=1, keepdims=True) + _DOUBT)

        self.sense_vectors = self.word_vectors = None
        if model.embedded_ is not None:
            used = np.unique(self.nodes.indices[self.nodes.indices < n_senses])
            self.sense_vectors = unit(self.nodes[:, used] @ unit(model.embedded_[used]))
            rows = np.array(
                [model.words_.ids.get(word, -1) if native else -1 for word in self.terms]
            )
            own_vectors = unit(model.word_vectors_[rows])
            self.word_vectors = np.where(rows[:, None] >= 0, own_vectors, self.sense_vectors)

    def pooled(self, shares: np.ndarray) -> np.ndarray:
        """`shares`, averaged over the targets that are one word: it tends to keep its sense."""
        words = np.unique_all(self.target_words)
        members = incidence([[word] for word in words.inverse_indices], len(words.values))
        return (members.T @ shares / words.counts[:, None])[words.inverse_indices]

    def noun_vectors(self) -> np.ndarray:
        """(W, d) `sense_vectors`, but only of nouns, which best show a text's subject."""
        assert self.sense_vectors is not None
        return self.sense_vectors * self._is_noun[:, None]

    def nearest_nouns(self, step: int) -> np.ndarray:
        """(n,) the word of the noun before (`step` −1) or after (1) each target, or else −1.

        With no parse, these stand in for a verb's subject and object, and an adjective's noun.
        """
        return np.array([self._nearest_noun(at, step) for at in self.targets])

    def _nearest_noun(self, target: int, step: int) -> int:
        tokens = self.tokens
        for at in range(target + step, min(max(target + step * _CLAUSE, -1), len(tokens)), step):
            if tokens[at].pos == "VERB" or tokens[at].text in ".,;¶":
                break
            last_of_compound = step < 0 or at + 1 == len(tokens) or tokens[at + 1].pos != "NOUN"
            if tokens[at].pos == "NOUN" and last_of_compound:
                return self._word_at.get(at, -1)
        return -1


def blocks(n_tokens: int, targets: Sequence[int]) -> Iterator[tuple[slice, np.ndarray]]:
    """Cut a long text evenly. Yields each part with its margins, and which `targets` it holds."""
    order = np.argsort(targets, kind="stable")
    cuts = np.linspace(0, n_tokens, max(1, round(n_tokens / _BLOCK)) + 1).astype(int)
    firsts = np.searchsorted(np.asarray(targets)[order], cuts)
    for (start, end), (first, last) in zip(pairwise(cuts), pairwise(firsts), strict=True):
        if last > first:
            yield slice(max(0, int(start) - _MARGIN), int(end) + _MARGIN), order[first:last]


def _shares(weights: np.ndarray) -> np.ndarray:
    totals = weights.sum(axis=1, keepdims=True)
    return weights / np.where(totals > 0, totals, 1)
