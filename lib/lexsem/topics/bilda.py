"""Bilingual LDA, and translation with and without context."""

from collections.abc import Container, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import compress
from types import EllipsisType
from typing import Any, Self

import numpy as np
import pandas as pd
from scipy import sparse
from sklearn.base import clone

from lexsem.arrays import best_first
from lexsem.choices import PRIORS
from lexsem.errors import (
    InputError,
    argument,
    require_choice,
    require_counts,
    require_optional_counts,
    require_positive,
    require_type,
    require_word_list,
)
from lexsem.formats.objects import as_pairs
from lexsem.limits import MAX_TOPICS, require_within
from lexsem.model import Model
from lexsem.multiview import Corpus, encode, log_joint, trace_points
from lexsem.parallel import WORTH_THREADS, parallel_map
from lexsem.progress import track
from lexsem.topics.choice import Choice
from lexsem.topics.context import WordInContext, distances_from
from lexsem.topics.glossary import Phrases, learn_lexicons, with_phrases
from lexsem.topics.lexicon import BilingualLexicon
from lexsem.topics.ranking import translation_table
from lexsem.topics.sampler import TopicChain, gather_repeats
from lexsem.topics.similarity import SIMILARITIES, bhattacharyya
from lexsem.topics.word_topics import WordTopics
from lexsem.vocabulary import Vocabulary

TOPIC_TOKENS = 0.1  # what full topic similarity is worth, in links
_SHORTLIST, _SHORTLIST_SHARE = 10, 0.05
_MOST_TOPICS, _COMMON_WORDS = 300, 500
_PILOT_PAIRS = 10_000


