"""What any vectors for senses can do: MaxSim, neighbours and export."""

from collections.abc import Iterable, Mapping, Sequence
from copy import copy
from dataclasses import replace
from functools import cached_property
from hashlib import sha256
from itertools import chain
from typing import TYPE_CHECKING, Any, Self

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from lexsem.arrays import best_first
from lexsem.choices import CONTEXTUAL
from lexsem.errors import InputError, require_choice, require_counts, warn_unknown
from lexsem.formats.objects import WordPairs, as_word_pairs
from lexsem.model import Model
from lexsem.nasari.inventory import Inventory
from lexsem.nasari.lexicon import AnySpelling, Senses
from lexsem.nlp.word_classes import class_letters
from lexsem.progress import track
from lexsem.vocabulary import Vocabulary

if TYPE_CHECKING:
    from gensim.models import KeyedVectors

    from lexsem.nasari.contextual import ContextualSenses

_WORD_PAIRS = 2000  # at a time, which bounds the number of sense pairs in memory
_SENSE_PAIRS = 512  # at a time, so that their vectors stay in the processor's cache


class SenseVectors(Model):
    """Vectors for the S senses of an inventory. Queries take the `kind` of vector to compare.

    Attributes:
        inventory_: the senses.
        embedded_: (S, d), or None without word vectors. A sense with no vector has zeros.
        words_, word_vectors_: W words and their (W, d) vectors, in the space of `embedded_`.
        contextual_: an encoder's vectors, if `with_encoder` gave some. They are not saved.

    Example:
        >>> from lexsem.workflows import wordnet_senses
        >>> wordnet_senses().similarity([("crane", "heron")]).sense1.tolist()
        ['crane.n.05']
    """

    contextual_: "ContextualSenses | None" = None

    def senses(self, word: str, language: str | None = None) -> pd.DataFrame:
        """A word's senses: `sense gloss`."""
        return self.describe(self.inventory_.senses(word, language))

    def compare(
        self, senses: Sequence[str], others: Sequence[str], kind: str | None = None
    ) -> pd.DataFrame:
        """The score of each of `senses` with each of `others`; NaN where one has no vector."""
        scores = self.score_rows(self.rows(senses)[:, None], self.rows(others), kind)
        return pd.DataFrame(scores, list(senses), list(others))

    def similarity(
        self,
        pairs: WordPairs,
        languages: Sequence[str] | None = None,
        kind: str | None = None,
        pos: str | None = None,
    ) -> pd.DataFrame:
        """MaxSim: `word1 word2 score sense1 sense2`, one row per pair of words.

        Ties go to the earlier senses. Where a word has no sense with a vector, the score and the
        senses are missing and a warning names the pair. By default both `languages` are the
        inventory's own. Two words are compared within one word class: that of `pos`, or else
        the one in which both are most used.
        """
        languages = languages or [self.inventory_.language] * 2
        if isinstance(languages, str) or len(languages) != 2:
            raise InputError(f'Give two language codes, like ("es", "en"); got {languages!r}.')
        first, second = map(self.inventory_.lexicon, languages)
        classes = class_letters(pos)
        pairs = as_word_pairs(pairs, "pairs")
        rows: list[tuple[object, ...]] = []
        for start in track(range(0, len(pairs), _WORD_PAIRS), "Comparing"):
            batch = pairs[start : start + _WORD_PAIRS]
            senses = [
                self._comparable(first.counted(a), second.counted(b), classes) for a, b in batch
            ]
            answers = self._best_pairs(senses, kind)
            rows += [(*pair, *answer) for pair, answer in zip(batch, answers, strict=True)]
        unanswered = [f"{row[0]} – {row[1]}" for row in rows if row[-1] is None]
        warn_unknown(unanswered, "A word has no sense vector in")
        table = pd.DataFrame(rows, columns=["word1", "word2", "score", "sense1", "sense2"])
        return table.astype({"score": float})

    def nearest(self, sense: str, top: int = 10, kind: str | None = None) -> pd.DataFrame:
        """The other senses closest to `sense`: `sense gloss score`."""
        require_counts(1, top=top)
        [row] = self.rows([sense])
        scores = self.score_rows(row, np.arange(len(self._names)), kind)
        scores[row] = np.nan
        related = np.flatnonzero(scores > 0)
        best = related[best_first(scores[related], top)]
        return self.describe(best).assign(score=scores[best])

    def keyed_vectors(self, with_words: bool = True) -> "KeyedVectors":
        """The embedded vectors as gensim `KeyedVectors`: the senses that have one, then the words.

        A word that is spelled exactly like the name of a sense is left out.
        """
        from gensim.models import KeyedVectors

        embedded = self.require_embedded()
        senses = np.flatnonzero(embedded.any(axis=1)).tolist()
        names = [self._names[row] for row in senses]
        words = [
            row
            for row, word in enumerate(self.words_)
            if with_words and word not in self._names.ids
        ]
        keyed = KeyedVectors(embedded.shape[1])
        table = np.concatenate([embedded[senses], self.word_vectors_[words]])
        keyed.add_vectors(names + [self.words_[row] for row in words], table)
        return keyed

    def with_words(self, language: str, words: Mapping[str, Senses]) -> Self:
        """These vectors, with `words` as the lexicon of `language`."""
        model = copy(self)
        lexicons = {**self.inventory_.lexicons, language: words}
        model.inventory_ = replace(self.inventory_, lexicons=lexicons)
        return model

    def with_encoder(self, contextual: "ContextualSenses") -> Self:
        """These vectors and a fourth kind, "contextual", which becomes the default."""
        model = copy(self)
        model.contextual_ = contextual
        return model

    def in_any_spelling(self, *languages: str) -> Self:
        """These vectors, finding the words of `languages` however they are typed."""
        model = self
        for language in dict.fromkeys(languages):
            model = model.with_words(
                language, AnySpelling(self.inventory_.lexicon(language), language)
            )
        return model

    def fingerprint(self) -> str:
        """A digest of a sample of the embedded vectors, by which a tagger knows its model."""
        embedded = self.require_embedded()
        return sha256(embedded[:: 1 + len(embedded) // 100].tobytes()).hexdigest()[:20]

    def describe(self, rows: Iterable[int]) -> pd.DataFrame:
        """`sense gloss` for senses given by position."""
        described = [(self.inventory_.names[row], self.inventory_.glosses[row]) for row in rows]
        return pd.DataFrame(described, columns=["sense", "gloss"])

    def rows(self, senses: Iterable[str]) -> np.ndarray:
        """The positions of senses given by name."""
        found = []
        for sense in senses:
            if (row := self._names.find(sense)) is None:
                raise InputError(
                    f"There is no sense {sense!r}. `senses(word)` lists a word's senses."
                )
            found.append(row)
        return np.array(found, int)

    def score_rows(self, rows: ArrayLike, others: ArrayLike, kind: str | None = None) -> np.ndarray:
        """The scores of senses given by position. The two arrays broadcast."""
        if self.contextual_ and kind in (None, CONTEXTUAL):
            return self.contextual_.cosines(rows, others)
        require_choice("kind", kind or "embedded", ["embedded"])
        embedded = self.require_embedded()
        rows, others = np.broadcast_arrays(np.asarray(rows, int), np.asarray(others, int))
        left, right, cosines = rows.ravel(), others.ravel(), np.empty(rows.size)
        for start in range(0, rows.size, _SENSE_PAIRS):
            span = slice(start, start + _SENSE_PAIRS)
            a, b = embedded[left[span]], embedded[right[span]]
            cosines[span] = np.einsum("pd,pd->p", a, b, dtype=np.float64)
        # In double precision and rounded, so that shared senses tie at exactly 1.
        cosines /= self._lengths[left] * self._lengths[right]
        return np.round(cosines, 10).reshape(rows.shape)

    def facts(self) -> dict[str, object]:
        return {
            "senses": len(self.inventory_.names),
            "languages": ", ".join(self.inventory_.lexicons),
            "embedded dimensions": "none" if self.embedded_ is None else self.embedded_.shape[1],
        }

    def require_embedded(self) -> np.ndarray:
        if self.embedded_ is None:
            raise InputError(
                "This model has no embedded vectors. Build it again, with word vectors."
            )
        return self.embedded_

    def _comparable(
        self, first: dict[int, int], second: dict[int, int], classes: str
    ) -> tuple[list[int], list[int]]:
        """Two words' senses in the class that they share most. With none, in any of `classes`."""
        inventory = self.inventory_
        if not inventory.classes:
            return (list(first), list(second)) if "n" in classes else ([], [])
        ours, theirs = inventory.class_counts(first), inventory.class_counts(second)
        best = max(classes, key=lambda c: ours[c] * theirs[c])
        allowed = best if ours[best] * theirs[best] else classes
        a, b = ([s for s in own if inventory.classes[s] in allowed] for own in (first, second))
        return a, b

    def _best_pairs(
        self, senses: list[tuple[list[int], list[int]]], kind: str | None
    ) -> Iterable[tuple[float, str | None, str | None]]:
        """Score every pair of senses of every pair of words at once, and keep each word's best."""
        rows = [row for first, second in senses for row in first for _ in second]
        others = list(chain.from_iterable(second * len(first) for first, second in senses))
        scores = np.nan_to_num(self.score_rows(rows, others, kind), nan=-2)
        end = 0
        for first, second in senses:
            start, end = end, end + len(first) * len(second)
            if start == end or scores[best := start + int(scores[start:end].argmax())] == -2:
                yield np.nan, None, None
            else:
                yield scores[best], self._names[rows[best]], self._names[others[best]]

    @cached_property
    def _lengths(self) -> np.ndarray:
        embedded = self.require_embedded()
        lengths = np.sqrt(np.einsum("sd,sd->s", embedded, embedded, dtype=np.float64))
        return np.where(lengths > 0, lengths, np.nan)

    def _set_embedded(
        self,
        inventory: Inventory,
        embedded: np.ndarray | None,
        words: Vocabulary,
        word_vectors: np.ndarray,
    ) -> None:
        for name in [name for name in vars(self) if name.startswith("_")]:
            if isinstance(getattr(type(self), name, None), cached_property):  # of an earlier fit
                delattr(self, name)
        self.inventory_, self.embedded_ = inventory, embedded
        self.words_, self.word_vectors_ = words, word_vectors
        self._names = Vocabulary(inventory.names)

    def _state(self) -> dict[str, Any]:
        words = {"words": self.words_.words, "word_vectors": self.word_vectors_}
        return self.inventory_.state() | words | {"embedded": self.embedded_}

    def _restore(self, state: dict[str, Any]) -> None:
        inventory, words = Inventory.restore(state), Vocabulary(state["words"])
        self._set_embedded(inventory, state["embedded"], words, state["word_vectors"])
