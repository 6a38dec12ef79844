"""Labelling senses with their domains of knowledge, from a little text about each domain."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Self

import numpy as np
import pandas as pd
from sklearn.preprocessing import normalize

from lexsem.errors import InputError, require_choice, require_type, require_word_list, some
from lexsem.model import Model
from lexsem.nasari.lexicon import term
from lexsem.nasari.overlap import RankedVectors
from lexsem.nasari.pages import TermCounts
from lexsem.nasari.senses import Nasari, TextVectors

_PAPER_OVERLAP = 5
_WALK_NODES, _WALK_TOLERANCE, _BATCH = 200, 1e-4, 10_000


@dataclass(eq=False, repr=False, kw_only=True)
class DomainLabeller(Model):
    """Gives a sense the domain whose vector is closest to its own.

    A domain's embedded vector is the tf-idf mean of its seeds' word vectors, less the mean of all
    the domains, so that no general one attracts every sense. A few keywords are enough.

    Args:
        kind: "embedded" (the default, where the model has them) or "lexical". The latter is the
            paper's rule. It needs long seeds, and more than five shared dimensions for a label.
        spread: average each embedded score over the senses that a walk on the graph meets.

    Attributes:
        model_: the sense vectors, which are saved with the labeller.
        domains_, kind_: the D domains, and the kind that was used.
        vectors_: (D, d) their embedded vectors, or (D, V) their lexical ones.

    Example:
        >>> from lexsem.workflows import wordnet_senses
        >>> seeds = {"nature": ["bird", "river"], "industry": ["machine", "steel"]}
        >>> labeller = DomainLabeller().fit(wordnet_senses(), seeds)
        >>> labeller.label(["crane.n.04", "crane.n.05"]).domain.tolist()
        ['industry', 'nature']
    """

    kind: str | None = None
    spread: bool = True

    def fit(self, model: Nasari, seeds: Mapping[str, Iterable[str]]) -> Self:
        """Build each domain's vector from its `seeds`: terms of some text about it, or counts."""
        require_type("model", model, Nasari, "a fitted Nasari")
        require_type("seeds", seeds, Mapping, "a dict from each domain to a list of terms")
        kind = self.kind or ("lexical" if model.embedded_ is None else "embedded")
        require_choice("kind", kind, ("embedded", "lexical"))
        if len(seeds) < 2:
            raise InputError("Give seeds for two domains or more.")
        written = TermCounts.of(seeds.values())
        counted = TermCounts(list(map(term, written.terms)), written.counts)
        vectors: Any
        if kind == "lexical":
            lexical = model.vectorise(counted).lexical
            vectors, usable = lexical.weights, lexical.sizes > _PAPER_OVERLAP
        else:
            model.require_embedded()
            frequencies = model.reference_[model.terms_.encode(model.words_)]
            weights = counted.over(model.words_.ids) * np.log(frequencies.sum() / frequencies)
            directions = normalize(weights @ model.word_vectors_)
            vectors = normalize(directions - directions.mean(axis=0)).astype(np.float32)
            usable = directions.any(axis=1)
        if empty := [domain for domain, enough in zip(seeds, usable, strict=True) if not enough]:
            raise InputError(f"The model knows too few of the seed terms of {some(empty)}.")
        self.model_, self.domains_, self.kind_, self.vectors_ = model, list(seeds), kind, vectors
        return self

    def scores(self, senses: Sequence[str]) -> pd.DataFrame:
        """Senses by domains; NaN where there is too little to go on."""
        require_word_list("senses", senses)
        rows = self.model_.rows(senses)
        scores = self._overlaps(rows) if self.kind_ == "lexical" else self._cosines(rows)
        return pd.DataFrame(scores, list(senses), self.domains_)

    def label(self, senses: Sequence[str], threshold: float = -1.0) -> pd.DataFrame:
        """`sense gloss domain score`, with no domain unless its score exceeds `threshold`."""
        scores = self.scores(senses).fillna(-np.inf).reset_index(drop=True)
        best = scores.max(axis=1)
        return self.model_.describe(self.model_.rows(senses)).assign(
            domain=scores.idxmax(axis=1).where(best > threshold), score=best.where(best > -np.inf)
        )

    def predict(self, senses: Sequence[str]) -> np.ndarray:
        """The `domain` column of `label`, shape (n,)."""
        return self.label(senses).domain.to_numpy()

    def facts(self) -> dict[str, object]:
        senses = len(self.model_.inventory_.names)
        return {"domains": ", ".join(self.domains_), "vectors": self.kind_, "senses": senses}

    def _state(self) -> dict[str, Any]:
        own = {"domains": self.domains_, "kind": self.kind_, "vectors": self.vectors_}
        return own | self.model_.contents("model/")

    def _restore(self, state: dict[str, Any]) -> None:
        self.model_ = Nasari.from_contents(state, "model/")
        self.domains_, self.kind_, self.vectors_ = state["domains"], state["kind"], state["vectors"]

    def _overlaps(self, rows: np.ndarray) -> np.ndarray:
        domains = np.arange(len(self.domains_))[:, None]
        lexical = RankedVectors(self.vectors_)
        shared = lexical.n_shared(domains, rows, self.model_.lexical_)
        overlaps = self.model_.score_texts(
            TextVectors(lexical, lexical, None), domains, rows, "lexical"
        )
        return np.where(shared > _PAPER_OVERLAP, overlaps, np.nan).T

    def _cosines(self, rows: np.ndarray) -> np.ndarray:
        graph = self.model_.inventory_.graph
        cosines = normalize(self.model_.require_embedded()) @ self.vectors_.T
        scores = np.zeros((len(rows), len(self.domains_)))
        for start in range(0, len(rows), _BATCH):
            visits = graph.starts(rows[start : start + _BATCH])
            if self.spread:
                visits = graph.pagerank(visits, _WALK_NODES, tolerance=_WALK_TOLERANCE)
            scores[start : start + _BATCH] = normalize(visits[:, : len(cosines)], "l1") @ cosines
        return np.where(scores.any(axis=1, keepdims=True), scores, np.nan)
