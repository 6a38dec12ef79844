"""NASARI sense vectors, and word similarity by the closest pair of senses."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Self

import numpy as np
import pandas as pd

from lexsem.errors import InputError, require_choice, require_counts, require_positive, warn_unknown
from lexsem.model import Model, best_first
from lexsem.nasari import vectors
from lexsem.nasari.inventory import Inventory, Pages, incidence
from lexsem.nasari.overlap import RankedVectors
from lexsem.progress import track
from lexsem.vocabulary import Vocabulary

if TYPE_CHECKING:
    from gensim.models import KeyedVectors

KINDS = ("lexical", "unified", "combined", "embedded")
DEFAULT_WEIGHTS = {"own": 1.0, "taxonomy": 0.85, "related": 0.5}


@dataclass(eq=False, repr=False, kw_only=True)
class Nasari(Model):
    """Three vectors for each sense of an inventory (Camacho-Collados, Pilehvar and Navigli 2016).

    Queries take a `kind`: "lexical" or "unified" (compared by Weighted Overlap), "combined" (the
    mean of those two scores) or "embedded" (cosine). The default is "embedded" if the model was
    given word vectors, and otherwise "combined".

    Args:
        weights: λ for each relation between a sense and a page. By default `DEFAULT_WEIGHTS`,
            for those relations that the pages have.
        threshold: the least specificity of a dimension; 2 means P ≤ 0.01.
        min_count: terms that are rarer in the reference corpus are ignored.
        require_own_lemma: a unified dimension needs one of its own lemmas to be specific.
        min_overlap: Weighted Overlap is damped below this many shared dimensions.
        centre: normalise and centre the word vectors before they are averaged.

    Attributes:
        inventory_: the S senses.
        terms_: the V lexical dimensions, in alphabetical order.
        lexical_, unified_: `RankedVectors`, (S, V) and (S, S).
        embedded_: (S, d), or None without word vectors.
    """

    weights: Mapping[str, float] | None = None
    threshold: float = 2.0
    min_count: int = 1
    require_own_lemma: bool = False
    min_overlap: int = 5
    centre: bool = True

    @classmethod
    def paper(cls, **changes: Any) -> Self:
        """The journal article's rules, which were made for Wikipedia's long pages."""
        preset = cls(
            threshold=2.0, min_count=5, require_own_lemma=True, min_overlap=1, centre=False
        )
        return preset.set_params(**changes)

    def fit(
        self, inventory: Inventory, pages: Pages, word_vectors: "KeyedVectors | None" = None
    ) -> Self:
        """Build every sense's vectors. Embedded ones need `word_vectors`."""
        require_positive(threshold=self.threshold)
        require_counts(1, min_count=self.min_count, min_overlap=self.min_overlap)
        n_senses = len(inventory.names)
        for relation, links in pages.links.items():
            if links.shape != (n_senses, len(pages.terms)):
                raise InputError(
                    f"The links {relation!r} have shape {links.shape}, but there are "
                    f"{n_senses} senses and {len(pages.terms)} pages."
                )
        terms = Vocabulary(sorted(Vocabulary.from_documents(pages.terms, self.min_count)))
        if not terms:
            raise InputError(f"No term occurs {self.min_count} times in the pages.")
        weights = self.weights
        if weights is None:
            weights = {name: w for name, w in DEFAULT_WEIGHTS.items() if name in pages.links}

        page_counts = incidence([terms.encode(page) for page in pages.terms], len(terms))
        reference = page_counts.sum(axis=0)
        counts = vectors.page_weights(pages, weights) @ page_counts
        lexical = RankedVectors(vectors.lexical_vectors(counts, reference, self.threshold))
        unified = vectors.unified_vectors(
            counts,
            reference,
            self.threshold,
            incidence([terms.encode(lemmas) for lemmas in inventory.lemmas], len(terms)),
            incidence(inventory.hypernyms, n_senses),
            lexical.weights if self.require_own_lemma else None,
        )
        embedded = None
        if word_vectors is not None:
            embedded = vectors.embedded_vectors(
                lexical, terms, word_vectors, reference if self.centre else None
            )
        self._set_fitted(inventory, terms, lexical, RankedVectors(unified), embedded)
        return self

    def senses(self, word: str, language: str = "en") -> pd.DataFrame:
        """A word's senses: `sense gloss`."""
        return self._describe(self.inventory_.senses(word, language))

    def vector(self, sense: str, kind: str = "lexical") -> pd.Series:
        """A lexical or unified vector: specificity by dimension, largest first."""
        require_choice("kind", kind, ("lexical", "unified"))
        lexical = kind == "lexical"
        dimensions, weights = (self.lexical_ if lexical else self.unified_).entries(
            self._row(sense)
        )
        names = self.terms_ if lexical else self._names
        return pd.Series(weights, [names[i] for i in dimensions], float, name=sense)

    def compare(
        self, senses: Sequence[str], others: Sequence[str], kind: str | None = None
    ) -> pd.DataFrame:
        """The score of each of `senses` with each of `others`; NaN where one has no vector."""
        scores = self.score_rows([*map(self._row, senses)], [*map(self._row, others)], kind)
        return pd.DataFrame(scores, list(senses), list(others))

    def similarity(
        self,
        pairs: Iterable[tuple[str, str]],
        languages: Sequence[str] = ("en", "en"),
        kind: str | None = None,
    ) -> pd.DataFrame:
        """MaxSim: `word1 word2 score sense1 sense2`, one row per pair of words.

        Ties go to the earlier senses. Where a word has no sense with a vector, the score and the
        senses are missing and a warning names the pair.
        """
        if isinstance(languages, str) or len(languages) != 2:
            raise InputError(f'Give two language codes, like ("es", "en"); got {languages!r}.')
        rows: list[tuple[object, ...]] = []
        unanswered = []
        for pair in track(pairs, "Comparing"):
            if isinstance(pair, str) or len(pair) != 2:
                raise InputError(f'Give a list of pairs, like [("cup", "mug")]; got {pair!r}.')
            first, second = map(self.inventory_.senses, pair, languages)
            scores = self.score_rows(first, second, kind)
            if np.isnan(scores).all():
                rows.append((*pair, np.nan, None, None))
                unanswered.append(" – ".join(pair))
            else:
                i, j = np.unravel_index(np.nanargmax(scores), scores.shape)
                rows.append((*pair, scores[i, j], self._names[first[i]], self._names[second[j]]))
        warn_unknown(unanswered, "A word has no sense vector in")
        return pd.DataFrame(rows, columns=["word1", "word2", "score", "sense1", "sense2"])

    def nearest(self, sense: str, top: int = 10, kind: str | None = None) -> pd.DataFrame:
        """The other senses closest to `sense`: `sense gloss score`."""
        require_counts(1, top=top)
        row = self._row(sense)
        scores = self.score_rows([row], None, kind)[0]
        scores[row] = np.nan
        related = np.flatnonzero(scores > 0)
        best = related[best_first(scores[related], top)]
        return self._describe(best).assign(score=scores[best])

    def score_rows(
        self, rows: list[int], others: list[int] | None, kind: str | None = None
    ) -> np.ndarray:
        """Like `compare`, for senses given by position. None stands for every sense."""
        if kind is None:
            kind = "combined" if self.embedded_ is None else "embedded"
        require_choice("kind", kind, KINDS)
        columns = slice(None) if others is None else others
        if kind == "embedded":
            if self.embedded_ is None:
                raise InputError("This model has no embedded vectors: pass word_vectors to fit.")
            lengths = np.outer(self._lengths[rows], self._lengths[columns])
            a, b = self.embedded_[rows], self.embedded_[columns]
            # In double precision and rounded, so that shared senses tie at exactly 1.
            return np.round(np.einsum("ad,bd->ab", a, b, dtype=np.float64) / lengths, 10)
        parts = {"lexical": [self.lexical_], "unified": [self.unified_]}
        ranked = parts.get(kind, [self.lexical_, self.unified_])
        numbers = np.arange(len(self._names)) if others is None else others
        scores = np.mean([r.weighted_overlap(rows, numbers, self.min_overlap) for r in ranked], 0)
        sizes = ranked[0].sizes
        return np.where(np.outer(sizes[rows], sizes[columns]) > 0, scores, np.nan)

    def _row(self, sense: str) -> int:
        row = self._names.find(sense)
        if row is None:
            raise InputError(f"There is no sense {sense!r}. `senses(word)` lists a word's senses.")
        return row

    def _describe(self, rows: Iterable[int]) -> pd.DataFrame:
        described = [(self.inventory_.names[row], self.inventory_.glosses[row]) for row in rows]
        return pd.DataFrame(described, columns=["sense", "gloss"])

    def _set_fitted(
        self,
        inventory: Inventory,
        terms: Vocabulary,
        lexical: RankedVectors,
        unified: RankedVectors,
        embedded: np.ndarray | None,
    ) -> None:
        self.inventory_, self.terms_ = inventory, terms
        self.lexical_, self.unified_, self.embedded_ = lexical, unified, embedded
        self._names = Vocabulary(inventory.names)
        if embedded is not None:
            lengths = np.sqrt(np.einsum("sd,sd->s", embedded, embedded, dtype=np.float64))
            self._lengths = np.where(lengths > 0, lengths, np.nan)

    def _state(self) -> dict[str, Any]:
        return {
            "inventory": vars(self.inventory_),
            "terms": self.terms_.words,
            "lexical": self.lexical_.weights,
            "unified": self.unified_.weights,
            "embedded": self.embedded_,
        }

    def _restore(self, state: dict[str, Any]) -> None:
        self._set_fitted(
            Inventory(**state["inventory"]),
            Vocabulary(state["terms"]),
            RankedVectors(state["lexical"]),
            RankedVectors(state["unified"]),
            state["embedded"],
        )
