"""Ferrero, Agnès, Besacier and Schwab's (2016) English and French Wikipedia articles."""

import sys
from collections.abc import Collection
from typing import Any

from lexsem.datasets.translation.wiki_residue import strip_markup
from lexsem.nlp.passages import Passage, map_passages
from lexsem.nlp.taggers import Tagger
from lexsem.resources.cache import Codec, cached, token_codec
from lexsem.resources.registry import dataset
from lexsem.text import CONTENT_POS, Token

TAGGERS = {"en": Tagger("en_core_web_lg"), "fr": Tagger("fr_core_news_md")}
WIKIPEDIA_DATA = ["ferrero-wikipedia", *(tagger.name for tagger in TAGGERS.values())]


def load_wikipedia_pairs(
    pos: Collection[str] = CONTENT_POS,
) -> tuple[list[list[str]], list[list[str]]]:
    """The 3,726 English articles and their French partners, as lemmas of the classes `pos`.

    The first call tags eleven million words, and caches the result.
    """
    english, french = (
        [
            [sys.intern(lemma) for lemma, word_class in article if word_class in pos]
            for article in _tagged(language)
        ]
        for language in TAGGERS
    )
    return english, french


def _tagged(language: str) -> list[list[tuple[str, str]]]:
    name, data = f"annotations/wikipedia-{language}", ["ferrero-wikipedia", TAGGERS[language].name]
    codec: Codec[Any] = token_codec(tuple)
    return cached(name, codec, _tag, language, data=data)


def _tag(language: str) -> list[list[tuple[str, str]]]:
    folder = dataset("ferrero-wikipedia").folder()
    english, french = (
        {p.name.split("-")[0] for p in (folder / code).iterdir()} for code in TAGGERS
    )
    files = (folder / language / f"{name}-{language}.txt" for name in sorted(english & french))
    articles = [strip_markup(file.read_text(encoding="utf-8")) for file in files]
    return map_passages(_content_words, articles, TAGGERS[language], verbatim=True)


def _content_words(passage: Passage, tokens: list[Token]) -> list[tuple[str, str]]:
    kept = (token for token in tokens if token.pos in CONTENT_POS and token.is_word)
    return [(sys.intern(token.lemma), sys.intern(token.pos)) for token in kept]
