"""Part 1 on English and French Wikipedia: the models that experiments share."""

from collections.abc import Collection
from pathlib import Path

import lexsem
from lexsem.datasets.cache import cache_folder, digest
from lexsem.datasets.wikipedia_pairs import load_wikipedia_pairs
from lexsem.text import CONTENT_POS
from lexsem.topics import BilingualLDA

NOUNS = frozenset({"NOUN"})
TOPIC_COUNTS = (200, 500, 1000, 2000)
N_SWEEPS = 2000


def paper_model(n_topics: int, n_sweeps: int = N_SWEEPS) -> BilingualLDA:
    """The paper's settings, on nouns."""
    return _fitted(BilingualLDA.paper(n_topics=n_topics, n_sweeps=n_sweeps), NOUNS)


def default_model() -> BilingualLDA:
    """What `lexsem topics` learns: the default settings, on all content words."""
    return _fitted(BilingualLDA(), CONTENT_POS)


def _fitted(settings: BilingualLDA, pos: Collection[str]) -> BilingualLDA:
    documents, library = load_wikipedia_pairs(pos), Path(lexsem.__file__).parent
    code = [
        library / "multiview.py",
        library / "vocabulary.py",
        *sorted(library.glob("topics/*.py")),
    ]
    path = cache_folder("models") / f"wikipedia-{digest(settings.get_params(), documents, code)}"
    if not path.exists():
        settings.fit(*documents).save(path)
    return BilingualLDA.load(path)
