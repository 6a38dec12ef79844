"""A layer of the words that a masked language model would put in the target's place.

The idea, and the pattern "(or even …)", are those of Amrami and Goldberg (2019).
"""

from collections.abc import Callable, Sequence

import numpy as np

from lexsem.arrays import best_first
from lexsem.errors import InputError, require_counts
from lexsem.induction.layers import BatchLayer
from lexsem.nlp.encoder import Encoder
from lexsem.progress import track
from lexsem.text import Occurrence, fold

ENGLISH_PATTERN = "(or even {})"
_REACH, _CHARACTERS = 20, 200  # on each side of the target, in tokens and at most
_BATCH = 256


class Substitutes(BatchLayer):
    """The model's best guesses at the target, less the target itself.

    It is asked twice: at the unmasked target, and at the gap in "target (or even …)". Its scores
    are averaged, without the bias that it adds for frequent words.

    Args:
        model: an `Encoder`, or its Hugging Face name or folder.
        lemmatise: gives a word's dictionary form, so that inflections are one feature.
        pattern: what follows the target in the second question. With None, only the first is put.
        top: features for each occurrence.

    Example:
        >>> from lexsem.datasets import find_occurrences
        >>> [use] = find_occurrences(["We sat on the bank of the river."], "bank", "simplemma:en")
        >>> "shore" in Substitutes("distilbert/distilbert-base-uncased")(use)
        True
    """

    def __init__(
        self,
        model: Encoder | str,
        lemmatise: Callable[[str], str] = fold,
        pattern: str | None = ENGLISH_PATTERN,
        top: int = 50,
    ) -> None:
        require_counts(1, top=top)
        if pattern is not None and pattern.count("{}") != 1:
            raise InputError(f"The pattern needs one {{}} for the gap, unlike {pattern!r}.")
        self.lemmatise, self.pattern, self.top = lemmatise, pattern, top
        self._encoder = model if isinstance(model, Encoder) else Encoder(model)
        n_pieces = self._encoder.filler.config.vocab_size
        self._words = {row: w for row, w in self._encoder.whole_words().items() if row < n_pieces}
        self._rows = np.array(list(self._words))

    def describe(self, items: Sequence[Occurrence]) -> list[list[str]]:
        bags = []
        for start in track(range(0, len(items), _BATCH), "Substitutes"):
            batch = items[start : start + _BATCH]
            kinds = zip(*map(self._questions, batch), strict=True)
            totals = np.sum(list(map(self._encoder.gap_scores, kinds)), axis=0)
            for (tokens, at), scores in zip(batch, totals, strict=True):
                ranked = self._rows[best_first(scores[self._rows], self.top + 20)]
                lemmas = (self.lemmatise(self._words[piece]) for piece in ranked)
                bags.append(
                    [lemma for lemma in lemmas if lemma not in tokens[at].forms][: self.top]
                )
        return bags

    def _questions(self, occurrence: Occurrence) -> list[tuple[str, str, str]]:
        """For each, the text before the gap, in it and after it."""
        (tokens, at), mask = occurrence, self._encoder.mask
        before = " ".join(t.text for t in tokens[max(0, at - _REACH) : at])[-_CHARACTERS:]
        after = " ".join(t.text for t in tokens[at + 1 : at + 1 + _REACH])[:_CHARACTERS]
        target = tokens[at].text[:_CHARACTERS]
        # At a fragment of a word, the model would guess other fragments.
        shown = target if len(self._encoder.pieces(f" {target}")) == 1 else mask
        questions = [(before, shown, f" {after}")]
        if self.pattern:
            opening, closing = self.pattern.split("{}")
            questions.append((f"{before} {target} {opening}", mask, f"{closing} {after}"))
        return questions
