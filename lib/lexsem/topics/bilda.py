"""Bilingual LDA, and translation with and without context."""

from collections.abc import Generator, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any, Self

import numpy as np
import pandas as pd
from scipy import sparse

from lexsem.errors import (
    InputError,
    require_choice,
    require_counts,
    require_positive,
)
from lexsem.limits import MAX_TOPICS, require_within
from lexsem.model import Model, best_first, translation_table
from lexsem.multiview import Corpus, encode, log_joint, trace_points
from lexsem.parallel import parallel_map
from lexsem.progress import track
from lexsem.topics.context import WordInContext
from lexsem.topics.sampler import Chain
from lexsem.topics.similarity import SIMILARITIES
from lexsem.topics.word_topics import WordTopics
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

    Attributes:
        source_vocabulary_, target_vocabulary_: a spelling that both share is two words.
        source_, target_: `WordTopics`, with φ and P(z | w), both of shape (V, pooled K).
        trace_: `chain sweep log_likelihood`, the last being log P(words, z) per token.
    """

    n_topics: int = 300
    alpha: float = 0.02
    beta: float = 0.01
    n_sweeps: int = 100
    n_chains: int = 8
    min_count: int = 5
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
        require_within(MAX_TOPICS, self.n_topics, "topics", "The model", "Ask for fewer.")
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
        runs = parallel_map(partial(self._run_chain, corpus), rngs, "Chains")
        trace = [(chain, *point) for chain, (_, points) in enumerate(runs) for point in points]
        self._set_fitted(vocabularies, sparse.hstack([counts for counts, _ in runs], "csr"), trace)
        return self

    def transform(self, documents: Sequence[Sequence[str]]) -> np.ndarray:
        """θ of new source documents, shape (n, pooled K). One with no known word gets NaN."""
        theta = np.full((len(documents), self.counts_.shape[1]), np.nan)
        for row, document in enumerate(track(documents, "Documents")):
            if tokens := self.source_vocabulary_.encode(document):
                theta[row] = self.source_.fold_in(tokens, self.alpha)
        return theta

    def reversed(self) -> Self:
        """The same topics, with source and target exchanged."""
        model = type(self)(**self.get_params())
        counts = sparse.vstack([self.target_.counts, self.source_.counts], "csr")
        vocabularies = self.target_vocabulary_, self.source_vocabulary_
        model._set_fitted(vocabularies, counts, self.trace_.to_records(index=False).tolist())
        other = {"source": "target", "target": "source"}
        model.preprocessing.update({other.get(k, k): v for k, v in self.preprocessing.items()})
        return model

    def topic_distribution(self, word: str) -> np.ndarray:
        """P(z | w) of a source word, shape (pooled K,)."""
        return self.source_.profiles([self.source_vocabulary_.row(word)]).q[0]

    def top_words(self, topic: int, top: int = 8) -> pd.DataFrame:
        """A topic's likeliest words: `source source_probability target target_probability`."""
        columns: dict[str, Any] = {}
        for side, vocabulary, words in (
            ("source", self.source_vocabulary_, self.source_),
            ("target", self.target_vocabulary_, self.target_),
        ):
            rows, phi = words.likeliest(topic, top)
            columns[side] = pd.Series([vocabulary[row] for row in rows], dtype=str)
            columns[f"{side}_probability"] = pd.Series(phi)
        return pd.DataFrame(columns)

    def in_context(
        self, word: str, context: Sequence[str], candidates: Sequence[str] = ()
    ) -> WordInContext:
        """`word` among the known words of `context`, with the target words that compete."""
        source, target = self.source_vocabulary_, self.target_vocabulary_
        rows = list(dict.fromkeys([source.row(word), *source.encode(context)]))
        return WordInContext(
            self.source_.profiles(rows),
            [source[row] for row in rows[1:]],
            self.target_.profiles([target.row(candidate) for candidate in candidates]),
        )

    def sort_context(self, word: str, context: Sequence[str]) -> pd.Series:
        """The known words of `context` with their similarity to `word`, closest first."""
        return self.in_context(word, context).closeness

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
            candidates: the target words that compete; by default, all. The paper's fusion models
                need them. Without them, a context only re-ranks a word's best few translations.
            similarity: a name in `SIMILARITIES`.
            fusion: the further options of `WordInContext.score`.
        """
        require_choice("similarity", similarity, SIMILARITIES)
        require_counts(1, top=top)
        source, target = self.source_vocabulary_, self.target_vocabulary_
        known = source.known([words] if isinstance(words, str) else words)
        names = target.words
        if candidates is not None:
            names = [target[row] for row in dict.fromkeys(target.encode(target.known(candidates)))]
            scores = (self.in_context(w, context, names).score(similarity, **fusion) for w in known)
        elif fusion:
            raise InputError("Fusion needs candidates: among all words, it translates the context.")
        elif around := [source[row] for row in dict.fromkeys(source.encode(context))]:
            scores = (self._reranked(word, around) for word in known)
        else:
            scores = self._against_all(known, similarity)
        return translation_table(zip(track(known, "Translating"), scores, strict=True), names, top)

    def _reranked(self, word: str, context: Sequence[str]) -> np.ndarray:
        """Scores (V_target,) of the likely translations, and −∞ for the rest.

        Left out are those far behind the best, and those that translate a word of the context. The
        score is the geometric mean of the similarities without context and under Direct-Fusion.
        """
        find = self.source_vocabulary_.find
        others = [other for other in context if find(other) != find(word)]
        scored = self._against_all([word, *others], "bhattacharyya")
        alone, taken = next(scored), {scores.argmax() for scores in scored}
        best, *next_best = best_first(alone, 10)
        rows = [best, *(r for r in next_best if alone[r] >= 0.7 * alone[best] and r not in taken)]
        occurrence = self.in_context(word, others, [self.target_vocabulary_[row] for row in rows])
        scores = np.full(len(alone), -np.inf)
        scores[rows] = np.sqrt(alone[rows] * occurrence.score(fusion="direct"))
        return scores

    def _against_all(
        self, words: Sequence[str], similarity: str
    ) -> Generator[np.ndarray, None, None]:
        """Each word's scores, shape (V_target,)."""
        compare, rows = SIMILARITIES[similarity], self.source_vocabulary_.encode(words)
        for block in self.source_.blocks(rows):
            yield from np.hstack([compare(block.q, targets) for targets in self.target_.blocks()])

    def _run_chain(
        self, corpus: Corpus, rng: np.random.Generator
    ) -> tuple[sparse.csr_array, list[tuple[int, float]]]:
        chain = Chain(corpus, self.n_topics, self.alpha, self.beta, rng)
        trace, recorded = [], trace_points(self.n_sweeps)
        for sweep in track(range(1, self.n_sweeps + 1), "Sweeps"):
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
        self.source_ = WordTopics(counts[:split], self.beta, self.n_chains)
        self.target_ = WordTopics(counts[split:], self.beta, self.n_chains)
        self.trace_ = pd.DataFrame(trace, columns=["chain", "sweep", "log_likelihood"])

    def _state(self) -> dict[str, Any]:
        return {
            "words": [self.source_vocabulary_.words, self.target_vocabulary_.words],
            "trace": list(self.trace_.itertuples(index=False)),
            "counts": self.counts_,
        }

    def _restore(self, state: dict[str, Any]) -> None:
        self._set_fitted(list(map(Vocabulary, state["words"])), state["counts"], state["trace"])
