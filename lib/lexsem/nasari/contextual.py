"""Sense vectors from an encoder: a sense is the mean of its uses and its definition.

The idea is that of LMMS (Loureiro and Jorge 2019). A sense is encoded when it is first needed.
"""

from collections.abc import Iterable, Iterator, Sequence
from copy import copy
from functools import cached_property
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import ArrayLike

from lexsem.arrays import unit
from lexsem.nasari.examples import SenseExamples
from lexsem.nasari.inventory import Inventory
from lexsem.nlp.encoder import Encoder
from lexsem.text import Occurrence, Token

_SAMPLE = 100  # examples and definitions, from which the average vector is estimated


class Evidence(NamedTuple):
    """What is known of one word in one sense, as centred unit vectors.

    Attributes:
        uses: (m, d) the sense's examples, and `own` (m,) which of them have this very word.
        headword, definition: (d,) the two halves of the text "word: synonyms, definition."
    """

    uses: np.ndarray
    own: np.ndarray
    headword: np.ndarray
    definition: np.ndarray

    def vector(self) -> np.ndarray:
        """(d,) the sense's contextual vector."""
        return unit(self.uses.sum(axis=0) + self.headword + self.definition)


class ContextualSenses:
    """An encoder's vectors for the senses of an inventory. Those of public texts are cached.

    Args:
        encoder: any masked language model.
        inventory: the senses, with their lemmas and definitions.
        examples: sentences for as many of them as have any.

    Example:
        >>> from lexsem.workflows import contextual_senses
        >>> model = contextual_senses("distilbert/distilbert-base-uncased")
        >>> model.contextual_.vectors(model.rows(["crane.n.04", "crane.n.05"])).shape
        (2, 768)
    """

    def __init__(self, encoder: Encoder, inventory: Inventory, examples: SenseExamples) -> None:
        self.encoder, self.inventory, self.examples = encoder, inventory, examples
        self._left_out: list[int] = []

    def without(self, sources: Iterable[int]) -> Self:
        """Less the examples from these `sources`, as a fair test on one of them needs."""
        self._means  # noqa: B018 (found once, for all copies)
        fewer = copy(self)
        fewer._left_out = [*self._left_out, *sources]
        return fewer

    def token_vectors(self, uses: Sequence[Occurrence]) -> np.ndarray:
        """(n, d) centred unit vectors, to be compared with the senses'. They are not cached."""
        return unit(self.encoder.token_vectors(uses) - self._means[0])

    def vectors(self, senses: ArrayLike) -> np.ndarray:
        """(n, d) the unit vectors of `senses`, given by position."""
        entries = [(self.inventory.lemmas[s][0], s) for s in np.asarray(senses, int).tolist()]
        vectors = [evidence.vector() for evidence in self.evidence(entries)]
        return np.reshape(vectors, (-1, self.encoder.n_dimensions))

    def cosines(self, rows: ArrayLike, others: ArrayLike) -> np.ndarray:
        """Those of senses given by position. The two arrays broadcast."""
        pairs = np.array(np.broadcast_arrays(rows, others), int)
        senses, places = np.unique(pairs, return_inverse=True)
        vectors, (left, right) = self.vectors(senses), places.reshape(2, -1)
        cosines = [vectors[a] @ vectors[b] for a, b in zip(left, right, strict=True)]
        return np.round(np.array(cosines, float), 5).reshape(pairs.shape[1:])

    def evidence(self, entries: Sequence[tuple[str, int]]) -> Iterator[Evidence]:
        """For each word and sense."""
        examples = self.examples
        allowed = ~np.isin(examples.table[:, 3], self._left_out)
        rows = [[row for row in examples.rows(sense) if allowed[row]] for _, sense in entries]
        needed = np.unique(np.array([row for own in rows for row in own], int))
        uses = unit(self._of_examples(needed) - self._means[0])
        definitions = unit(self._of_definitions(entries) - self._means[1:])
        for (word, _), own, halves in zip(entries, rows, definitions, strict=True):
            same = np.array([examples.words[row] == word for row in own], bool)
            yield Evidence(uses[needed.searchsorted(own)], same, *halves)

    @cached_property
    def _means(self) -> np.ndarray:
        """(3, d) for uses, headwords and definitions. All an encoder's vectors lean that way."""
        rows = np.linspace(0, len(self.examples.words) - 1, _SAMPLE).astype(int)
        entries = [(self.examples.words[row], int(self.examples.table[row, 0])) for row in rows]
        return np.vstack([self._of_examples(rows).mean(0), self._of_definitions(entries).mean(0)])

    def _of_examples(self, rows: np.ndarray) -> np.ndarray:
        """(m, d) for these rows of `examples`."""
        table = self.examples.table
        # A sentence is encoded whole, so its other examples may as well be cached too.
        together = np.flatnonzero(np.isin(table[:, 1], table[rows, 1]))
        together = together[np.argsort(table[together, 1], kind="stable")]
        texts = {
            number: [Token(word, word) for word in self.examples.sentences[number].split(" ")]
            for number in np.unique(table[rows, 1]).tolist()
        }
        uses = [Occurrence(texts[number], at) for number, at in table[together, 1:3].tolist()]
        places = np.empty(len(table), int)
        places[together] = np.arange(len(together))
        return self.encoder.token_vectors(uses, keep=True)[places[rows]]

    def _of_definitions(self, entries: Sequence[tuple[str, int]]) -> np.ndarray:
        """(m, 2, d) for each word before a sense's definition, and for that definition."""
        uses = []
        for word, sense in entries:
            synonyms = [w for w in self.inventory.lemmas[sense] if w != word][:3]
            definition = ", ".join([*synonyms, self.inventory.glosses[sense]])
            tokens = [Token(text, text) for text in (word, ":", definition, ".")]
            uses += [Occurrence(tokens, 0), Occurrence(tokens, 2)]
        return self.encoder.token_vectors(uses, keep=True).reshape(-1, 2, self.encoder.n_dimensions)
