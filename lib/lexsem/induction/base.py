"""What the sense models share: items in, and questions to the fitted senses."""

import zlib
from abc import abstractmethod
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Any, NamedTuple, Self

import numpy as np
import pandas as pd
from sklearn.utils import Tags

from lexsem.arrays import best_first
from lexsem.errors import InputError, require_choice, require_counts, require_positive
from lexsem.induction.sampler import SenseChain, estimate_theta
from lexsem.model import Model
from lexsem.multiview import Corpus, encode, estimate_phi, log_joint, trace_points
from lexsem.progress import track
from lexsem.vocabulary import BLANK, Vocabulary

Items = Sequence[Mapping[str, Sequence[str]]]


class Sample(NamedTuple):
    """What a chain found: θ (D, S), m (Σ V_l, S), α (S,), the trace, and any distinctness."""

    theta: np.ndarray
    feature_counts: np.ndarray
    prior: np.ndarray
    trace: list[tuple[int, float]]
    distinctness: float | None = None


@dataclass(eq=False, repr=False, kw_only=True)
class SenseModel(Model):
    """Senses induced from unlabelled items.

    An item, such as one occurrence of a word, maps each layer's name to a bag of features. Senses
    are numbered from 0, the largest first. An item with no known feature gets the overall shares of
    the senses, and so the largest sense.

    Args:
        beta: β, the Dirichlet prior on a sense's feature distribution φ, in every layer.
        layer_weights: λ. "uniform" gives each layer one vote; "size" gives each token one.
        n_sweeps: Gibbs sweeps of a chain.
        random_state: the seed; None for a different result each time.

    Attributes:
        vocabularies_: layer → its features. One that only a single item had is left blank, so that
            a saved model cannot give it away.
        feature_counts_: (Σ V_l, S) m in the last sample, the layers being stacked in order.
        theta_: (D, S) for the training items.
        labels_: (D,) their most probable senses.
        typicality_: (D,) how frequent in that sense, and how exclusive to it, their features are.
        shares_: (S,) the mean of θ.
        prior_: (S,) the Dirichlet prior on θ.
        distinctness_: from 0 to 1, how sharply the items fall into two main groups. None if no
            scouts ran, or in a model saved in format 1.
        trace_: `sweep log_likelihood`, the latter being log P(features, senses) per token.

    Example:
        >>> from lexsem.induction import LayeredSenseModel
        >>> items = [{"words": ["loan", "money"]}, {"words": ["river", "water"]}] * 10
        >>> model = LayeredSenseModel(n_senses=2).fit(items)
        >>> bool(model.predict([{"words": ["loan"]}])[0] == model.labels_[0])
        True
    """

    beta: float = 0.1
    layer_weights: str = "uniform"
    n_sweeps: int = 200
    random_state: int | None = 0

    def fit(self, items: Items, y: object = None) -> Self:
        """Induce senses from D items, which all have the same layers. `y` is ignored."""
        require_counts(1, n_sweeps=self.n_sweeps)
        require_positive(beta=self.beta)
        require_choice("layer_weights", self.layer_weights, ("uniform", "size"))
        self._check_settings()
        items = list(items) if isinstance(items, Iterable) else []
        if not items or not isinstance(items[0], Mapping):
            raise InputError("fit needs a list of items, each a dict from layer to features.")
        layers = list(items[0])
        bags = _bags(items, layers)
        vocabularies = [Vocabulary.from_documents(layer) for layer in zip(*bags, strict=True)]
        if not any(vocabularies):
            raise InputError("No item has any feature.")
        corpus = encode(bags, vocabularies)
        for at, layer in enumerate(zip(*bags, strict=True)):
            shared = Vocabulary.from_documents(layer, min_documents=2).ids
            vocabularies[at] = vocabularies[at].forgetting(vocabularies[at].ids.keys() - shared)
        rng = np.random.default_rng(self.random_state)
        theta, counts, prior, trace, distinctness = self._sample(corpus, layers, rng)
        featureless = corpus.lengths.sum(axis=1) == 0
        theta[featureless] = theta[~featureless].mean(axis=0)
        by_size = best_first(theta.mean(axis=0))
        self._restore(
            {
                "features": {name: v.words for name, v in zip(layers, vocabularies, strict=True)},
                "feature_counts": np.ascontiguousarray(counts[:, by_size]),
                "theta": np.ascontiguousarray(theta[:, by_size]),
                "prior": prior[by_size],
                "typicality": _typicality(corpus, counts, theta.argmax(axis=1)),
                "trace": trace,
                "distinctness": distinctness,
                "query_seed": int(rng.integers(2**32)),
            }
        )
        return self

    def fit_predict(self, items: Items, y: object = None) -> np.ndarray:
        """`fit`, and then each item's most probable sense, shape (D,)."""
        return self.fit(items).labels_

    def predict_proba(self, items: Items, n_sweeps: int = 1000) -> np.ndarray:
        """θ for new items, shape (n, S). The senses stay fixed; unseen features are ignored.

        An item's answer depends on that item alone, not on its place in the list.
        """
        require_counts(1, n_sweeps=n_sweeps)
        vocabularies = list(self.vocabularies_.values())
        totals = np.array([m.sum(axis=0) for m in self._layer_counts().values()], np.int32)
        frozen, burn_in, n_senses = (self.feature_counts_, totals), n_sweeps // 4, len(self.prior_)
        theta = np.tile(self.shares_, (len(items), 1))
        for row, bags in enumerate(track(_bags(items, list(self.vocabularies_)), "Labelling")):
            one = encode([bags], vocabularies)
            if len(one.words):
                rng = np.random.default_rng([self._query_seed, zlib.crc32(one.words.tobytes())])
                chain = SenseChain(
                    one, n_senses, self.prior_, self.beta, self._uniform, rng, frozen
                )
                chain.run(burn_in)
                theta[row] = chain.average(n_sweeps - burn_in)[0]
        return theta

    def predict(self, items: Items) -> np.ndarray:
        """The most probable sense of each new item, shape (n,)."""
        return self.predict_proba(items).argmax(axis=1)

    def top_features(self, layer: str, top: int = 8) -> pd.DataFrame:
        """Each sense's likeliest features in `layer`: `sense rank feature probability`."""
        require_choice("layer", layer, self.vocabularies_)
        counts = self._layer_counts()[layer]
        phi = estimate_phi(counts, self.beta)
        phi[[word.startswith(BLANK) for word in self.vocabularies_[layer]]] = 0
        rows = [
            (sense, rank, self.vocabularies_[layer][feature], phi[feature, sense])
            for sense in range(phi.shape[1])
            for rank, feature in enumerate(best_first(phi[:, sense], top), start=1)
            if counts[feature, sense] and phi[feature, sense]
        ]
        return pd.DataFrame(rows, columns=["sense", "rank", "feature", "probability"])

    def typical_items(self, sense: int, top: int = 3) -> np.ndarray:
        """The positions of the training items that are richest in `sense`'s own features."""
        require_choice("sense", sense, range(len(self.shares_)))
        members = np.flatnonzero(self.labels_ == sense)
        return members[best_first(self.typicality_[members], top)]

    def forget(self, words: Collection[str]) -> None:
        """Blank every feature that holds one of `words`. New items no longer gain from those."""
        for name, known in self.vocabularies_.items():
            held = {
                feature for feature in known if any(w in words for w in [feature, *feature.split()])
            }
            self.vocabularies_[name] = known.forgetting(held)

    def facts(self) -> dict[str, object]:
        first = next(iter(self.vocabularies_))
        top = self.top_features(first, 5).groupby("sense").feature
        return {
            "items": len(self.labels_),
            "layers": ", ".join(self.vocabularies_),
            "senses": len(self.shares_),
            **{f"sense {s} ({self.shares_[s]:.0%})": ", ".join(words) for s, words in top},
        }

    def __sklearn_tags__(self) -> Tags:
        return replace(super().__sklearn_tags__(), estimator_type="clusterer")

    @abstractmethod
    def _check_settings(self) -> None: ...

    @abstractmethod
    def _sample(self, corpus: Corpus, layers: list[str], rng: np.random.Generator) -> Sample: ...

    def _finish(self, chain: SenseChain, run: Callable[[int], np.ndarray]) -> Sample:
        """Take `chain` through `n_sweeps`, by calls to `run` that return summed counts."""
        burn_in, recorded = self.n_sweeps // 2, trace_points(self.n_sweeps)
        pauses = sorted({burn_in, *recorded, *range(0, self.n_sweeps, 50)})  # to show progress
        summed, trace = np.zeros(chain.instance_counts.shape), []
        n_senses = summed.shape[2]
        for start, stop in track(list(pairwise(pauses)), "Sampling"):
            counts = run(stop - start)
            if start >= burn_in:
                summed += counts
            if stop in recorded:
                total = log_joint(chain.corpus, chain.assignments, n_senses, chain.alpha, self.beta)
                trace.append((stop, total / len(chain.assignments)))
        prior = np.full(n_senses, chain.alpha, np.float64)
        theta = estimate_theta(summed / (self.n_sweeps - burn_in), prior, self._uniform)
        return Sample(theta, chain.feature_counts, prior, trace)

    @property
    def _uniform(self) -> bool:
        return self.layer_weights == "uniform"

    def _layer_counts(self) -> dict[str, np.ndarray]:
        ends = np.cumsum([len(vocabulary) for vocabulary in self.vocabularies_.values()])
        return dict(zip(self.vocabularies_, np.split(self.feature_counts_, ends[:-1]), strict=True))

    def _state(self) -> dict[str, Any]:
        return {
            "features": {name: vocabulary.words for name, vocabulary in self.vocabularies_.items()},
            "feature_counts": self.feature_counts_,
            "theta": self.theta_,
            "prior": self.prior_,
            "typicality": self.typicality_,
            "trace": list(self.trace_.itertuples(index=False)),
            "distinctness": self.distinctness_,
            "query_seed": self._query_seed,
        }

    def _restore(self, state: dict[str, Any]) -> None:
        self.vocabularies_ = {name: Vocabulary(words) for name, words in state["features"].items()}
        self.feature_counts_, self.theta_ = state["feature_counts"], state["theta"]
        self.prior_ = state["prior"]
        self.distinctness_: float | None = state.get("distinctness")
        self.labels_, self.shares_ = self.theta_.argmax(axis=1), self.theta_.mean(axis=0)
        self.trace_ = pd.DataFrame(state["trace"], columns=["sweep", "log_likelihood"])
        self.typicality_, self._query_seed = state["typicality"], state["query_seed"]


def _typicality(corpus: Corpus, feature_counts: np.ndarray, labels: np.ndarray) -> np.ndarray:
    """θ would be a poor guide: it saturates, and favours long items that the corpus repeats."""
    items, features = corpus.locate_tokens()[0], corpus.stacked_words()
    in_sense = feature_counts[features, labels[items]]
    evidence = np.log1p(in_sense) * in_sense / np.bincount(features)[features]
    return np.bincount(items, evidence, len(labels)) / np.maximum(corpus.lengths.sum(axis=1), 1)


def _bags(items: Items, layers: list[str]) -> list[list[Sequence[str]]]:
    for number, item in enumerate(items):
        if not isinstance(item, Mapping) or set(item) != set(layers):
            raise InputError(f"Item {number} must be a dict with exactly the layers {layers}.")
    return [[item[layer] for layer in layers] for item in items]
