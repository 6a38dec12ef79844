"""Part 1 on English and French Wikipedia: the models that experiments share."""

from collections.abc import Collection

from sklearn.base import clone

from lexsem.datasets.translation.wikipedia_pairs import WIKIPEDIA_DATA, load_wikipedia_pairs
from lexsem.resources.cache import cached, model_codec
from lexsem.text import CONTENT_POS
from lexsem.topics import BilingualLDA

NOUNS = frozenset({"NOUN"})
TOPIC_COUNTS = (200, 500, 1000, 2000)
N_SWEEPS = 2000


def paper_model(n_topics: int, n_sweeps: int = N_SWEEPS) -> BilingualLDA:
    """The paper's settings, on nouns."""
    return _fitted(BilingualLDA.paper(n_topics=n_topics, n_sweeps=n_sweeps), NOUNS)


def default_model() -> BilingualLDA:
    """What `lexsem topics` learns: the default settings, on content words seen five times."""
    return _fitted(BilingualLDA(min_count=5), CONTENT_POS)


def _fitted(settings: BilingualLDA, pos: Collection[str]) -> BilingualLDA:
    return cached(
        "models/wikipedia", model_codec(BilingualLDA), _fit, settings, pos, data=WIKIPEDIA_DATA
    )


def _fit(settings: BilingualLDA, pos: Collection[str]) -> BilingualLDA:
    return clone(settings).fit(*load_wikipedia_pairs(pos))
