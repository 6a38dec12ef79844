"""Part 2 on users' pairs of words."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

import pandas as pd

from lexsem.choices import CONTEXTUAL, KINDS
from lexsem.errors import InputError, argument, require_choice
from lexsem.formats.objects import WordPairs
from lexsem.formats.paths import PathLike
from lexsem.limits import MAX_ROWS, require_within
from lexsem.loading import as_model
from lexsem.nlp.word_classes import class_letters
from lexsem.workflows.arguments import pairs_from

if TYPE_CHECKING:
    from lexsem.nasari import SenseVectors


def similarity(
    pairs: PathLike | WordPairs,
    languages: Sequence[str] | None = None,
    *,
    model: SenseVectors | PathLike | None = None,
    kind: str | None = None,
    pos: str | None = None,
    encoder: PathLike | None = None,
    encoding: str | None = None,
) -> pd.DataFrame:
    """Compare pairs of words by MaxSim, the score of their two closest senses.

    Args:
        pairs: a file of two words a line, a list of pairs, or a DataFrame.
        languages: of the first and the second words; by default both are the model's own.
        model: a `Nasari` or `DeConf`, or its file; by default WordNet's.
        kind: which vectors to compare, one of `lexsem.nasari.KINDS`, or "contextual".
        pos: compare the words as a "noun", "verb", "adjective" or "adverb". By default, in the
            class in which both are most used.
        encoder: a masked language model, by name or folder, for contextual vectors.
        encoding: of those files that are not in Unicode.

    Returns:
        `word1 word2 score sense1 sense2`, a row for each pair, empty where a word is unknown.

    Example:
        >>> similarity([("crane", "heron"), ("crane", "winch")]).sense1.tolist()
        ['crane.n.05', 'crane.n.04']
    """
    require_choice("kind", kind, (*KINDS, CONTEXTUAL, None))
    if kind == CONTEXTUAL and not encoder:
        raise InputError(f"Contextual vectors need {argument('encoder')}.")
    class_letters(pos)  # refused before the vectors are loaded
    codes = tuple(code.lower() for code in languages or ())
    listed = pairs_from(pairs, "pairs", encoding, codes)
    require_within(MAX_ROWS, len(listed), "pairs", "The list", "Give a part of it at a time.")
    senses = open_senses(model, encoder)
    return senses.in_any_spelling(*codes or [senses.inventory_.language]).similarity(
        listed, codes, kind, pos
    )


def open_senses(model: SenseVectors | PathLike | None, encoder: PathLike | None) -> SenseVectors:
    from lexsem.workflows.sense_models import contextual_senses, wordnet_senses

    if model is None:
        senses: SenseVectors = wordnet_senses(all_words=True)
    else:
        senses = as_model(model, ("SenseVectors",), "sense vectors, as from `senses`")
    return contextual_senses(encoder, senses) if encoder else senses
