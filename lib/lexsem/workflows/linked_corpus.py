"""From a stream of articles to the senses and pages that NASARI is fitted to."""

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
import pandas as pd

from lexsem.datasets import article_terms
from lexsem.datasets.english_terms import EnglishTerms
from lexsem.datasets.glosses import load_glosses
from lexsem.datasets.registry import require_installed
from lexsem.datasets.taggers import Tagger
from lexsem.datasets.wikispeedia import wikispeedia_articles
from lexsem.datasets.wordnet import LANGUAGES, wordnet_reader
from lexsem.errors import warn
from lexsem.formats.article import Article
from lexsem.nasari import Inventory, Nasari, Pages
from lexsem.nasari.articles import Articles, join_articles
from lexsem.nasari.mapping import map_articles
from lexsem.workflows.sense_models import (
    SENSE_DATA,
    cached_senses,
    wordnet_senses,
)

if TYPE_CHECKING:
    pass

_CODE = (
    *("datasets/wikispeedia.py", "datasets/article_terms.py", "formats/article.py"),
    *("nasari/articles.py", "nasari/mapping.py", "workflows/linked_corpus.py"),
)


class Corpus(NamedTuple):
    """What `Nasari.fit` takes, with the `articles` in it and their `title sense score` mapping."""

    inventory: Inventory
    pages: Pages
    articles: Articles
    mapping: pd.DataFrame

    @property
    def owners(self) -> np.ndarray:
        """(A,) the position of the sense that each article belongs to."""
        return self.pages.links["own"].tocsc()[:, -len(self.articles.titles) :].indices


def link_corpus(
    articles: Iterable[Article],
    language: str = "en",
    *,
    wordnet: bool = True,
    max_pages: int | None = None,
) -> Corpus:
    """Count the terms of `articles`, and make each the page of a sense.

    With `wordnet`, and in a language that it has words for, an article goes to the synset that it
    is about, if any. English articles join the glosses; in other languages they stand alone.

    Args:
        language: a language code, or the name of a tagger.
    """
    tagger = Tagger.choose(language)
    language, analyse = tagger.language, article_terms.tagging_analyser(tagger)
    if not wordnet or language not in LANGUAGES:
        counted = article_terms.count_articles(articles, analyse, max_pages=max_pages)
        unmapped = pd.DataFrame({"title": counted.titles, "sense": None, "score": float("nan")})
        return Corpus(*join_articles(counted, language), counted, unmapped)
    model = wordnet_senses()
    inventory, glosses = model.inventory_.in_language(language), None
    if language == "en":  # the terms have to be those of the glosses
        analyse = article_terms.english_analyser(EnglishTerms(wordnet_reader(), names=True))
        glosses = load_glosses()[1]
    counted = article_terms.count_articles(articles, analyse, inventory.lexicon(), max_pages)
    if language == "en":
        _warn_unless_english(counted, model.terms_.ids)
    mapping = map_articles(model, counted, language)
    senses = [-1 if pd.isna(sense) else model.rows([sense])[0] for sense in mapping.sense]
    return Corpus(*join_articles(counted, language, inventory, glosses, senses), counted, mapping)


def _warn_unless_english(articles: Articles, known: Mapping[str, int]) -> None:
    share = articles.texts.over(known).sum() / max(articles.texts.counts.sum(), 1)
    if share < 0.5:
        warn(
            f"Only {share:.0%} of the pages' words are in WordNet. "
            "If they are not in English, pass --language."
        )


def wikispeedia_senses(settings: Nasari | None = None) -> Nasari:
    """Like `wordnet_senses`, with Wikispeedia's articles as further pages and further senses."""
    require_installed(["wikispeedia", *SENSE_DATA])
    return cached_senses(
        "wikispeedia", settings or Nasari(), lambda: link_corpus(wikispeedia_articles())[:2], _CODE
    )
