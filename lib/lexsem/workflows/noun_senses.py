"""The senses of a corpus's nouns, a part at a time."""

import logging
from collections.abc import Iterator
from functools import partial

import pandas as pd

from lexsem.datasets.inventories.wordnet import load_idioms
from lexsem.errors import warn, warn_unknown
from lexsem.formats.corpus import TextCorpus
from lexsem.formats.paths import PathLike
from lexsem.formats.records import lines_at
from lexsem.nasari import SenseVectors
from lexsem.nasari.disambiguation.choice import disambiguate_running
from lexsem.nasari.nouns import Located, NounFinder
from lexsem.nlp.passages import Passage, map_passages
from lexsem.nlp.taggers import Tagger
from lexsem.resources.registry import require_installed
from lexsem.text import Token
from lexsem.workflows.sense_models import SENSE_DATA
from lexsem.workflows.tagger import semcor_tagger, suits_semcor
from lexsem.workflows.word_similarity import open_senses

log = logging.getLogger(__name__)
_PART = 800_000  # characters in memory at a time: enough for four taggers
_COLUMNS = ["start", "end", "word", "sense", "gloss", "score"]


def noun_senses(
    corpus: TextCorpus, model: SenseVectors | PathLike | None, language: str | None
) -> Iterator[pd.DataFrame]:
    if model is None:
        require_installed([*SENSE_DATA, "semcor"])
    senses = open_senses(model)
    reader = Tagger.choose(language or senses.inventory_.language)
    if not reader.is_pipeline:
        log.info(f"Reading with {reader.name}, so nouns are guessed. A spaCy pipeline does better.")
    code = reader.language
    english = code == "en" and suits_semcor(senses)
    tagger, senses = semcor_tagger(senses) if english else None, senses.in_any_spelling(code)
    finder = NounFinder(senses.inventory_, code, load_idioms() if english else ())
    has_lines = bool(corpus.columns) or not all(record.counts_lines for record in corpus)
    n_nouns, unknown = 0, dict[str, None]()
    for records in corpus.batches(_PART) if corpus.n_records else [[]]:
        tagged = map_passages(partial(_located, code), [r.text for r in records], reader)
        found = list(map(finder.find, tagged))
        places = [
            (r, *span)
            for r, (_, spans) in zip(records, found, strict=True)
            for span in spans.values()
        ]
        rows = [(r.start + a, r.start + b, " ".join(r.text[a:b].split())) for r, a, b in places]
        table = pd.DataFrame(rows, columns=_COLUMNS[:3]).astype({"start": int, "end": int})
        texts = [(tokens, list(spans)) for tokens, spans in found]
        table = table.join(disambiguate_running(senses, texts, code, tagger))
        if has_lines:
            table["line"] = pd.array(lines_at((r, a) for r, a, _ in places), int)
        n_nouns += len(table)
        if len(unknown) < 10_000:
            unknown |= dict.fromkeys(table.word[table.sense.isna()].str.lower() if rows else ())
        yield corpus.with_metadata(table, [record.metadata for record, _, _ in places])
    warn_unknown(list(unknown), "No senses for")
    if not n_nouns:
        warn(f"Found no common noun in {corpus.name}.")


def _located(language: str, passage: Passage, tokens: list[Token]) -> list[Located]:
    spans = passage.spans(tokens, language)
    located = [Located(token, *span) for token, span in zip(tokens, spans, strict=True)]
    return [*located, Located(Token("¶", "¶"), -1, -1)]  # no compound runs into the next paragraph
