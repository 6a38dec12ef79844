"""Word vectors as users train them: with gensim, on a few million words or fewer."""

from typing import TYPE_CHECKING, NamedTuple

from lexsem.datasets.cache import cache_folder, digest
from lexsem.datasets.registry import dataset
from lexsem.errors import require_choice
from lexsem.formats.atomic import staged

if TYPE_CHECKING:
    from gensim.models import KeyedVectors

TRAINING_DATA = ["ferrero-wikipedia", "europarl_raw"]
_CORPORA = ("Wikipedia", "Small Wikipedia", "Europarl")
_ALGORITHMS = ("CBOW", "skip-gram", "fastText")
_EUROPARL = {"en": "english", "es": "spanish", "fi": "finnish", "fr": "french"}
_SMALL_ARTICLES = 1000
_LONGEST = 10_000  # gensim ignores the rest of a longer text


class Recipe(NamedTuple):
    """How to train. Every other setting is gensim's default.

    Attributes:
        corpus: "Wikipedia" is Ferrero et al.'s English or French articles, "Small Wikipedia" the
            first thousand that have a partner, and "Europarl" NLTK's sample.
        algorithm: "CBOW", "skip-gram" or "fastText".
    """

    corpus: str
    algorithm: str
    epochs: int
    size: int = 100


def train_vectors(recipe: Recipe, language: str, limit: int = 20_000) -> "KeyedVectors":
    """The `limit` most frequent words' vectors. One thread trains them, so that runs agree."""
    import gensim
    from gensim.models import FastText, KeyedVectors, Word2Vec

    require_choice("corpus", recipe.corpus, _CORPORA)
    require_choice("algorithm", recipe.algorithm, _ALGORITHMS)
    texts = _texts(recipe.corpus, language)
    settings = {
        "vector_size": recipe.size,
        "epochs": recipe.epochs,
        "sg": int(recipe.algorithm == "skip-gram"),
        "workers": 1,
    }
    trainer = FastText if recipe.algorithm == "fastText" else Word2Vec
    key = digest(texts, trainer.__name__, settings, gensim.__version__)
    path = cache_folder("vectors") / f"{language}-{key}.bin"
    if not path.exists():
        words = map(gensim.utils.simple_preprocess, texts)
        pieces = [w[at : at + _LONGEST] for w in words for at in range(0, len(w), _LONGEST)]
        with staged(path) as draft:
            trainer(pieces, **settings).wv.save_word2vec_format(draft, binary=True)
    return KeyedVectors.load_word2vec_format(path, binary=True, limit=limit)


def _texts(corpus: str, language: str) -> list[str]:
    if corpus == "Europarl":
        days = sorted((dataset("europarl_raw").folder() / _EUROPARL[language]).glob("ep-*"))
        return [line for day in days for line in day.read_text(encoding="utf-8").split("\n")]
    folder = dataset("ferrero-wikipedia").folder()
    files = {
        code: {path.name.partition("-")[0]: path for path in (folder / code).iterdir()}
        for code in ("en", "fr")
    }
    names = sorted(files[language])
    if corpus == "Small Wikipedia":
        names = sorted(files["en"].keys() & files["fr"].keys())[:_SMALL_ARTICLES]
    return [files[language][name].read_text(encoding="utf-8") for name in names]
