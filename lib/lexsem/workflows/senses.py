"""Part 2 on users' words and texts, with WordNet's sense vectors or a model of their own."""

from collections.abc import Sequence
from pathlib import Path

import pandas as pd

from lexsem import nasari
from lexsem.datasets.passages import Passage, map_passages
from lexsem.datasets.registry import require_installed
from lexsem.datasets.taggers import Tagger
from lexsem.errors import require_choice, warn
from lexsem.formats.paths import PathLike
from lexsem.formats.text_files import read_text
from lexsem.formats.word_lists import read_word_pairs
from lexsem.nasari.lexicon import Lexicon, term
from lexsem.text import Token
from lexsem.workflows.sense_models import SENSE_DATA, load_senses
from lexsem.workflows.tagger import semcor_tagger, suits_semcor

_LONGEST_COMPOUND = 3


def similarity(
    pairs: PathLike,
    languages: Sequence[str] | None = None,
    *,
    model: PathLike | None = None,
    kind: str | None = None,
    encoding: str | None = None,
) -> pd.DataFrame:
    """MaxSim for each pair in a file: `word1 word2 score sense1 sense2`, empty where unknown.

    Args:
        languages: of the first and the second words; by default both are the model's own.
        model: a saved `Nasari` or `DeConf`; by default WordNet's nouns.
        kind: which vectors to compare, one of `lexsem.nasari.KINDS`.
    """
    require_choice("kind", kind, (*nasari.KINDS, None))
    codes = tuple(code.lower() for code in languages or ())
    listed = read_word_pairs(Path(pairs), encoding, codes)
    return load_senses(model).similarity(listed, codes, kind)


def disambiguate(
    text: PathLike,
    *,
    model: PathLike | None = None,
    language: str | None = None,
    encoding: str | None = None,
) -> pd.DataFrame:
    """A sense for each common noun of a file: `start end word sense gloss score`.

    `start` and `end` count characters from 0, a line end being one.

    Args:
        model: saved sense vectors; by default WordNet's nouns.
        language: a code that the model has words for, or a tagger's name; by default its own.
    """
    contents = read_text(Path(text), encoding)
    if model is None:
        require_installed([*SENSE_DATA, "semcor"])
    senses = load_senses(model)
    reader = Tagger.choose(language or senses.inventory_.language)
    lexicon = senses.inventory_.lexicon(reader.language)
    tagger = semcor_tagger(senses) if reader.language == "en" and suits_semcor(senses) else None
    [located] = map_passages(_located_words, [contents], reader)
    tokens, spans = _join_compounds(located, lexicon)
    if not spans:
        warn(f"Found no common noun in {text}.")
    table = nasari.disambiguate(
        senses, tokens, list(spans), language=reader.language, tagger=tagger
    )
    places = pd.DataFrame(list(spans.values()), columns=["start", "end"])
    return places.join(
        table.assign(word=[" ".join(contents[a:b].split()) for a, b in spans.values()])
    )


def _join_compounds(
    located: Sequence[tuple[Token, int, int]], lexicon: Lexicon
) -> tuple[list[Token], dict[int, tuple[int, int]]]:
    """The tokens with each listed compound as one, and the characters of each noun among them."""
    tokens: list[Token] = []
    spans, at = {}, 0
    while at < len(located):
        length, entry = _entry_at(located[at : at + _LONGEST_COMPOUND], lexicon)
        (_, start, _), (last, _, end) = located[at], located[at + length - 1]
        # With no tagger to say what is a noun, the inventory decides.
        untagged = not last.pos and not last.is_stop and term(entry) in lexicon
        if last.is_word and (last.pos == "NOUN" or untagged):
            spans[len(tokens)] = start, end
            written = "_".join(token.text for token, _, _ in located[at : at + length])
            last = last._replace(text=written, lemma=entry)
        tokens.append(last)
        at += length
    return tokens, spans


def _located_words(passage: Passage, tokens: list[Token]) -> list[tuple[Token, int, int]]:
    located = [(t, *span) for t, span in zip(tokens, passage.spans(tokens), strict=True)]
    return [*located, (Token("¶", "¶"), 0, 0)]  # no compound runs on into the next paragraph


def _entry_at(tokens: Sequence[tuple[Token, int, int]], lexicon: Lexicon) -> tuple[int, str]:
    """The longest noun of the lexicon that these tokens begin with, and how many it takes."""
    for length in range(len(tokens), 0, -1):
        *before, (head, _, _) = tokens[:length]
        if length == 1 or (head.pos == "NOUN" and not tokens[0][0].is_stop):
            for ending in head.forms:
                entry = " ".join([*(token.text for token, _, _ in before), ending])
                if term(entry) in lexicon:
                    return length, entry
    return 1, tokens[0][0].lemma
