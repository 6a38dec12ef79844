"""From a stream of articles to the senses and pages that NASARI is fitted to."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

import numpy as np
import pandas as pd

from lexsem.datasets.inventories.glosses import load_glosses
from lexsem.datasets.inventories.wikispeedia import wikispeedia_articles
from lexsem.datasets.inventories.wordnet import LANGUAGES, wordnet_reader
from lexsem.errors import argument, warn
from lexsem.formats.article import Article
from lexsem.formats.page_folder import as_articles
from lexsem.nasari import Inventory, Nasari, Pages
from lexsem.nasari.articles import Articles, join_articles
from lexsem.nasari.counting import count_articles
from lexsem.nasari.mapping import map_articles
from lexsem.nlp.english_terms import EnglishTerms
from lexsem.nlp.taggers import Tagger
from lexsem.nlp.terms import english_analyser, tagging_analyser
from lexsem.workflows.sense_models import (
    SENSE_DATA,
    cached_senses,
    wordnet_senses,
)


class LinkedCorpus(NamedTuple):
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
    articles: Iterable[Article] | Mapping[str, str],
    language: str = "en",
    *,
    wordnet: bool = True,
    max_pages: int | None = None,
) -> LinkedCorpus:
    """Count the terms of `articles`, and make each the page of a sense.

    Args:
        articles: as from `read_dump` or `read_page_folder`, or a dict or a Series of texts by
            title, with links written as `[[Title]]`.
        language: a language code, or the name of a tagger.
        wordnet: an article goes to the synset that it is about, if any, and if WordNet has words of
            its language. English articles join the glosses; in other languages they stand alone.
        max_pages: take only this many.

    Returns:
        The `inventory` and `pages` that `Nasari.fit` takes, the counted `articles`, and their
        `title sense score` `mapping` to synsets.

    Example:
        >>> pages = {"Heron": "A heron wades in a [[Marsh]].", "Marsh": "A marsh is wet land."}
        >>> link_corpus(pages, "simplemma:en", wordnet=False).inventory.names
        ['Heron', 'Marsh']
    """
    articles, tagger = as_articles(articles), Tagger.choose(language)
    language, analyse = tagger.language, tagging_analyser(tagger)
    if not wordnet or language not in LANGUAGES:
        counted = count_articles(articles, analyse, max_pages=max_pages)
        unmapped = pd.DataFrame({"title": counted.titles, "sense": None, "score": float("nan")})
        return LinkedCorpus(*join_articles(counted, language), counted, unmapped)
    model = wordnet_senses()
    inventory, glosses = model.inventory_.in_language(language), None
    if language == "en":  # the terms have to be those of the glosses
        analyse = english_analyser(EnglishTerms(wordnet_reader(), names=True))
        glosses = load_glosses()[1]
    counted = count_articles(articles, analyse, inventory.lexicon(), max_pages)
    if language == "en":
        _warn_unless_english(counted, model.terms_.ids)
    mapping = map_articles(model, counted, language)
    senses = [-1 if pd.isna(sense) else model.rows([sense])[0] for sense in mapping.sense]
    return LinkedCorpus(
        *join_articles(counted, language, inventory, glosses, senses), counted, mapping
    )


def _warn_unless_english(articles: Articles, known: Mapping[str, int]) -> None:
    share = articles.texts.over(known).sum() / max(articles.texts.counts.sum(), 1)
    if share < 0.5:
        warn(
            f"Only {share:.0%} of the pages' words are in WordNet. "
            f"If they are not in English, pass {argument('language')}."
        )


def wikispeedia_senses(settings: Nasari | None = None) -> Nasari:
    """Like `wordnet_senses`, with Wikispeedia's articles as further pages and further senses.

    Args:
        settings: an unfitted model; by default `Nasari()`.

    Returns:
        A fitted copy of it, from the cache after the first call.

    Example:
        >>> len(wikispeedia_senses().inventory_.names) > 82_115
        True
    """
    data = ["wikispeedia", *SENSE_DATA]
    return cached_senses("wikispeedia", settings or Nasari(), _wikispeedia_pages, data)


def _wikispeedia_pages() -> tuple[Inventory, Pages]:
    return link_corpus(wikispeedia_articles())[:2]