@dataclass(eq=False, repr=False, kw_only=True)
class BilingualLDA(Model):
    """Topics shared by two languages, learned from pairs of documents on the same subject.

    Args:
        n_topics: K, per chain. By default one for each pair, up to 300.
        alpha: α, the Dirichlet prior on a pair's topic mixture θ.
        beta: β, the Dirichlet prior on a topic's word distribution φ.
        n_sweeps: Gibbs sweeps per chain. The last sample is kept. With the default K and over
            20,000 pairs, they run on 10,000 of those, and then a tenth as many run on all.
        n_chains: independent chains. Their topics are pooled, `n_chains` × K in all, which
            averages out the accidents of any one chain.
        min_count: rarer words are dropped. By default a word must occur in two pairs, so that a
            saved model cannot give away what only one had.
        spelling: in the lexicon, favour translations that begin with the same letters.
        random_state: the seed; None for a different result each time.

    Attributes:
        n_topics_, min_count_: the values that were used.
        source_vocabulary_, target_vocabulary_: a spelling that both share is two words.
        source_, target_: `WordTopics`, with φ and P(z | w), both of shape (V, pooled K).
        lexicon_: a `BilingualLexicon`, which counts the links between words within the pairs.
        trace_: `chain sweep log_likelihood`, the last being log P(words, z) per token.

    Example:
        >>> spanish = [["banco", "dinero"], ["banco", "pez"], ["pez", "mar"], ["dinero", "deuda"]]
        >>> english = [["bank", "money"], ["shoal", "fish"], ["fish", "sea"], ["money", "debt"]]
        >>> model = BilingualLDA(n_topics=2, min_count=1).fit(spanish * 5, english * 5)
        >>> model.translate("banco", ["pez"], top=1).translation.tolist()
        ['shoal']
    """

    n_topics: int | None = None
    alpha: float = 0.02
    beta: float = 0.01
    n_sweeps: int = 100
    n_chains: int = 8
    min_count: int | None = None
    spelling: bool = True
    random_state: int | None = 0

    @classmethod
    def paper(cls, **changes: Any) -> Self:
        """Vulić and Moens's settings, meant for long documents. They state no number of sweeps."""
        alpha = 50 / (changes.get("n_topics") or 2000)
        preset = cls(n_topics=2000, alpha=alpha, beta=0.01, n_sweeps=1000, n_chains=1, min_count=5)
        return preset.set_params(**changes)

    def fit(
        self,
        source: Iterable[Any],
        target: Iterable[Sequence[str]] | None = None,
        *,
        function_words: Sequence[Container[str]] = ((), ()),
        phrases: Sequence[Phrases] = ({}, {}),
    ) -> Self:
        """Learn from D pairs: `source[d]` and `target[d]` are lists of words on one subject.

        Without `target`, `source` holds the pairs: a list of them, or a frame of two columns.

        Args:
            function_words: for each language, words that get translations but no topics.
            phrases: for each language, a tuple of words → its name, which gets translations too.
        """
        require_counts(1, n_sweeps=self.n_sweeps, n_chains=self.n_chains)
        require_optional_counts(1, n_topics=self.n_topics, min_count=self.min_count)
        require_positive(alpha=self.alpha, beta=self.beta)
        require_within(MAX_TOPICS, self.n_topics or 0, "topics", "The model", "Ask for fewer.")
        sides = _sides(source, target)
        n_topics = self.n_topics or min(_MOST_TOPICS, len(sides[0]))
        min_count, min_pairs = (self.min_count, 1) if self.min_count else (2, 2)
        vocabularies = [Vocabulary.from_documents(side, min_count, min_pairs) for side in sides]
        for side, vocabulary in zip(("source", "target"), vocabularies, strict=True):
            if not vocabulary:
                spread = " and in two pairs" if min_pairs > 1 else ""
                raise InputError(
                    f"No {side} word occurs {min_count} times{spread}. Add text or lower "
                    f"{argument('min_count')}."
                )
        corpus = encode(list(zip(*sides, strict=True)), vocabularies)
        n_words, vocabularies = (
            list(map(len, vocabularies)),
            list(map(with_phrases, vocabularies, phrases)),
        )
        corpus = corpus._replace(vocabulary_sizes=np.array(list(map(len, vocabularies))))
        content = [
            np.array([word not in listed for word in vocabulary])
            for vocabulary, listed in zip(vocabularies, function_words, strict=True)
        ]
        lexicons = learn_lexicons(corpus, vocabularies, n_words, phrases, content, self.spelling)
        corpus = corpus.keeping(np.concatenate(content)[corpus.stacked_words()])
        if not len(corpus.words):
            raise InputError("The pairs have only function words in common. Add text.")
        rngs = np.random.default_rng(self.random_state).spawn(self.n_chains)
        run = partial(self._run_chain, gather_repeats(corpus), n_topics)
        small = len(corpus.words) * self.n_sweeps * self.n_chains < WORTH_THREADS
        runs = list(map(run, rngs)) if small else parallel_map(run, rngs, "Chains")
        trace = [(chain, *point) for chain, (_, points) in enumerate(runs) for point in points]
        counts = sparse.hstack([counts for counts, _ in runs], "csr")
        self._set_fitted(vocabularies, counts, lexicons, trace, min_count)
        return self

    def fit_transform(
        self, source: Iterable[Any], target: Iterable[Sequence[str]] | None = None
    ) -> np.ndarray:
        """`fit`, and then `transform` the source documents."""
        sides = _sides(source, target)
        return self.fit(*sides).transform(sides[0])

    def transform(self, documents: Sequence[Sequence[str]]) -> np.ndarray:
        """θ of new source documents, shape (n, pooled K). One with no known word gets NaN."""
        theta = np.full((len(documents), self.counts_.shape[1]), np.nan)
        for row, document in enumerate(track(documents, "Documents")):
            if tokens := self.source_vocabulary_.encode(document):
                theta[row] = self.source_.fold_in(tokens, self.alpha)
        return theta

    def reversed(self) -> Self:
        """The same topics, with source and target exchanged."""
        model = clone(self)
        counts = sparse.vstack([self.target_.counts, self.source_.counts], "csr")
        vocabularies = self.target_vocabulary_, self.source_vocabulary_
        trace = self.trace_.to_records(index=False).tolist()
        model._set_fitted(vocabularies, counts, self._lexicons[::-1], trace, self.min_count_)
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
        distances = distances_from(source.row(word), source.encode(context))
        return WordInContext(
            self.source_.profiles([source.row(word), *distances]),
            {source[row]: distance for row, distance in distances.items()},
            self.target_.profiles([target.row(candidate) for candidate in candidates]),
        )

    def sort_context(self, word: str, context: Sequence[str]) -> pd.Series:
        """The known words of `context` with their similarity to `word`, closest first."""
        return self.in_context(word, context).closeness

    def choice(self, word: str, candidates: Sequence[str] | None = None) -> Choice:
        """The default model of `word` in context, among `candidates` or its likely translations."""
        row, target = self.source_vocabulary_.row(word), self.target_vocabulary_
        if candidates is None:
            [shares] = self._linked_shares([word], _SHORTLIST)
            rows = best_first(shares, _SHORTLIST)
            rows = rows[shares[rows] >= _SHORTLIST_SHARE * shares[rows].sum()]
        else:
            require_word_list("The candidates", candidates)
            if not candidates:
                raise InputError("Give at least one candidate.")
            rows = np.array(list(dict.fromkeys(map(target.row, candidates))), np.intp)
        targets = self.target_.profiles(rows.tolist())
        similarity = bhattacharyya(self.topic_distribution(word)[None], targets)[0]
        tokens = self._tokens_linked(row, similarity, rows)
        return Choice(
            [target[candidate] for candidate in rows],
            tokens / tokens.sum(),
            row,
            self.source_vocabulary_,
            self.source_,
            targets,
            self.lexicon_.beside(row, rows),
            # A shortlist can hold a translation of the context, which topics would favour.
            0.5 if candidates is None else 1.0,
        )

    def translate(
        self,
        words: str | Sequence[str],
        context: Sequence[str] | None = None,
        *,
        candidates: Sequence[str] | None = None,
        top: int = 10,
        prior: str = "counted",
        similarity: str | None = None,
        fusion: str | None = None,
        n_context: int | EllipsisType | None = ...,
        context_weight: float | None = None,
        sort: bool | None = None,
        top_topics: int | None = None,
    ) -> pd.DataFrame:
        """Rank translations: `word rank translation score`. Unknown words warn and get no rows.

        The score is the share of a word's uses that are linked to the translation, or with a
        context its probability: see `Choice.probabilities`, also for `prior`. Either is multiplied
        by the word's `lexicon_.confidence`. Named candidates share what that leaves equally.

        Args:
            context: source words around the occurrence, in the order of the text.
            candidates: the target words that compete. By default all do, or with a context the
                word's likely translations.
            similarity, fusion, n_context, context_weight, sort, top_topics: as for
                `WordInContext.score`. Giving any of them, as with `fusion="late"`, selects the
                paper's models, which use topics alone.
        """
        options = {"similarity": similarity, "fusion": fusion, "context_weight": context_weight}
        options |= {"sort": sort, "top_topics": top_topics}
        paper: dict[str, Any] = {name: v for name, v in options.items() if v is not None}
        paper |= {} if n_context is ... else {"n_context": n_context}  # None means all
        require_counts(1, top=top)
        require_choice("prior", prior, PRIORS)
        require_word_list("The context", context)
        if paper and prior != "counted":
            raise InputError("The paper's models have no prior: choose one or the other.")
        alone = context is None and candidates is None
        if alone and (prior != "counted" or {*paper} - {"similarity"}):
            raise InputError("A prior or a fusion model needs a context or candidates.")
        source, target = self.source_vocabulary_, self.target_vocabulary_
        known = source.known([words] if isinstance(words, str) else words)
        if candidates is not None and not (candidates := target.known(candidates)):
            known = []

        def in_context(word: str) -> np.ndarray:
            scores = np.full(len(target), -np.inf)
            if paper:
                names = candidates or self.choice(word).candidates
                values = self.in_context(word, context or (), names).score(**paper)
            else:
                choice = self.choice(word, candidates)
                names, values = choice.candidates, choice.probabilities(context or (), prior)
            scores[target.encode(names)] = values
            return scores

        scored: Iterable[np.ndarray]
        if not alone:
            scored = map(in_context, known)
        elif paper:
            require_choice("similarity", paper["similarity"], SIMILARITIES)
            scored = self._against_all(known, paper["similarity"])
        else:
            scored = self._linked_shares(known, top)
        table = translation_table(
            zip(track(known, "Translating"), scored, strict=True), target.words, top
        )
        if paper:
            return table
        confidence = self.lexicon_.confidence[source.encode(table.word)]
        guess = 1 / len({*target.encode(candidates)}) if candidates else 0
        return table.assign(score=confidence * table.score + (1 - confidence) * guess)

    def word_counts(self, words: Sequence[str]) -> np.ndarray:
        """(n,) how often each of the source `words` occurs in the training pairs."""
        rows = np.array(list(map(self.source_vocabulary_.row, words)), np.intp)
        return self.lexicon_.uses[rows].astype(int)

    def supported_share(self) -> float:
        """The share of the commonest source words whose best link is more likely real than not."""
        return float(np.mean(self.lexicon_.confidence[:_COMMON_WORDS] > 0.5))

    def facts(self) -> dict[str, object]:
        return {
            "source words": len(self.source_vocabulary_),
            "target words": len(self.target_vocabulary_),
            "topics": f"{self.n_topics_} in each of {self.n_chains} chains",
            "common words with a supported translation": f"{self.supported_share():.0%}",
        }

    def _linked_shares(self, words: Sequence[str], top: int) -> Iterator[np.ndarray]:
        """Each word's scores, shape (V_target,), as far as its `top` translations need them.

        Topics rank what has few links or none. They cannot lift a word past `top` firm links.
        """
        rows, links = self.source_vocabulary_.encode(words), self.lexicon_.links
        enough = (links[rows] > TOPIC_TOKENS).sum(axis=1) >= top
        similarities = self._against_all(list(compress(words, ~enough)), "bhattacharyya")
        for row, firm in zip(rows, enough, strict=True):
            if firm:
                own = slice(*links.indptr[row : row + 2])
                least = np.partition(links.data[own], -top)[-top] - TOPIC_TOKENS
                rivals = links.indices[own][links.data[own] >= least]
                similarity = np.zeros(links.shape[1])
                q = self.source_.profiles([row]).q
                similarity[rivals] = bhattacharyya(q, self.target_.profiles(rivals))[0]
            else:
                similarity = next(similarities)
            yield self._tokens_linked(row, similarity) / (self.lexicon_.uses[row] + TOPIC_TOKENS)

    def _tokens_linked(
        self, row: int, similarity: np.ndarray, targets: np.ndarray | slice = slice(None)
    ) -> np.ndarray:
        """n(w, t) for the `targets`, with a little more for their topic `similarity` to w."""
        return self.lexicon_.links[[row]].toarray()[0, targets] + TOPIC_TOKENS * similarity

    def _against_all(self, words: Sequence[str], similarity: str) -> Iterator[np.ndarray]:
        """Each word's scores, shape (V_target,)."""
        compare, rows = SIMILARITIES[similarity], self.source_vocabulary_.encode(words)
        for block in self.source_.blocks(rows):
            yield from np.hstack([compare(block.q, targets) for targets in self.target_.blocks()])

    def _run_chain(
        self, corpus: Corpus, n_topics: int, rng: np.random.Generator
    ) -> tuple[sparse.csr_array, list[tuple[int, float]]]:
        n_pairs, sample = len(corpus.bounds), corpus
        if self.n_topics is None and n_pairs > 2 * _PILOT_PAIRS:
            sample = corpus.take(np.sort(rng.choice(n_pairs, _PILOT_PAIRS, replace=False)))
        chain = TopicChain(sample, n_topics, self.alpha, self.beta, rng)
        trace, recorded = [], trace_points(self.n_sweeps)
        for sweep in track(range(1, self.n_sweeps + 1), "Sweeps"):
            chain.sweep()
            if sweep in recorded:
                total = log_joint(sample, chain.assignments, n_topics, self.alpha, self.beta)
                trace.append((sweep, total / max(len(sample.words), 1)))
        if sample is not corpus:
            chain = TopicChain(corpus, n_topics, self.alpha, self.beta, rng, pilot=chain)
            for _ in track(range(1 + self.n_sweeps // 10), "Sweeps of all pairs"):
                chain.sweep()
        return chain.word_topic_counts(), trace

    def _set_fitted(
        self,
        vocabularies: Sequence[Vocabulary],
        counts: sparse.csr_array,
        lexicons: Sequence[BilingualLexicon],
        trace: Sequence[Any],
        min_count: int,
    ) -> None:
        self.n_topics_, self.min_count_ = counts.shape[1] // self.n_chains, min_count
        self.source_vocabulary_, self.target_vocabulary_ = vocabularies
        self.counts_, self.lexicon_, self._lexicons = counts, lexicons[0], lexicons
        split = len(self.source_vocabulary_)
        self.source_ = WordTopics(counts[:split], self.beta, self.n_chains)
        self.target_ = WordTopics(counts[split:], self.beta, self.n_chains)
        self.trace_ = pd.DataFrame(trace, columns=["chain", "sweep", "log_likelihood"])

    def _state(self) -> dict[str, Any]:
        return {
            "words": [self.source_vocabulary_.words, self.target_vocabulary_.words],
            "trace": list(self.trace_.itertuples(index=False)),
            "counts": self.counts_,
            "min_count": self.min_count_,
            **{
                f"{name}.{side}": table
                for side, lexicon in enumerate(self._lexicons)
                for name, table in lexicon._asdict().items()
            },
        }

    @classmethod
    def _settings(cls, saved: dict[str, Any]) -> dict[str, Any]:
        return {"spelling": False} | saved  # format 1 ignored it

    def _restore(self, state: dict[str, Any]) -> None:
        # Format 1 kept no evidence, so its models' scores stay as they were.
        state = {f"confidence.{n}": np.ones(len(w)) for n, w in enumerate(state["words"])} | state
        # Its words all had topics, whose counts give their uses.
        uses = state["counts"].sum(axis=1) // self.n_chains
        state = {
            f"uses.{n}": u for n, u in enumerate(np.split(uses, [len(state["words"][0])]))
        } | state
        lexicons = [
            BilingualLexicon(*(state[f"{name}.{side}"] for name in BilingualLexicon._fields))
            for side in (0, 1)
        ]
        self._set_fitted(
            list(map(Vocabulary, state["words"])),
            state["counts"],
            lexicons,
            state["trace"],
            state.get("min_count") or state["settings"]["min_count"],
        )


def _sides(source: Iterable[Any], target: Iterable[Any] | None) -> list[list[Sequence[str]]]:
    if target is None:
        pairs = as_pairs(source, "Without target, source", Iterable)
        return [[pair[side] for pair in pairs] for side in (0, 1)]
    for name, side in (("source", source), ("target", target)):
        require_type(name, side, Iterable, "a list of documents, each a list of words")
    sides = [list(source), list(target)]
    if len(sides[0]) != len(sides[1]):
        raise InputError(
            f"Documents must come in pairs: got {len(sides[0])} source and {len(sides[1])} target."
        )
    return sides
