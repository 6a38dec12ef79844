"""Bilingual LDA, and translation with and without context."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import batched
from typing import Any, Self

import numpy as np
import pandas as pd
from joblib import Parallel, delayed
from scipy import sparse

from lexsem.errors import (
    InputError,
    require_choice,
    require_counts,
    require_positive,
)
from lexsem.model import Model, best_first, translation_table
from lexsem.multiview import Corpus, encode, estimate_phi, log_joint, trace_points
from lexsem.topics.context import FUSIONS, fuse, sort_context
from lexsem.topics.sampler import Chain
from lexsem.topics.similarity import SIMILARITIES, Profiles
from lexsem.vocabulary import Vocabulary


@dataclass(eq=False, repr=False, kw_only=True)
class BilingualLDA(Model):
    """Topics shared by two languages, learned from pairs of documents on the same subject.

    Args:
        n_topics: K, per chain.
        alpha: α, the Dirichlet prior on a pair's topic mixture θ.
        beta: β, the Dirichlet prior on a topic's word distribution φ.
        n_sweeps: Gibbs sweeps per chain. The last sample is kept.
        n_chains: independent chains. Their topics are pooled, `n_chains` × K in all, which
            averages out the accidents of any one chain.
        min_count: rarer words are dropped.
        n_jobs: threads, across chains; -1 uses every core. It never changes the result.

    Attributes:
        source_vocabulary_, target_vocabulary_: a spelling that both share is two words.
        source_, target_: `Profiles` with φ, shape (V, pooled K), and P(z | w).
        trace_: `chain sweep log_likelihood`, the last being log P(words, z) per token.
    """

    n_topics: int = 300
    alpha: float = 0.02
    beta: float = 0.01
    n_sweeps: int = 100
    n_chains: int = 8
    min_count: int = 5
    n_jobs: int = -1
    random_state: int | None = 0

    @classmethod
    def paper(cls, **changes: Any) -> Self:
        """Vulić and Moens's settings, meant for long documents. They state no number of sweeps."""
        alpha = 50 / changes.get("n_topics", 2000)
        preset = cls(n_topics=2000, alpha=alpha, beta=0.01, n_sweeps=1000, n_chains=1, min_count=5)
        return preset.set_params(**changes)

    def fit(self, source: Sequence[Sequence[str]], target: Sequence[Sequence[str]]) -> Self:
        """Learn from D pairs: `source[d]` and `target[d]` are lists of words on one subject."""
        require_counts(1, n_topics=self.n_topics, n_sweeps=self.n_sweeps, n_chains=self.n_chains)
        require_positive(alpha=self.alpha, beta=self.beta)
        if len(source) != len(target):
            raise InputError(
                f"Documents must come in pairs: got {len(source)} source and {len(target)} target."
            )
        vocabularies = [Vocabulary.from_documents(d, self.min_count) for d in (source, target)]
        for side, vocabulary in zip(("source", "target"), vocabularies, strict=True):
            if not vocabulary:
                raise InputError(
                    f"No {side} word occurs {self.min_count} times. Add text or lower min_count."
                )
        corpus = encode(list(zip(source, target, strict=True)), vocabularies)
        rngs = np.random.default_rng(self.random_state).spawn(self.n_chains)
        runs = Parallel(self.n_jobs, prefer="threads")(
            delayed(self._run_chain)(corpus, rng) for rng in rngs
        )
        trace = [(chain, *point) for chain, (_, points) in enumerate(runs) for point in points]
        self._set_fitted(vocabularies, sparse.hstack([counts for counts, _ in runs], "csr"), trace)
        return self

    def topic_distribution(self, word: str) -> np.ndarray:
        """P(z | w) of a source word, shape (pooled K,)."""
        return self.source_.q[self.source_vocabulary_.row(word)].copy()

    def top_words(self, topic: int, top: int = 8) -> pd.DataFrame:
        """A topic's likeliest words: `source source_probability target target_probability`."""
        columns: dict[str, Any] = {}
        for side, vocabulary, profiles in (
            ("source", self.source_vocabulary_, self.source_),
            ("target", self.target_vocabulary_, self.target_),
        ):
            rows = best_first(profiles.phi[:, topic], top)
            columns[side] = pd.Series([vocabulary[row] for row in rows])
            columns[f"{side}_probability"] = pd.Series(profiles.phi[rows, topic])
        return pd.DataFrame(columns)

    def sort_context(self, word: str, context: Sequence[str]) -> pd.Series:
        """The known words of `context` with their similarity to `word`, closest first."""
        vocabulary = self.source_vocabulary_
        ranked = sort_context(self.source_, vocabulary.row(word), vocabulary.encode(context))
        return pd.Series({vocabulary[row]: value for row, value in ranked.items()}, dtype=float)

    def translate(
        self,
        words: str | Sequence[str],
        context: Sequence[str] = (),
        *,
        candidates: Sequence[str] | None = None,
        top: int = 10,
        similarity: str = "bhattacharyya",
        **fusion: Any,
    ) -> pd.DataFrame:
        """Rank translations: `word rank translation score`. Unknown words warn and get no rows.

        Args:
            context: source words around the occurrence.
            candidates: the target words that compete; by default, all. A context needs them:
                among all words, fusion would translate the context instead of the word.
            similarity: a name in `SIMILARITIES`.
            fusion: the further options of `score_in_context`.
        """
        require_choice("similarity", similarity, SIMILARITIES)
        require_counts(1, top=top)
        known = self.source_vocabulary_.known([words] if isinstance(words, str) else words)
        if candidates is not None:
            listed = self.target_vocabulary_.encode(self.target_vocabulary_.known(candidates))
            names = [self.target_vocabulary_[row] for row in dict.fromkeys(listed)]
            scores = (self.score_in_context(w, context, names, similarity, **fusion) for w in known)
        elif len(context) or fusion:
            raise InputError(
                "With a context, pass candidates: the word's possible translations, from a "
                "dictionary or from translating it without context."
            )
        else:
            names, compare = self.target_vocabulary_.words, SIMILARITIES[similarity]
            blocks = batched(self.source_vocabulary_.encode(known), 256)
            scores = (row for b in blocks for row in compare(self.source_.q[list(b)], self.target_))
        return translation_table(zip(known, scores, strict=True), names, top)

    def score_in_context(
        self,
        word: str,
        context: Sequence[str],
        candidates: Sequence[str],
        similarity: str = "bhattacharyya",
        *,
        fusion: str = "late",
        n_context: int | None = 3,
        context_weight: float = 0.9,
    ) -> np.ndarray:
        """The score of each of T `candidates`, shape (T,). With no known context, no fusion.

        Args:
            fusion: "direct", "smoothed" or "late".
            n_context: M, how many of the closest context words to keep; None keeps all.
            context_weight: λ, the context's share in smoothed and late fusion.
        """
        require_choice("similarity", similarity, SIMILARITIES)
        require_choice("fusion", fusion, FUSIONS)
        require_counts(1, n_context=1 if n_context is None else n_context)
        if not 0 <= context_weight <= 1:
            raise InputError(f"context_weight must lie between 0 and 1, not {context_weight}.")
        row = self.source_vocabulary_.row(word)
        around = self.source_vocabulary_.encode(context)
        kept = list(sort_context(self.source_, row, around))[:n_context]
        targets = self.target_.subset([self.target_vocabulary_.row(t) for t in candidates])
        return fuse(
            self.source_, row, kept, targets, SIMILARITIES[similarity], fusion, context_weight
        )

    def _run_chain(
        self, corpus: Corpus, rng: np.random.Generator
    ) -> tuple[sparse.csr_array, list[tuple[int, float]]]:
        chain = Chain(corpus, self.n_topics, self.alpha, self.beta, rng)
        trace, recorded = [], trace_points(self.n_sweeps)
        for sweep in range(1, self.n_sweeps + 1):
            chain.sweep()
            if sweep in recorded:
                total = log_joint(corpus, chain.assignments, self.n_topics, self.alpha, self.beta)
                trace.append((sweep, total / len(corpus.words)))
        return chain.word_topic_counts(), trace

    def _set_fitted(
        self, vocabularies: Sequence[Vocabulary], counts: sparse.csr_array, trace: Sequence[Any]
    ) -> None:
        self.source_vocabulary_, self.target_vocabulary_ = vocabularies
        self.counts_ = counts
        split = len(self.source_vocabulary_)
        self.source_ = Profiles(estimate_phi(counts[:split].toarray(), self.beta), self.n_chains)
        self.target_ = Profiles(estimate_phi(counts[split:].toarray(), self.beta), self.n_chains)
        self.trace_ = pd.DataFrame(trace, columns=["chain", "sweep", "log_likelihood"])

    def _state(self) -> dict[str, Any]:
        return {
            "words": [self.source_vocabulary_.words, self.target_vocabulary_.words],
            "trace": list(self.trace_.itertuples(index=False)),
            "counts": self.counts_,
        }

    def _restore(self, state: dict[str, Any]) -> None:
        self._set_fitted(list(map(Vocabulary, state["words"])), state["counts"], state["trace"])
