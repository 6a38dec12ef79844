"""Labelling senses with their domains of knowledge, from a little text about each domain."""

from collections.abc import Iterable, Mapping, Sequence

import numpy as np
import pandas as pd
from sklearn.preprocessing import normalize

from lexsem.errors import InputError, require_choice, require_word_list, some
from lexsem.nasari.lexicon import term
from lexsem.nasari.pages import TermCounts
from lexsem.nasari.senses import Nasari

_PAPER_OVERLAP = 5
_WALK_NODES, _WALK_TOLERANCE, _BATCH = 200, 1e-4, 10_000


class DomainLabeller:
    """Gives a sense the domain whose vector is closest to its own.

    A domain's embedded vector is the tf-idf mean of its seeds' word vectors, less the mean of all
    the domains, so that no general one attracts every sense. A few keywords are enough.

    Args:
        seeds: domain → the terms of some text about it, or their counts.
        kind: "embedded" (the default, where the model has them) or "lexical". The latter is the
            paper's rule. It needs long seeds, and more than five shared dimensions for a label.
        spread: average each embedded score over the senses that a walk on the graph meets.
    """

    def __init__(
        self,
        model: Nasari,
        seeds: Mapping[str, Iterable[str]],
        kind: str | None = None,
        spread: bool = True,
    ) -> None:
        self.model, self.domains, self.spread = model, list(seeds), spread
        self.kind = kind or ("lexical" if model.embedded_ is None else "embedded")
        require_choice("kind", self.kind, ("embedded", "lexical"))
        if len(seeds) < 2:
            raise InputError("Give seeds for two domains or more.")
        written = TermCounts.of(seeds.values())
        counted = TermCounts(list(map(term, written.terms)), written.counts)
        if self.kind == "lexical":
            self._vectors = model.vectorise(counted)
            usable = self._vectors.lexical.sizes > _PAPER_OVERLAP
        else:
            self._senses = normalize(model.require_embedded())
            frequencies = model.reference_[model.terms_.encode(model.words_)]
            weights = counted.over(model.words_.ids) * np.log(frequencies.sum() / frequencies)
            directions = normalize(weights @ model.word_vectors_)
            self._directions = normalize(directions - directions.mean(axis=0)).astype(np.float32)
            usable = directions.any(axis=1)
        if empty := [domain for domain, enough in zip(seeds, usable, strict=True) if not enough]:
            raise InputError(f"The model knows too few of the seed terms of {some(empty)}.")

    def scores(self, senses: Sequence[str]) -> pd.DataFrame:
        """Senses by domains; NaN where there is too little to go on."""
        require_word_list("senses", senses)
        rows = self.model.rows(senses)
        scores = self._overlaps(rows) if self.kind == "lexical" else self._cosines(rows)
        return pd.DataFrame(scores, list(senses), self.domains)

    def label(self, senses: Sequence[str], threshold: float = -1.0) -> pd.DataFrame:
        """`sense gloss domain score`, with no domain unless its score exceeds `threshold`."""
        scores = self.scores(senses).fillna(-np.inf).reset_index(drop=True)
        best = scores.max(axis=1)
        return self.model.describe(self.model.rows(senses)).assign(
            domain=scores.idxmax(axis=1).where(best > threshold), score=best.where(best > -np.inf)
        )

    def _overlaps(self, rows: np.ndarray) -> np.ndarray:
        domains = np.arange(len(self.domains))[:, None]
        shared = self._vectors.lexical.n_shared(domains, rows, self.model.lexical_)
        overlaps = self.model.score_texts(self._vectors, domains, rows, "lexical")
        return np.where(shared > _PAPER_OVERLAP, overlaps, np.nan).T

    def _cosines(self, rows: np.ndarray) -> np.ndarray:
        graph, cosines = self.model.inventory_.graph, self._senses @ self._directions.T
        scores = np.zeros((len(rows), len(self.domains)))
        for start in range(0, len(rows), _BATCH):
            visits = graph.starts(rows[start : start + _BATCH])
            if self.spread:
                visits = graph.pagerank(visits, _WALK_NODES, tolerance=_WALK_TOLERANCE)
            scores[start : start + _BATCH] = normalize(visits[:, : len(cosines)], "l1") @ cosines
        return np.where(scores.any(axis=1, keepdims=True), scores, np.nan)
