"""What every aligner shares: preparing the spaces, refinement, translation and saving."""

import copy
from abc import abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Self

import numpy as np
import pandas as pd
import torch
from torch import Tensor

from lexsem.alignment.procrustes import refine
from lexsem.alignment.retrieval import RETRIEVALS, Retriever
from lexsem.alignment.space import Space, identical_words
from lexsem.errors import InputError, require_choice, require_counts
from lexsem.model import Model, translation_table
from lexsem.vocabulary import Vocabulary

if TYPE_CHECKING:
    from gensim.models import KeyedVectors


@dataclass(eq=False, repr=False, kw_only=True)
class Aligner(Model):
    """Linear maps between two languages' word vectors, found without a dictionary.

    Args:
        max_words: how many of each language's most frequent words to keep.
        n_identical: K, how many of the words spelled alike serve as weak supervision.
        n_refinements: rounds of Procrustes refinement after fitting; 0 for none.
        n_frequent: how many frequent words refinement and the label-free quality look at.

    Attributes:
        source_, target_: the two prepared `Space`s.
        forward_, backward_: (d, d) W_xy and W_yx.
        quality_: W_xy's mean cosine between frequent words and their CSLS translations.
    """

    max_words: int = 200_000
    n_identical: int = 2000
    n_refinements: int = 5
    n_frequent: int = 10_000

    def fit(self, source: "KeyedVectors", target: "KeyedVectors") -> Self:
        """Align two sets of vectors, each listed with its most frequent words first."""
        require_counts(2, max_words=self.max_words, n_frequent=self.n_frequent)
        require_counts(0, n_identical=self.n_identical, n_refinements=self.n_refinements)
        if source.vector_size != target.vector_size:
            raise InputError(
                f"The source vectors have {source.vector_size} dimensions and the target vectors "
                f"{target.vector_size}. They must be equal."
            )
        spaces = [Space.from_keyed_vectors(side, self.max_words) for side in (source, target)]
        seeds = identical_words(*spaces)[: self.n_identical]
        if self.n_identical and not len(seeds):
            raise InputError("The vocabularies share no spelling, so nothing anchors the maps.")
        self.forward_, self.backward_ = self._fit_maps(spaces[0].vectors, spaces[1].vectors, seeds)
        self.source_, self.target_ = spaces
        self._refine(self.n_refinements)
        return self

    def refined(self, n_rounds: int = 5) -> Self:
        """A copy of this fitted model after `n_rounds` of refinement."""
        require_counts(1, n_rounds=n_rounds)
        model = copy.copy(self)
        model.n_refinements += n_rounds
        model._refine(n_rounds)
        return model

    def translate(
        self,
        words: str | Sequence[str],
        *,
        top: int = 10,
        retrieval: str = "csls",
        reverse: bool = False,
    ) -> pd.DataFrame:
        """Rank translations: `word rank translation score`. Unknown words warn and get no rows.

        `retrieval` is "nearest", "csls" or "csls-d"; `reverse` translates from the target language.
        Each call measures the whole vocabulary's neighbourhoods, so pass many words at once.
        """
        require_choice("retrieval", retrieval, RETRIEVALS)
        require_counts(1, top=top)
        ours, theirs = (self.target_, self.source_) if reverse else (self.source_, self.target_)
        known = ours.vocabulary.known([words] if isinstance(words, str) else words)
        mapped = ours.vectors @ (self.backward_ if reverse else self.forward_)
        retriever = Retriever(mapped, theirs.vectors, retrieval, **self._density(reverse))
        rows = torch.tensor(ours.vocabulary.encode(known), dtype=torch.long)
        scores = (row for block in retriever.scores(rows) for row in block.numpy())
        return translation_table(zip(known, scores, strict=True), theirs.vocabulary.words, top)

    def transform(self, vectors: np.ndarray) -> np.ndarray:
        """Map raw source vectors (n, d), seen or not, into the prepared target space."""
        raw = torch.tensor(np.atleast_2d(vectors), dtype=torch.float32)
        if raw.shape[1:] != self.source_.mean.shape:
            raise InputError(f"Expected {len(self.source_.mean)} dimensions, not {raw.shape[1]}.")
        unit = torch.nn.functional.normalize
        return (unit(unit(raw) - self.source_.mean) @ self.forward_).numpy()

    @abstractmethod
    def _fit_maps(self, x: Tensor, y: Tensor, seeds: Tensor) -> tuple[Tensor, Tensor]:
        """W_xy and W_yx for prepared vectors, given the rows (K, 2) of the identical words."""

    def _density(self, reverse: bool) -> dict[str, float]:
        """The σ² and τ of CSLS-D, for an aligner that has its own."""
        return {}

    def _refine(self, n_rounds: int) -> None:
        x, y = self.source_.vectors, self.target_.vectors
        seeds = identical_words(self.source_, self.target_)[: self.n_identical]
        self.forward_, self.quality_ = refine(x, y, self.forward_, seeds, n_rounds, self.n_frequent)
        if n_rounds:
            # Mutual neighbours are the same in both directions, and so is their rotation.
            self.backward_ = self.forward_.T.contiguous()

    def _state(self) -> dict[str, Any]:
        state = {
            "forward": self.forward_.numpy(),
            "backward": self.backward_.numpy(),
            "quality": self.quality_,
        }
        for side, space in (("source", self.source_), ("target", self.target_)):
            state[f"{side}_words"] = space.vocabulary.words
            state[f"{side}_vectors"] = space.vectors.numpy()
            state[f"{side}_mean"] = space.mean.numpy()
        return state

    def _restore(self, state: dict[str, Any]) -> None:
        self.forward_ = torch.from_numpy(state["forward"])
        self.backward_ = torch.from_numpy(state["backward"])
        self.quality_ = state["quality"]
        self.source_, self.target_ = (
            Space(
                Vocabulary(state[f"{side}_words"]),
                torch.from_numpy(state[f"{side}_vectors"]),
                torch.from_numpy(state[f"{side}_mean"]),
            )
            for side in ("source", "target")
        )
