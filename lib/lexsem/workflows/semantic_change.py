"""Part 5 on users' corpora."""

from __future__ import annotations

import logging
from collections.abc import Iterable

import pandas as pd

from lexsem.errors import InputError, argument, require_counts
from lexsem.formats.corpus import corpus_files, open_corpus
from lexsem.formats.objects import Texts, as_words
from lexsem.formats.output import require_writable
from lexsem.formats.paths import PathLike, optional_path, path_if_any
from lexsem.limits import MAX_COMPARED_BYTES, MAX_TOP, require_within
from lexsem.nlp.networks import network_name
from lexsem.nlp.taggers import Tagger
from lexsem.workflows.arguments import declared_language, target_words

log = logging.getLogger(__name__)
_SHORTLIST = 20


def change(
    first: Texts,
    second: Texts,
    words: str | Iterable[str] | None = None,
    *,
    language: str | None = None,
    encoder: PathLike | None = None,
    top: int | None = None,
    text_column: str | None = None,
    seed: int = 0,
    report: PathLike | None = None,
    encoding: str | None = None,
) -> pd.DataFrame:
    """Rank words by how far their meaning differs between two corpora.

    Args:
        first: a corpus: files, folders, a DataFrame, a list or a Series of texts, or a spaCy `Doc`.
        second: the other corpus, in the same language.
        words: words or phrases, in their dictionary form. By default the common words of both
            corpora are searched.
        language: a code or a tagger's name; by default English.
        encoder: a masked language model, by name or folder. Its token vectors lead the score.
        top: how many words to return; by default all of `words`, or else 20.
        text_column: the name or number of a table's column of text, where that is not plain.
        seed: the same seed gives the same result.
        report: where to write a page with each word's senses by corpus, and typical sentences.
        encoding: of those files that are not in Unicode.

    Returns:
        `word score changed q`; the measures `contexts senses vectors`, and `encoder` if there is
        one; and for each corpus `uses`, its senses' `shares`, the words `near` it and an `example`.
        A word with too few uses comes last, with no score.

    Example:
        >>> change("kitchen.txt", "office.txt", ["mouse", "window"]).changed.tolist()
        [True, False]
    """
    report = optional_path(report, "report")
    require_writable([report], [*corpus_files(first), *corpus_files(second), path_if_any(encoder)])
    require_counts(0, seed=seed)
    require_counts(1, top=1 if top is None else top)
    language = language or declared_language(first) or "en"
    tagger, network = Tagger.choose(language, quick=True), encoder and network_name(encoder)
    asked = None if words is None else target_words(as_words(words, "words"), tagger.language)
    if asked == []:
        raise InputError(f"{argument('words')} names no word. Leave it out to search for some.")
    top = top or (len(asked) if asked else _SHORTLIST)
    require_within(MAX_TOP, max(top, len(asked or ())), "words", "The table", "Ask for fewer.")
    with (
        open_corpus(first, running=True, text_column=text_column, encoding=encoding) as earlier,
        open_corpus(second, running=True, text_column=text_column, encoding=encoding) as later,
    ):
        size = earlier.n_characters + later.n_characters
        require_within(MAX_COMPARED_BYTES, size, "characters", "The pair", "Use a part of each.")
        from lexsem.workflows.corpus_pair import CorpusPair

        pair = CorpusPair([earlier, later], tagger, network)
    comparison = pair.compare(asked, language, top, seed)
    table = pair.table(comparison, asked or (), top)
    found = f"{int(table.changed.sum())} of the {table.score.count()} shown"
    log.info(f"Words compared: {comparison.n_tested:,}. Clearly changed: {found}.")
    if report:
        from lexsem.workflows.change_report import change_report

        change_report(report, pair, comparison, table)
    return table
