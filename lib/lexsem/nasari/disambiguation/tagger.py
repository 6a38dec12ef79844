"""What sense-tagged text says about each sense's usual surroundings."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any, Self

import numpy as np

from lexsem.errors import InputError, require_positive
from lexsem.model import Model
from lexsem.nasari.base import SenseVectors
from lexsem.nasari.disambiguation.context import Context, blocks
from lexsem.nasari.disambiguation.tagged import TaggedText
from lexsem.nasari.lexicon import term
from lexsem.nasari.pages import incidence
from lexsem.progress import track
from lexsem.text import Token

TAGGER_CLUES = ("usual near", "usual wide", "next words", "words beyond")
COUNT_CLUES = ("tagged", "never tagged")
_OFFSETS = (-1, 1, -2, 2)


@dataclass(eq=False, repr=False, kw_only=True)
class SenseTagger(Model):
    """A small supervised model, for `disambiguate`: each sense's mean context and its neighbours.

    Args:
        shrinkage: a sense's mean context starts as this many average ones.
        smoothing: the same for the counts of neighbouring words.

    Attributes:
        senses_: (K,) the tagged senses, in order.
        centroids_: (K, 2, d) their mean near and wide contexts, less `mean_`, that of all uses.
        counts_: "sense", "word sense" and "word sense offset neighbour" → how often that was seen.

    Example:
        >>> from lexsem.nasari import TaggedText
        >>> from lexsem.text import Token
        >>> from lexsem.workflows import wordnet_senses
        >>> model = wordnet_senses()
        >>> tokens = [Token(word, word) for word in ["crane", "lift", "steel"]]
        >>> text = TaggedText(tokens, {0: model.rows(["crane.n.04"]).tolist()})
        >>> SenseTagger().fit(model, [text]).facts()["tagged senses"]
        1
    """

    shrinkage: float = 5.0
    smoothing: float = 2.0

    def fit(self, model: SenseVectors, texts: Iterable[TaggedText]) -> Self:
        """Learn from `texts`, through the word vectors of `model`. It serves only that model."""
        require_positive(shrinkage=self.shrinkage, smoothing=self.smoothing)
        texts, counts = list(texts), Counter[str]()
        senses = np.unique(
            [sense for text in texts for gold in text.gold.values() for sense in gold]
        )
        if not len(senses):
            raise InputError("The texts have no sense tags.")
        sums = np.zeros((len(senses), 2 * model.require_embedded().shape[1]))
        uses = np.zeros((len(senses), 1))
        for text in track(texts, "Learning from tagged texts"):
            targets = np.array(list(text.gold), int)
            for span, held in blocks(len(text.tokens), targets.tolist()):
                places = (targets[held] - span.start).tolist()
                context = Context(model, text.tokens[span], places, model.inventory_.language)
                tags = [np.searchsorted(senses, text.gold[at]).tolist() for at in targets[held]]
                members = incidence(tags, len(senses)).T.tocsr()
                seen = np.flatnonzero(np.diff(members.indptr))
                sums[seen] += members[seen] @ _surroundings(context).reshape(len(held), -1)
                uses[:, 0] += members.sum(axis=1)
            for at, gold in text.gold.items():
                counts.update(key for sense in gold for key in _keys(text.tokens, at, sense))
        counts.update(dict(zip(map(str, senses), uses[:, 0].astype(int).tolist(), strict=True)))
        mean = sums.sum(axis=0) / uses.sum()
        centroids = (sums - uses * mean) / (uses + self.shrinkage)
        self.senses_, self.counts_, self.model_ = senses, dict(counts), model.fingerprint()
        self.mean_ = mean.reshape(2, -1).astype(np.float32)
        self.centroids_ = centroids.reshape(len(senses), 2, -1).astype(np.float32)
        return self

    def clues(
        self, context: Context, targets: np.ndarray, senses: np.ndarray
    ) -> dict[str, np.ndarray]:
        """Each clue (m,) for m candidate `senses` of the context's `targets`.

        The `TAGGER_CLUES` are log-likelihood ratios, up to a factor, and 0 for a sense that was
        never tagged. The `COUNT_CLUES` say how often it was, under any word and under this one.
        """
        at = np.searchsorted(self.senses_, senses).clip(max=len(self.senses_) - 1)
        usual = self.centroids_[at] * (self.senses_[at] == senses)[:, None, None]
        actual = (_surroundings(context) - self.mean_).astype(np.float32)[targets]
        fits = np.einsum("mkd,mkd->mk", usual, actual - usual / 2)
        keys = (
            _keys(context.tokens, context.targets[t], s)
            for t, s in zip(targets, senses, strict=True)
        )
        counts = np.array([[self.counts_.get(key, 0) for key in row] for row in keys])
        smoothed = counts[:, :1] + 1
        expected = self.smoothing * smoothed / np.bincount(targets, smoothed[:, 0])[targets, None]
        ratios = np.log1p(counts[:, 1:] / expected)
        tagged = np.log1p([self.counts_.get(str(sense), 0) for sense in senses])
        columns = np.c_[fits, ratios.reshape(-1, 2, 2).sum(axis=2), tagged, counts[:, 0] == 0]
        return dict(zip((*TAGGER_CLUES, *COUNT_CLUES), columns.T, strict=True))

    def facts(self) -> dict[str, object]:
        return {"tagged senses": len(self.senses_), "counts": len(self.counts_)}

    def _state(self) -> dict[str, Any]:
        return {name: getattr(self, f"{name}_") for name in _PARTS}

    def _restore(self, state: dict[str, Any]) -> None:
        for name in _PARTS:
            setattr(self, f"{name}_", state[name])


_PARTS = ("senses", "counts", "model", "mean", "centroids")


def _surroundings(context: Context) -> np.ndarray:
    """(n, 2, d): each target's near and wide context vectors."""
    assert context.word_vectors is not None
    return np.stack([shares @ context.word_vectors for shares in (context.near, context.wide)], 1)


def _keys(tokens: Sequence[Token], at: int, sense: int) -> list[str]:
    use = f"{term(tokens[at].lemma)} {sense}"
    beside = (tokens[at + k].text if 0 <= at + k < len(tokens) else "" for k in _OFFSETS)
    return [use, *(f"{use} {k} {word.lower()}" for k, word in zip(_OFFSETS, beside, strict=True))]
