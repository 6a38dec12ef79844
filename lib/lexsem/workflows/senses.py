"""NASARI vectors for WordNet's nouns, built once and then cached."""

from contextlib import suppress
from pathlib import Path

import lexsem
from lexsem.datasets.cache import cache_folder, digest
from lexsem.datasets.glosses import load_glosses
from lexsem.datasets.registry import pipeline_folder
from lexsem.datasets.word_vectors import load_vectors
from lexsem.errors import ModelFileError
from lexsem.nasari import Nasari

_CODE = ("nasari/*.py", "datasets/glosses.py", "datasets/word*.py", "text.py", "vocabulary.py")


def wordnet_senses(settings: Nasari | None = None) -> Nasari:
    """A model of all 82,115 noun synsets, with the settings of an unfitted `Nasari`.

    Each set of settings keeps a file of about 150 MB in the cache.
    """
    model = Nasari(**(settings or Nasari()).get_params())
    code = sorted(path for files in _CODE for path in Path(lexsem.__file__).parent.glob(files))
    key = digest(model.get_params(), pipeline_folder("en").name, code)
    path = cache_folder("senses") / f"wordnet-{key}.lexsem"
    with suppress(ModelFileError):  # absent or damaged
        return Nasari.load(path)
    inventory, pages = load_glosses()
    word_vectors = load_vectors("en", only={term for page in pages.terms for term in page})
    model.fit(inventory, pages, word_vectors).save(path)
    return model
