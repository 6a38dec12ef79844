"""Part 2 on users' corpora."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

import pandas as pd

from lexsem.formats.corpus import open_corpus
from lexsem.formats.objects import Texts
from lexsem.formats.paths import PathLike, require_existing
from lexsem.nlp.taggers import Tagger
from lexsem.workflows.arguments import declared_language

if TYPE_CHECKING:
    from lexsem.nasari import SenseVectors


def disambiguate(
    text: Texts,
    *,
    model: SenseVectors | PathLike | None = None,
    language: str | None = None,
    text_column: str | None = None,
    encoding: str | None = None,
) -> pd.DataFrame:
    """Choose a sense for each common noun of a corpus.

    Args:
        text: a corpus: files, folders, a DataFrame, a list or a Series of texts, or a spaCy `Doc`.
        model: sense vectors, or their file; by default WordNet's nouns.
        language: a code that the model has words for, or a tagger's name. By default the `Doc`'s,
            or else the model's own.
        text_column: the name or number of a table's column of text, where that is not plain.
        encoding: of those files that are not in Unicode.

    Returns:
        `start end word sense gloss score`. The first two count characters from 0, a line end being
        one. If the corpus is more than one text, `line` and each text's metadata follow.

    Example:
        >>> disambiguate(["She poured lemonade from the pitcher into a glass."]).sense.tolist()
        ['lemonade.n.01', 'pitcher.n.02', 'glass.n.02']
    """
    parts = disambiguate_in_parts(text, model, language, text_column, encoding)
    return pd.concat(parts, ignore_index=True)


def disambiguate_in_parts(
    text: Texts,
    model: SenseVectors | PathLike | None,
    language: str | None,
    text_column: str | None,
    encoding: str | None,
) -> Iterator[pd.DataFrame]:
    """The table of `disambiguate`, in parts. Memory does not grow with the corpus."""
    require_existing(model)
    language = language or declared_language(text)
    tagger = language and Tagger.choose(language).name
    with open_corpus(text, running=True, text_column=text_column, encoding=encoding) as corpus:
        from lexsem.workflows.noun_senses import noun_senses

        yield from noun_senses(corpus, model, tagger)
