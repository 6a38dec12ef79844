"""Part 2 on users' words and texts, with WordNet's sense vectors or a model of their own."""

from collections.abc import Sequence

import pandas as pd

from lexsem import nasari
from lexsem.errors import require_choice, warn
from lexsem.formats.objects import Texts, WordPairs, is_doc, paths_or_texts
from lexsem.formats.paths import PathLike, is_path
from lexsem.formats.text_files import read_texts
from lexsem.loading import as_model
from lexsem.nasari import SenseVectors
from lexsem.nasari.compounds import join_compounds
from lexsem.nlp.passages import Passage, map_passages
from lexsem.nlp.taggers import Tagger
from lexsem.resources.registry import require_installed
from lexsem.text import Token
from lexsem.workflows.arguments import declared_language, label, pairs_from
from lexsem.workflows.sense_models import SENSE_DATA, wordnet_senses
from lexsem.workflows.tagger import semcor_tagger, suits_semcor


def similarity(
    pairs: "PathLike | WordPairs",
    languages: Sequence[str] | None = None,
    *,
    model: SenseVectors | PathLike | None = None,
    kind: str | None = None,
    encoding: str | None = None,
) -> pd.DataFrame:
    """Compare pairs of words by MaxSim, the score of their two closest senses.

    Args:
        pairs: a file of two words a line, a list of pairs, or a DataFrame.
        languages: of the first and the second words; by default both are the model's own.
        model: a `Nasari` or `DeConf`, or its file; by default WordNet's nouns.
        kind: which vectors to compare, one of `lexsem.nasari.KINDS`.
        encoding: of the files; by default Unicode, or else Windows-1252.

    Returns:
        `word1 word2 score sense1 sense2`, a row for each pair, empty where a word is unknown.

    Example:
        >>> similarity([("crane", "heron"), ("crane", "winch")]).sense1.tolist()
        ['crane.n.05', 'crane.n.04']
    """
    require_choice("kind", kind, (*nasari.KINDS, None))
    codes = tuple(code.lower() for code in languages or ())
    listed = pairs_from(pairs, "pairs", encoding, codes)
    return _senses(model).similarity(listed, codes, kind)


def disambiguate(
    text: Texts,
    *,
    model: SenseVectors | PathLike | None = None,
    language: str | None = None,
    encoding: str | None = None,
) -> pd.DataFrame:
    """Choose a sense for each common noun of a text.

    Args:
        text: a file, a spaCy `Doc`, or a list or a Series of texts.
        model: sense vectors, or their file; by default WordNet's nouns.
        language: a code that the model has words for, or a tagger's name. By default the `Doc`'s,
            or else the model's own.
        encoding: of the files; by default Unicode, or else Windows-1252.

    Returns:
        `start end word sense gloss score`. The first two count characters from 0, a line end being
        one. For a list or a Series, `document` follows, with each text's position or label.

    Example:
        >>> disambiguate(["She poured lemonade from the pitcher into a glass."]).sense.tolist()
        ['lemonade.n.01', 'pitcher.n.02', 'glass.n.02']
    """
    given = paths_or_texts(text, "text")
    if isinstance(given, list):
        given = pd.Series(read_texts(given, encoding), list(map(str, given)), object)
    if model is None:
        require_installed([*SENSE_DATA, "semcor"])
    senses = _senses(model)
    reader = Tagger.choose(language or declared_language(text) or senses.inventory_.language)
    lexicon = senses.inventory_.lexicon(reader.language)
    tagger = semcor_tagger(senses) if reader.language == "en" and suits_semcor(senses) else None
    tables = []
    for contents, located in zip(
        given, map_passages(_located_words, [*given], reader), strict=True
    ):
        tokens, spans = join_compounds(located, lexicon)
        table = nasari.disambiguate(
            senses, tokens, list(spans), language=reader.language, tagger=tagger
        )
        words = [" ".join(contents[start:end].split()) for start, end in spans.values()]
        places = pd.DataFrame(list(spans.values()), columns=["start", "end"], dtype=int)
        tables.append(places.join(table.assign(word=words)))
    if not any(map(len, tables)):
        warn(f"Found no common noun in {label(text, 'the text')}.")
    if is_path(text) or is_doc(text):
        return tables[0]
    named = [table.assign(document=name) for name, table in zip(given.index, tables, strict=True)]
    return pd.concat(named, ignore_index=True)


def _senses(model: SenseVectors | PathLike | None) -> SenseVectors:
    if model is None:
        return wordnet_senses()
    return as_model(model, ("SenseVectors",), "sense vectors, as from `senses`")


def _located_words(passage: Passage, tokens: list[Token]) -> list[tuple[Token, int, int]]:
    located = [(t, *span) for t, span in zip(tokens, passage.spans(tokens), strict=True)]
    return [*located, (Token("¶", "¶"), 0, 0)]  # no compound runs on into the next paragraph
