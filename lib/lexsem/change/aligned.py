"""Word vectors trained on each corpus, and laid on one another by Part 4's rotation."""

import io
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, redirect_stderr
from functools import partial
from typing import TYPE_CHECKING

import numpy as np
import pandas as pd
import torch

from lexsem.alignment.procrustes import procrustes
from lexsem.arrays import best_first, unit
from lexsem.parallel import parallel_map

if TYPE_CHECKING:
    from gensim.models import KeyedVectors

Lemmas = Sequence[Sequence[str]]
_DIMENSIONS, _LEAST_USES = 50, 5
_FEWEST_SHARED = 4 * _DIMENSIONS  # with fewer words, a rotation could fit anything
_EFFORT, _EPOCHS = 2_000_000, (5, 20)  # tokens to train on, and the fewest and most passes
_ANCHORS, _NEIGHBOURS = 5000, 5000


class AlignedSpaces:
    """Skip-gram vectors for two corpora, in one space.

    Args:
        first, second: each a list of sentences of content lemmas.
        seed: for the training.

    Attributes:
        distances: for each word that both have, the cosine distance of its two vectors. Empty if
            they share too few words to be aligned.
        excess: the same, minus what is usual for words with those two counts.

    Example:
        >>> AlignedSpaces([["few", "words"]], [["few", "words"]]).distances.empty
        True
    """

    def __init__(self, first: Lemmas, second: Lemmas, seed: int = 0) -> None:
        with _without_false_alarms():
            self._spaces = parallel_map(partial(_train, seed), [first, second], "Word vectors")
        shared = [word for word in self._spaces[0].index_to_key if word in self._spaces[1]]
        self.distances = self.excess = pd.Series(dtype=float)
        if len(shared) >= _FEWEST_SHARED:
            x, y = (space[shared] for space in self._spaces)
            rotation = procrustes(torch.from_numpy(x[:_ANCHORS]), torch.from_numpy(y[:_ANCHORS]))
            self.distances = pd.Series(1 - np.sum(x @ rotation.numpy() * y, axis=1), shared, float)
            a, b = (np.log([s.get_vecattr(w, "count") for w in shared]) for s in self._spaces)
            counts = np.c_[np.ones(len(shared)), a, b, a * a, b * b, a * b]
            self.excess = self.distances - counts @ np.linalg.lstsq(counts, self.distances)[0]

    def neighbours(self, word: str, corpus: int, top: int = 5) -> list[str]:
        """The common words nearest to `word` in corpus 0 or 1."""
        space = self._spaces[corpus]
        if self.distances.empty or word not in space:
            return []
        nearest = best_first(space.vectors[:_NEIGHBOURS] @ space[word], top + 1)
        return [space.index_to_key[row] for row in nearest if space.index_to_key[row] != word][:top]


def _train(seed: int, passages: Lemmas) -> "KeyedVectors":
    from gensim.models import Word2Vec

    # One worker, since more would make the result depend on their timing.
    model = Word2Vec(vector_size=_DIMENSIONS, sg=1, min_count=_LEAST_USES, workers=1, seed=seed)
    model.build_vocab(passages)
    if len(model.wv):
        epochs = int(np.clip(_EFFORT // model.corpus_total_words, *_EPOCHS))
        model.train(passages, total_examples=model.corpus_count, epochs=epochs)
        vectors = unit(model.wv.vectors)
        model.wv.vectors = unit(vectors - vectors.mean(axis=0))
    return model.wv


@contextmanager
def _without_false_alarms() -> Iterator[None]:
    """gensim 4.4 reports an exception, though none was raised, when a dot product is exactly −1."""
    with redirect_stderr(io.StringIO()) as said:
        yield
    sys.stderr.writelines(x for x in said.getvalue().splitlines(True) if "our_dot_" not in x)
