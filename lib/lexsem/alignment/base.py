"""What every aligner shares: preparing the spaces, refinement, translation and saving."""

import copy
import logging
from abc import abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Self

import numpy as np
import pandas as pd
import torch
from sklearn.base import clone
from torch import Tensor

from lexsem.alignment.agreement import advice, agreement, contradicts, min_agreement
from lexsem.alignment.anchors import dictionary_words, identical_words
from lexsem.alignment.frequency_order import require_frequency_order
from lexsem.alignment.maps import Maps
from lexsem.alignment.matching import match
from lexsem.alignment.procrustes import refine
from lexsem.alignment.retrieval import Retriever
from lexsem.alignment.space import Space
from lexsem.alignment.stability import is_vouched_for
from lexsem.alignment.unsupervised import unsupervised_pairs
from lexsem.choices import RETRIEVALS
from lexsem.errors import AlignmentError, InputError, require_choice, require_counts
from lexsem.formats.objects import WordPairs, as_vectors, as_word_pairs
from lexsem.model import Model
from lexsem.vocabulary import Vocabulary

if TYPE_CHECKING:
    from gensim.models import KeyedVectors

log = logging.getLogger(__name__)


@dataclass(eq=False, repr=False, kw_only=True)
class Aligner(Model):
    """Linear maps between two languages' word vectors, found with or without a dictionary.

    Args:
        max_words: how many of each language's most frequent words to keep.
        n_identical: K, how many of the words spelled alike serve as weak supervision.
        n_refinements: rounds of Procrustes refinement after fitting; 0 for none.
        n_frequent: how many frequent words refinement and the label-free quality look at.
        verify: refuse vectors that are not in order of frequency, and check the result. If the
            words spelled alike led nowhere, start again without them; if that fails too, raise
            `AlignmentError`.
        random_state: the seed; None for a different result each time.

    Attributes:
        source_, target_: each language's words and prepared vectors.
        maps_: the matrices, of which `forward_` and `backward_` are W_xy and W_yx.
        agreement_: from 0 to 1, how often neighbouring words have neighbouring translations. It
            says how far to trust the map. A model saved in format 1 has None, and the `stability_`
            by which it was checked.
        quality_: the paper's criterion, the mean cosine between frequent words and their CSLS
            translations. It compares checkpoints of one run, and can be high for a failed map.
        dictionary_, seeds_: (n, 2) the rows of the dictionary's pairs, and of all anchors.

    Example:
        >>> from lexsem.alignment import SelfLearning
        >>> from lexsem.formats import read_vectors
        >>> spaces = read_vectors("en.vec"), read_vectors("es.vec")
        >>> SelfLearning().fit(*spaces).reversed().translate("perro", top=1).translation.tolist()
        ['dog']
    """

    max_words: int = 200_000
    n_identical: int = 2000
    n_refinements: int = 5
    n_frequent: int = 10_000
    verify: bool = True
    random_state: int | None = 0

    def fit(
        self,
        source: "KeyedVectors",
        target: "KeyedVectors",
        dictionary: WordPairs = (),
    ) -> Self:
        """Align two sets of vectors, each listed with its most frequent words first.

        `dictionary` holds known (word, translation) pairs, if there are any.
        """
        require_counts(2, max_words=self.max_words, n_frequent=self.n_frequent)
        require_counts(0, n_identical=self.n_identical, n_refinements=self.n_refinements)
        source, target = as_vectors(source, "source"), as_vectors(target, "target")
        if source.vector_size != target.vector_size:
            raise InputError(
                f"The source vectors have {source.vector_size} dimensions and the target vectors "
                f"{target.vector_size}. They must be equal."
            )
        ours, theirs = (Space.from_keyed_vectors(side, self.max_words) for side in (source, target))
        if self.verify:
            require_frequency_order(ours.vocabulary.words, "source")
            require_frequency_order(theirs.vocabulary.words, "target")
        known = dictionary_words(ours, theirs, as_word_pairs(dictionary, "dictionary"))

        # Work on a copy, so that a failure leaves nothing behind that could be saved.
        trial = clone(self)
        trial._set_spaces(ours, theirs, known)
        identical = trial._identical()
        if len(known) or len(identical):
            trial._fit_from(torch.cat([known, identical]))
        retry = self.verify and self._needs_pairs() and not len(known)
        if not len(known) + len(identical) or (retry and trial.failure()):
            if self.n_identical and self._needs_pairs():
                trouble = "gave no sound map" if len(identical) else "are lacking"
                log.info(f"Words spelled alike {trouble}, so starting from the spaces' shapes.")
            trial._fit_from(identical[:0])
        if self.verify and (reason := trial.failure()):
            raise AlignmentError(f"The alignment failed: {reason}")
        self.__dict__.update(trial.__dict__)
        return self

    def summary(self) -> str:
        """How the maps were found, and how far to trust them."""
        counts = {"dictionary pairs": len(self.dictionary_)}
        counts["words spelled alike"] = len(self.seeds_) - len(self.dictionary_)
        anchors = (
            " and ".join(f"{n:,} {kind}" for kind, n in counts.items() if n) or "no word pairs"
        )
        if self.agreement_ is None:
            return f"Aligned with {anchors}."
        verdict = "a failed map." if self.failure() else advice(self.agreement_)
        return f"Aligned with {anchors}. Agreement {self.agreement_:.2f}: {verdict}"

    def failure(self) -> str:
        """Why `verify` would refuse this map, or the empty string if it would not."""
        return self._find_failure() if self._failure is None else self._failure

    def facts(self) -> dict[str, object]:
        return {
            "source words": len(self.source_vocabulary_),
            "target words": len(self.target_vocabulary_),
            "dimensions": len(self.source_.mean),
            "map": self.summary(),
        }

    def _find_failure(self) -> str:
        x, y = self.source_.vectors, self.target_.vectors
        found = agreement(x, y, self.maps_) if self.agreement_ is None else self.agreement_
        least = min_agreement(min(len(x), len(y)), anchored=len(self.seeds_) > 0)
        if found < least and not is_vouched_for(
            x, y, self.maps_, self.dictionary_, self._generator()
        ):
            return (
                f"neighbouring words seldom get neighbouring translations (agreement {found:.3f}, "
                f"where {least:.3f} is needed), so most of them would be wrong. Train the "
                "vectors on more text, or on more similar text, or give a "
                f"{'larger ' if len(self.dictionary_) else ''}dictionary."
            )
        if contradicts(x, y, self.maps_, [self.dictionary_, self._identical()]):
            return (
                "the two spaces fit together, but hardly any of the given pairs or of the words "
                "spelled alike then meet. Check that each word stands beside its own vector. If "
                "equal spellings mean nothing in these files, turn the identical words off."
            )
        return ""

    @property
    def forward_(self) -> Tensor:
        return self.maps_.forward

    @property
    def backward_(self) -> Tensor:
        return self.maps_.backward

    @property
    def source_vocabulary_(self) -> Vocabulary:
        return self.source_.vocabulary

    @property
    def target_vocabulary_(self) -> Vocabulary:
        return self.target_.vocabulary

    def reversed(self) -> Self:
        """The same maps, with source and target exchanged."""
        model = copy.copy(self)
        model.source_, model.target_ = self.target_, self.source_
        model.maps_, model._failure = self.maps_.reversed(), None
        model.dictionary_, model.seeds_ = self.dictionary_.flip(1), self.seeds_.flip(1)
        return model

    def refined(self, n_rounds: int = 5) -> Self:
        """A copy of this fitted model after `n_rounds` of refinement."""
        require_counts(1, n_rounds=n_rounds)
        model = copy.copy(self)
        model.n_refinements += n_rounds
        model._finish(n_rounds)
        return model

    def translate(
        self, words: str | Sequence[str], *, top: int = 10, retrieval: str = "csls"
    ) -> pd.DataFrame:
        """Rank translations: `word rank translation score`. Unknown words warn and get no rows.

        `retrieval` is "nearest", "csls" or "csls-d". The last two score exactly only a shortlist,
        which is chosen by a rougher form of the same score.
        """
        require_choice("retrieval", retrieval, RETRIEVALS)
        require_counts(1, top=top)
        vocabulary = self.source_vocabulary_
        known = vocabulary.known([words] if isinstance(words, str) else words)
        mapped, moved = self.maps_.apply(self.source_.vectors, self.target_.vectors)
        rows = torch.tensor(vocabulary.encode(known), dtype=torch.long)
        scores, columns = Retriever(mapped, moved, retrieval, **self._density()).best(rows, top)
        n_listed, targets = columns.shape[1], self.target_vocabulary_.words
        table = {
            "word": [word for word in known for _ in range(n_listed)],
            "rank": np.tile(np.arange(1, n_listed + 1), len(known)),
            "translation": [targets[column] for column in columns.flatten().tolist()],
            "score": scores.flatten().double().numpy(),
        }
        return pd.DataFrame(table).astype({"word": str, "translation": str})

    def transform(self, vectors: np.ndarray) -> np.ndarray:
        """Map raw source vectors (n, d), seen or not, to where they meet the targets."""
        return (self.source_.prepare(vectors) @ self.forward_).numpy()

    def transform_target(self, vectors: np.ndarray) -> np.ndarray:
        """Map raw target vectors (n, d) into that same space."""
        return self.maps_.move_targets(self.target_.prepare(vectors)).numpy()

    @abstractmethod
    def _fit_maps(self, x: Tensor, y: Tensor, seeds: Tensor) -> Maps:
        """The maps for prepared vectors, given the rows (K, 2) of some likely translations."""

    def _needs_pairs(self) -> bool:
        """Whether `_fit_maps` starts from pairs. With no anchors, `_start` then finds some."""
        return True

    def _start(self, x: Tensor, y: Tensor) -> Tensor:
        return unsupervised_pairs(x, y, self._generator())

    def _refined_maps(self, x: Tensor, y: Tensor, n_rounds: int) -> Maps:
        pairs = match(*self._frequent()).mutual_pairs()
        return Maps.of_rotation(refine(x, y, pairs, self.seeds_, n_rounds, self.n_frequent))

    def _frequent(self) -> tuple[Tensor, Tensor]:
        n = self.n_frequent
        return self.maps_.apply(self.source_.vectors[:n], self.target_.vectors[:n])

    def _density(self) -> dict[str, Any]:
        """The σ² and τ of CSLS-D, for an aligner that has its own."""
        return {}

    def _generator(self) -> torch.Generator:
        seed = int(np.random.default_rng(self.random_state).integers(2**63))
        return torch.Generator().manual_seed(seed)

    def _set_spaces(self, source: Space, target: Space, dictionary: Tensor) -> None:
        self.source_: Space = source
        self.target_: Space = target
        self.dictionary_: Tensor = dictionary

    def _fit_from(self, seeds: Tensor) -> None:
        x, y = self.source_.vectors, self.target_.vectors
        self.seeds_ = seeds
        pairs = self._start(x, y) if self._needs_pairs() and not len(seeds) else seeds
        self.maps_: Maps = self._fit_maps(x, y, pairs)
        self._finish(self.n_refinements)

    def _identical(self) -> Tensor:
        """The words spelled alike that may serve as anchors, unless the dictionary has them."""
        rows = identical_words(self.source_, self.target_)
        return rows[~torch.isin(rows[:, 0], self.dictionary_[:, 0])][: self.n_identical]

    def _finish(self, n_rounds: int) -> None:
        x, y = self.source_.vectors, self.target_.vectors
        if n_rounds:
            self.maps_ = self._refined_maps(x, y, n_rounds)
        self.quality_ = match(*self._frequent()).quality()
        self.agreement_: float | None = agreement(x, y, self.maps_)
        self._failure: str | None = self._find_failure() if self.verify else None

    def _state(self) -> dict[str, Any]:
        state = {
            **{name: matrix.numpy() for name, matrix in self.maps_._asdict().items()},
            "dictionary": self.dictionary_.numpy(),
            "seeds": self.seeds_.numpy(),
            "quality": self.quality_,
            "agreement": self.agreement_,
        }
        if hasattr(self, "stability_"):
            state["stability"] = self.stability_
        for side, space in (("source", self.source_), ("target", self.target_)):
            state[f"{side}_words"] = space.vocabulary.words
            state[f"{side}_vectors"] = space.vectors.numpy()
            state[f"{side}_mean"] = space.mean.numpy()
        return state

    def _restore(self, state: dict[str, Any]) -> None:
        self.maps_ = Maps(*(torch.from_numpy(state[name]) for name in Maps._fields))
        self.seeds_ = torch.from_numpy(state["seeds"])
        self.quality_, self.agreement_ = state["quality"], state.get("agreement")
        self._failure = None
        if "stability" in state:  # format 1
            self.stability_ = state["stability"]
        source, target = (
            Space(
                Vocabulary(state[f"{side}_words"]),
                torch.from_numpy(state[f"{side}_vectors"]),
                torch.from_numpy(state[f"{side}_mean"]),
            )
            for side in ("source", "target")
        )
        self._set_spaces(source, target, torch.from_numpy(state["dictionary"]))
