"""What the experiments on sense induction share: features, fitted keys and a k-means baseline."""

from collections.abc import Mapping, Sequence
from functools import cache

import numpy as np
from sklearn.cluster import KMeans
from sklearn.feature_extraction.text import TfidfVectorizer
from threadpoolctl import threadpool_limits

from lexsem.datasets.induction.target_contexts import Contexts
from lexsem.formats.sense_keys import Key
from lexsem.induction import SenseModel, extract_features, fit_each
from lexsem.induction.layers import Item, Layer
from lexsem.resources.cache import cached, token_codec
from lexsem.text import Occurrence
from lexsem.workflows import sense_layers

DISTILBERT = "distilbert/distilbert-base-uncased"
Features = dict[str, list[Item]]  # by word


def features(contexts: Contexts, layers: Mapping[str, Layer] | Sequence[str]) -> Features:
    return {word: extract_features(uses.values(), layers) for word, uses in contexts.items()}


def substitute_items(uses: Sequence[Occurrence]) -> list[Item]:
    """DistilBERT's substitutes, which are slow enough to cache."""
    bags = cached("annotations/substitutes", token_codec(str), _substitutes, list(uses))
    return [{"substitutes": bag} for bag in bags]


def fitted_thetas(settings: SenseModel, items: Features) -> dict[str, np.ndarray]:
    return {word: model.theta_ for word, model in fit_each(settings, items).items()}


def as_key(instances: Mapping[str, Mapping[str, object]], thetas: Mapping[str, np.ndarray]) -> Key:
    """Each instance's most probable sense. Rows of θ past the instances are other training text."""
    return {
        word: {
            name: {str(sense): 1.0}
            for name, sense in zip(names, thetas[word].argmax(axis=1), strict=False)
        }
        for word, names in instances.items()
    }


def one_cluster(instances: Mapping[str, Mapping[str, object]]) -> Key:
    """Mapped to gold senses, this is the most frequent sense."""
    return {word: {name: {"all": 1.0} for name in names} for word, names in instances.items()}


def k_means(items: Sequence[Item], n_clusters: int, seed: int) -> np.ndarray:
    """One-hot clusters (D, S) of the items' tf-idf vectors, all layers side by side."""
    bags = [[f"{layer} {f}" for layer, bag in item.items() for f in bag] for item in items]
    vectors = TfidfVectorizer(analyzer=list).fit_transform(bags)
    with threadpool_limits(1):
        labels = KMeans(n_clusters, n_init=10, random_state=seed).fit_predict(vectors)
    return np.eye(n_clusters)[labels]


@cache
def _bert() -> Mapping[str, Layer]:
    return sense_layers("en", DISTILBERT)


def _substitutes(uses: Sequence[Occurrence]) -> list[list[str]]:
    return [item["substitutes"] for item in extract_features(uses, _bert())]
