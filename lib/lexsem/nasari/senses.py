"""NASARI: a lexical, a unified and an embedded vector for each sense."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple, Self

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from scipy import sparse

from lexsem.choices import CONTEXTUAL, KINDS
from lexsem.errors import InputError, require_choice, require_counts, require_positive, require_type
from lexsem.nasari import subcorpora, vectors
from lexsem.nasari.base import SenseVectors
from lexsem.nasari.inventory import Inventory
from lexsem.nasari.overlap import RankedVectors
from lexsem.nasari.pages import Pages, TermCounts
from lexsem.progress import track
from lexsem.vocabulary import Vocabulary

if TYPE_CHECKING:
    from gensim.models import KeyedVectors

DEFAULT_WEIGHTS = {"own": 1.0, "taxonomy": 0.85, "related": 0.5, "neighbours": 0.85, "linking": 1.0}


class TextVectors(NamedTuple):
    """The three vectors of each of n texts, in the dimensions of a model's senses."""

    lexical: RankedVectors
    unified: RankedVectors
    embedded: np.ndarray | None


@dataclass(eq=False, repr=False, kw_only=True)
class Nasari(SenseVectors):
    """Three vectors for each sense of an inventory (Camacho-Collados, Pilehvar and Navigli 2016).

    Queries take a `kind`: "lexical", "unified", "combined" (the mean of those two scores) or
    "embedded" (cosine). The default is the last of these that the model has the vectors for.

    Args:
        weights: λ for each relation between a sense and a page. By default own 1, taxonomy 0.85,
            related 0.5, neighbours 0.85 and linking 1, for those relations that the pages have.
            A linking page's weight is multiplied by its WO with the page that it links to.
        always_borrow: even a sense with a page of its own takes its "neighbours", the articles
            about its hypernyms and hyponyms. One long article then swamps a short gloss.
        link_threshold, max_links: a linking page needs a WO above this, and a place among the best.
        weighting: of lexical dimensions, "specificity" or its baseline "tf-idf".
        threshold: the least specificity of a dimension; 2 means P ≤ 0.01.
        max_dimensions: a sparse vector keeps only this many; None keeps all.
        min_count: terms that are rarer in the reference corpus are ignored.
        require_own_lemma: a unified dimension needs one of its own lemmas to be specific.
        measure: compares sparse vectors, "overlap" (WO) or its baseline "cosine".
        min_overlap: Weighted Overlap is damped below this many shared dimensions.
        centre: normalise and centre the word vectors before they are averaged.

    Attributes:
        terms_, reference_: the V lexical dimensions, in alphabetical order, and their counts F.
        lexical_, unified_: `RankedVectors`, (S, V) and (S, S).

    Example:
        >>> from lexsem.nasari import Inventory, Pages, incidence
        >>> names, lemmas = ["bird", "heron", "winch"], [["bird"], ["heron"], ["winch"]]
        >>> words = {"en": {"bird": [0], "heron": [1], "winch": [2]}}
        >>> inventory = Inventory(names, names, lemmas, [[], [0], []], words)
        >>> texts = [["wing", "egg"], ["wing", "marsh", "marsh"], ["cable", "lift", "lift"]]
        >>> pages = Pages(texts, {"own": incidence([[0], [1], [2]], 3)})
        >>> Nasari(threshold=0.3).fit(inventory, pages).vector("heron").index[0]
        'marsh'
    """

    weights: Mapping[str, float] | None = None
    always_borrow: bool = False
    link_threshold: float = 0.25
    max_links: int = 100
    weighting: str = "specificity"
    threshold: float = 2.0
    max_dimensions: int | None = 500
    min_count: int = 1
    require_own_lemma: bool = False
    measure: str = "overlap"
    min_overlap: int = 5
    centre: bool = True

    @classmethod
    def paper(cls, **changes: Any) -> Self:
        """The journal article's rules, which were made for Wikipedia's long pages."""
        preset = cls(
            always_borrow=True,
            max_dimensions=None,
            min_count=5,
            require_own_lemma=True,
            min_overlap=1,
            centre=False,
        )
        return preset.set_params(**changes)

    def fit(
        self, inventory: Inventory, pages: Pages, word_vectors: "KeyedVectors | None" = None
    ) -> Self:
        """Build every sense's vectors. Embedded ones need `word_vectors`."""
        self._check_settings()
        require_type("inventory", inventory, Inventory, "an Inventory")
        require_type("pages", pages, Pages, "Pages")
        shape = len(inventory.names), len(pages.texts)
        for relation, links in pages.links.items():
            if links.shape != shape:
                raise InputError(
                    f"The links {relation!r} have shape {links.shape}, but there are "
                    f"{shape[0]} senses and {shape[1]} pages."
                )
        totals = zip(pages.texts.terms, pages.texts.counts.sum(axis=0), strict=True)
        terms = Vocabulary(sorted(word for word, total in totals if total >= self.min_count))
        if not terms:
            raise InputError(f"No term occurs {self.min_count} times in the pages.")
        page_counts = pages.texts.over(terms.ids)
        reference = page_counts.astype(np.float64).sum(axis=0)
        idf = np.log(shape[1] / (page_counts != 0).sum(axis=0))
        clusters = vectors.Clusters(inventory, terms, reference)
        weights = self._page_weights(pages, page_counts, reference)
        blocks = [
            self._sparse_vectors(counts, reference, idf, clusters)
            for counts in track(subcorpora.counted_blocks(weights, page_counts), "Weighting")
        ]
        lexical, unified = (sparse.vstack(kind, "csr") for kind in zip(*blocks, strict=True))
        return self._finish(inventory, terms, reference, idf, lexical, unified, word_vectors)

    def fit_lexical(
        self, inventory: Inventory, lexical: TermCounts, word_vectors: "KeyedVectors | None" = None
    ) -> Self:
        """Take ready-made lexical vectors, a row of weights for each sense, and embed them.

        With no counts there are no unified vectors, and the number of vectors that hold a term
        stands in for its frequency.
        """
        self._check_settings()
        if len(lexical) != (n_senses := len(inventory.names)):
            raise InputError(f"There are {n_senses} senses and {len(lexical)} vectors.")
        terms = Vocabulary(sorted(lexical.terms))
        weights = lexical.over(terms.ids)
        reference = np.maximum((weights != 0).sum(axis=0), 1.0)
        unified = sparse.csr_array((n_senses, n_senses), dtype=np.float32)
        idf = np.log(n_senses / reference)
        return self._finish(inventory, terms, reference, idf, weights, unified, word_vectors)

    def vector(self, sense: str, kind: str = "lexical") -> pd.Series:
        """A lexical or unified vector: weight by dimension, largest first."""
        require_choice("kind", kind, ("lexical", "unified"))
        lexical = kind == "lexical"
        [row] = self.rows([sense])
        dimensions, weights = (self.lexical_ if lexical else self.unified_).entries(row)
        names = self.terms_ if lexical else self._names
        return pd.Series(weights, [names[i] for i in dimensions], float, name=sense)

    def vectorise(self, texts: Iterable[Iterable[str]] | TermCounts) -> TextVectors:
        """The vectors of any texts, each a list of terms, against the model's reference corpus."""
        counted = texts if isinstance(texts, TermCounts) else TermCounts.of(texts)
        blocks = [
            self._sparse_vectors(counts, self.reference_, self._idf, self._clusters, outside=True)
            for counts in subcorpora.each_page(counted.over(self.terms_.ids))
        ]
        lexical, unified = (
            RankedVectors(sparse.vstack(b, "csr")) for b in zip(*blocks, strict=True)
        )
        if self.embedded_ is None:
            return TextVectors(lexical, unified, None)
        embedded = vectors.embedded_vectors(lexical, self._word_columns, self.word_vectors_)
        return TextVectors(lexical, unified, embedded)

    def score_rows(self, rows: ArrayLike, others: ArrayLike, kind: str | None = None) -> np.ndarray:
        if self.contextual_ and kind in (None, CONTEXTUAL):
            return super().score_rows(rows, others)
        kind = self.choose_kind(kind)
        if kind == "embedded":
            return super().score_rows(rows, others, kind)
        own = TextVectors(self.lexical_, self.unified_, None)
        return self.score_texts(own, rows, others, kind)

    def score_texts(
        self, texts: TextVectors, rows: ArrayLike, senses: ArrayLike, kind: str | None = None
    ) -> np.ndarray:
        """The scores of the `rows` of `texts` with `senses`, given by position. They broadcast."""
        kind = self.choose_kind(kind)
        rows, senses = np.asarray(rows, int), np.asarray(senses, int)
        if kind == "embedded":
            ours, theirs = self.require_embedded()[senses], np.asarray(texts.embedded)[rows]
            lengths = self._lengths[senses] * np.linalg.norm(theirs, axis=-1)
            dots = np.einsum("...d,...d->...", theirs, ours, dtype=np.float64)
            return dots / np.where(lengths > 0, lengths, np.nan)
        require_choice("measure", self.measure, ("overlap", "cosine"))
        parts = {
            "lexical": [(texts.lexical, self.lexical_)],
            "unified": [(texts.unified, self.unified_)],
        }
        compared = parts.get(kind, parts["lexical"] + parts["unified"])
        scores = [
            left.weighted_overlap(rows, senses, self.min_overlap, right)
            if self.measure == "overlap"
            else left.cosine(rows, senses, right)
            for left, right in compared
        ]
        left, right = compared[0]
        return np.where(
            (left.sizes[rows] > 0) & (right.sizes[senses] > 0), np.mean(scores, 0), np.nan
        )

    def facts(self) -> dict[str, object]:
        return super().facts() | {"lexical dimensions": len(self.terms_)}

    def choose_kind(self, kind: str | None) -> str:
        """`kind`, or for None the best kind that this model has."""
        if kind is None and self.embedded_ is None:
            return "combined" if self.unified_.weights.nnz else "lexical"
        require_choice("kind", kind or "embedded", KINDS)
        return kind or "embedded"

    def _check_settings(self) -> None:
        require_positive(threshold=self.threshold, link_threshold=self.link_threshold)
        require_counts(
            1,
            min_count=self.min_count,
            min_overlap=self.min_overlap,
            max_links=self.max_links,
            max_dimensions=1 if self.max_dimensions is None else self.max_dimensions,
        )
        require_choice("weighting", self.weighting, ("specificity", "tf-idf"))
        require_choice("measure", self.measure, ("overlap", "cosine"))

    def _page_weights(
        self, pages: Pages, page_counts: sparse.csr_array, reference: np.ndarray
    ) -> sparse.csr_array:
        weights, linked = self.weights, None
        if weights is None:
            weights = {r: w for r, w in DEFAULT_WEIGHTS.items() if r in subcorpora.relations(pages)}
        if subcorpora.LINKING in weights and pages.hyperlinks is not None:
            own = [
                vectors.lexical_vectors(counts, reference, self.threshold)
                for counts in subcorpora.each_page(page_counts)
            ]
            linked = subcorpora.link_weights(
                pages.hyperlinks,
                RankedVectors(sparse.vstack(own, "csr")),
                self.link_threshold,
                self.max_links,
                self.min_overlap,
            )
        return subcorpora.page_weights(pages, weights, linked, self.always_borrow)

    def _sparse_vectors(
        self,
        counts: sparse.csr_array,
        reference: np.ndarray,
        idf: np.ndarray,
        clusters: vectors.Clusters,
        outside: bool = False,
    ) -> list[sparse.csr_array]:
        if self.weighting == "tf-idf":
            lexical = vectors.tf_idf_vectors(counts, idf)
        else:
            lexical = vectors.lexical_vectors(counts, reference, self.threshold, outside)
        required = lexical if self.require_own_lemma else None
        unified = clusters.unified_vectors(counts, self.threshold, required, outside)
        return [RankedVectors(kind).truncated(self.max_dimensions) for kind in (lexical, unified)]

    def _finish(
        self,
        inventory: Inventory,
        terms: Vocabulary,
        reference: np.ndarray,
        idf: np.ndarray,
        lexical: sparse.csr_array,
        unified: sparse.csr_array,
        word_vectors: "KeyedVectors | None",
    ) -> Self:
        ranked, embedded = RankedVectors(lexical), None
        words, table = Vocabulary([]), np.empty((0, 0), np.float32)
        if word_vectors is not None:
            frequencies = reference if self.centre else None
            words, table = vectors.word_table(terms.words, word_vectors, frequencies)
            embedded = vectors.embedded_vectors(ranked, terms.encode(words), table)
        self._set_embedded(inventory, embedded, words, table)
        self.terms_, self.reference_, self._idf = terms, reference, idf
        self.lexical_, self.unified_ = ranked, RankedVectors(unified)
        return self

    def forget(self, terms: Iterable[str]) -> None:
        """Blank those `terms` that no sense's vector or name holds, and drop their word vectors."""
        used, names = set(self.lexical_.weights.indices.tolist()), self.inventory_.lexicon()
        idle = {t for t in terms if self.terms_.ids.get(t, -1) not in used and t not in names}
        kept = [row for row, word in enumerate(self.words_) if word not in idle]
        words = Vocabulary(self.words_[row] for row in kept)
        self._set_embedded(self.inventory_, self.embedded_, words, self.word_vectors_[kept])
        self.terms_ = self.terms_.forgetting(idle)

    @cached_property
    def _clusters(self) -> vectors.Clusters:
        return vectors.Clusters(self.inventory_, self.terms_, self.reference_)

    @cached_property
    def _word_columns(self) -> list[int]:
        return self.terms_.encode(self.words_)

    def _state(self) -> dict[str, Any]:
        corpus = {"terms": self.terms_.words, "reference": self.reference_, "idf": self._idf}
        ranked = {"lexical": self.lexical_.weights, "unified": self.unified_.weights}
        return super()._state() | corpus | ranked

    def _restore(self, state: dict[str, Any]) -> None:
        super()._restore(state)
        self.terms_, self.reference_ = Vocabulary(state["terms"]), state["reference"]
        self._idf = state["idf"]
        self.lexical_, self.unified_ = (RankedVectors(state[kind]) for kind in KINDS[:2])
