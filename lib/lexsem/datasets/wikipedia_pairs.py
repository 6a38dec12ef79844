"""Ferrero, Agnès, Besacier and Schwab's (2016) English and French Wikipedia articles."""

import sys
from collections.abc import Collection
from pathlib import Path

from lexsem import text
from lexsem.datasets import passages, taggers, wiki_residue
from lexsem.datasets.cache import cached_tokens, digest
from lexsem.datasets.passages import Passage, map_passages
from lexsem.datasets.registry import dataset
from lexsem.datasets.taggers import Tagger
from lexsem.datasets.wiki_residue import strip_markup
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
    folder, tagger = dataset("ferrero-wikipedia").folder(), TAGGERS[language]
    english, french = (
        {p.name.split("-")[0] for p in (folder / code).iterdir()} for code in TAGGERS
    )
    names = sorted(english & french)
    code = [Path(str(module.__file__)) for module in (passages, taggers, text, wiki_residue)]
    key = digest(names, tagger.record(), Path(__file__), code)

    def tag() -> list[list[tuple[str, str]]]:
        files = (folder / language / f"{name}-{language}.txt" for name in names)
        articles = [strip_markup(file.read_text(encoding="utf-8")) for file in files]
        return map_passages(_content_words, articles, tagger)

    return cached_tokens(f"wikipedia-{language}-{key}", tag, tuple)


def _content_words(passage: Passage, tokens: list[Token]) -> list[tuple[str, str]]:
    kept = (token for token in tokens if token.pos in CONTENT_POS and token.is_word)
    return [(sys.intern(token.lemma), sys.intern(token.pos)) for token in kept]
