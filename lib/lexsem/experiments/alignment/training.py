"""Word vectors as users train them: with gensim, on a few million words or fewer."""

from typing import TYPE_CHECKING, Any, NamedTuple

from lexsem.datasets.translation.training_texts import load_training_texts
from lexsem.errors import require_choice
from lexsem.formats.vectors import keyed_vectors
from lexsem.resources.cache import Codec, cached

if TYPE_CHECKING:
    from gensim.models import KeyedVectors

_CORPORA = ("Wikipedia", "Small Wikipedia", "Europarl")
_ALGORITHMS = ("CBOW", "skip-gram", "fastText")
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
    require_choice("corpus", recipe.corpus, _CORPORA)
    require_choice("algorithm", recipe.algorithm, _ALGORITHMS)
    codec: Codec[Any] = Codec(
        lambda keyed: {"words": keyed.index_to_key, "vectors": keyed.vectors},
        lambda state: keyed_vectors(state["words"], state["vectors"]),
    )
    data = ["europarl_raw" if recipe.corpus == "Europarl" else "ferrero-wikipedia"]
    return cached(f"vectors/{language}", codec, _train, recipe, language, limit, data=data)


def _train(recipe: Recipe, language: str, limit: int) -> "KeyedVectors":
    from gensim.models import FastText, Word2Vec
    from gensim.utils import simple_preprocess

    words = map(simple_preprocess, load_training_texts(recipe.corpus, language))
    pieces = [w[at : at + _LONGEST] for w in words for at in range(0, len(w), _LONGEST)]
    trained = (FastText if recipe.algorithm == "fastText" else Word2Vec)(
        pieces,
        vector_size=recipe.size,
        epochs=recipe.epochs,
        sg=int(recipe.algorithm == "skip-gram"),
        workers=1,
    ).wv
    return keyed_vectors(trained.index_to_key[:limit], trained.vectors[:limit])
