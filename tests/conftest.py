"""Planted data, whose right answers are known, and an exact posterior to test samplers against."""

import itertools
import socket
from collections import Counter

import numpy as np
import pytest
from gensim.models import KeyedVectors
from hypothesis import settings
from scipy.stats import ortho_group

from lexsem.nasari import Inventory, Pages, incidence
from lexsem.resources import dataset as dataset_base

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, max_examples=200
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def offline(monkeypatch):
    """Downloads meet a port that we hold and do not listen on, so no test can reach a network."""
    monkeypatch.delenv("LEXSEM_MIRROR", raising=False)
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        monkeypatch.setattr(dataset_base, "GITHUB", f"http://127.0.0.1:{closed.getsockname()[1]}")
        yield


def _sequential_probability(documents, sizes, topics, n_topics, alpha, beta):
    """P(words, topics) by the chain rule over Pólya urns. It shares no code with the library."""
    seen, probability, topics = Counter(), 1.0, iter(topics)
    for d, document in enumerate(documents):
        for view, bag in enumerate(document):
            for word in bag:
                k = next(topics)
                probability *= (seen["doc", d, k] + alpha) / (seen["doc", d] + n_topics * alpha)
                probability *= (seen[view, k, word] + beta) / (seen[view, k] + sizes[view] * beta)
                seen.update([("doc", d, k), ("doc", d), (view, k, word), (view, k)])
    return probability


@pytest.fixture
def enumerate_joint():
    """documents[d][view] → P(words, topics) for every assignment, in lexicographic order."""

    def joint(documents, n_topics, alpha, beta):
        sizes = [len({w for bag in view for w in bag}) for view in zip(*documents, strict=True)]
        n_tokens = sum(len(bag) for document in documents for bag in document)
        states = itertools.product(range(n_topics), repeat=n_tokens)
        return np.array(
            [_sequential_probability(documents, sizes, z, n_topics, alpha, beta) for z in states]
        )

    return joint


@pytest.fixture
def distance_from():
    """The total variation distance between a chain's visits and a distribution over all states."""

    def distance(distribution, chain, advance, n_topics, n_samples=60_000):
        places = n_topics ** np.arange(len(chain.assignments))[::-1]
        visits = np.zeros(len(distribution))
        for _ in range(n_samples):
            advance()
            visits[chain.assignments @ places] += 1
        return np.abs(visits / n_samples - distribution / distribution.sum()).sum() / 2

    return distance


@pytest.fixture(scope="session")
def planted_pairs():
    """Word s2.1 is the second word of topic 2. "amb" belongs to topics 0 and 1."""
    rng = np.random.default_rng(0)
    source, target = [], []
    for topic in rng.integers(4, size=200):
        source.append(
            [f"s{topic}.{i}" for i in rng.integers(5, size=10)] + ["amb"] * int(topic < 2)
        )
        target.append([f"t{topic}.{i}" for i in rng.integers(5, size=8)])
    return source, target


@pytest.fixture(scope="session")
def planted_senses():
    """Items of three senses, of falling frequency, and their labels."""
    rng = np.random.default_rng(0)
    labels = rng.permutation([0] * 120 + [1] * 60 + [2] * 30)
    items = [
        {
            "wide": [f"w{sense}.{i}" for i in rng.integers(8, size=6)] + ["shared"],
            "narrow": [f"n{sense}.{rng.integers(3)}"],
        }
        for sense in labels
    ]
    return items, labels


def _keyed(words, vectors):
    keyed = KeyedVectors(np.shape(vectors)[1])
    keyed.add_vectors(list(words), np.asarray(vectors, np.float32))
    return keyed


@pytest.fixture(scope="session")
def keyed():
    return _keyed


@pytest.fixture(scope="session")
def planted_rotation():
    """Word s7 translates to t7. Every tenth word is spelled alike, and six of those mislead."""
    rng = np.random.default_rng(0)
    x, rotation = rng.normal(size=(400, 12)), ortho_group.rvs(12, random_state=0)
    y = x @ rotation + 0.05 * rng.normal(size=x.shape)
    source, target = ([f"{side}{i}" if i % 10 else f"same{i}" for i in range(400)] for side in "st")
    target[::70] = [*target[70::70], target[0]]
    return _keyed(source, x), _keyed(target, y), rotation


@pytest.fixture(scope="session")
def tiny_senses():
    """Two cranes, their relatives, and a sense with an empty page."""
    rows = [
        ("bird", ["bird"], [], "bird feather wing egg"),
        ("machine", ["machine"], [], "machine steel motor"),
        ("crane.machine", ["crane"], [1], "crane lift steel cable winch"),
        ("crane.bird", ["crane"], [0], "crane marsh wade heron wing"),
        ("heron", ["heron"], [0], "heron marsh wade wade"),
        ("winch", ["winch"], [1], "winch cable lift lift"),
        ("void", ["void"], [], ""),
    ]
    names, lemmas, hypernyms, texts = map(list, zip(*rows, strict=True))
    english = {"crane": [2, 3], "heron": [4], "winch": [5], "void": [6], "wading_bird": [4]}
    inventory = Inventory(names, texts, lemmas, hypernyms, {"en": english, "es": {"grúa": [2]}})
    up = incidence(hypernyms, 7)
    links = {"own": incidence([[i] for i in range(7)], 7), "taxonomy": up + up.T}
    return inventory, Pages([text.split() for text in texts], links)
