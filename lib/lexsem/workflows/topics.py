"""Part 1 on users' documents."""

import logging
import sys
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from itertools import compress
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from lexsem.arrays import best_first
from lexsem.errors import (
    InputError,
    require_counts,
    require_optional_counts,
    some,
    warn,
    warn_unknown,
    wrong_type,
)
from lexsem.formats.documents import DocumentPair, files_in, read_document_pairs
from lexsem.formats.objects import Texts, as_pairs, paths_or_texts
from lexsem.formats.output import require_writable
from lexsem.formats.paths import PathLike, is_path, optional_path
from lexsem.formats.text_files import read_texts
from lexsem.limits import MAX_TOPICS, require_within
from lexsem.loading import as_model
from lexsem.nlp.passages import Passage, map_passages
from lexsem.nlp.taggers import Tagger
from lexsem.progress import track
from lexsem.text import Token, compose, content_lemmas
from lexsem.topics import BilingualLDA

log = logging.getLogger(__name__)
_LEAST_SUPPORTED = 0.15


def learn_topics(
    documents: PathLike | Iterable[Any] | pd.DataFrame,
    languages: Sequence[str],
    output: PathLike | None = None,
    *,
    n_topics: int | None = None,
    min_count: int | None = None,
    seed: int = 0,
    report: PathLike | None = None,
    encoding: str | None = None,
) -> BilingualLDA:
    """Fit bilingual topics to paired documents, and save the model to `output`.

    Args:
        documents: two folders, two files of parallel lines, or one file of pairs. In memory: a list
            of pairs of texts, a DataFrame with a column for each language, or two lists of texts.
        languages: the source and the target language, each a code or a tagger's name.
        output: where to save the model.
        n_topics: K; by default one for each pair, up to 300.
        min_count: rarer words are dropped. By default 5, or 2 below 100,000 content words.
        seed: the same seed gives the same model.
        report: where to write a page of topics and translations.
        encoding: of the files; by default Unicode, or else Windows-1252.

    Returns:
        The fitted model.

    Example:
        >>> import pandas as pd
        >>> pairs = pd.read_csv("pairs.tsv", sep="\\t")
        >>> model = learn_topics(pairs, ["simplemma:es", "simplemma:en"])
        >>> model.translate("queso", top=1).translation.tolist()
        ['cheese']
    """
    output, report = optional_path(output, "output"), optional_path(report, "report")
    paths = _paths(documents)
    require_writable([output, report], paths)
    require_counts(0, seed=seed)
    require_optional_counts(1, n_topics=n_topics, min_count=min_count)
    require_within(MAX_TOPICS, n_topics or 0, "topics", "The model", "Ask for fewer.")
    if isinstance(languages, str) or len(languages) != 2:
        raise InputError(f'Give two languages, like ("es", "en"); got {languages!r}.')
    taggers = [Tagger.choose(language) for language in languages]
    codes = [tagger.language for tagger in taggers]
    pairs = read_document_pairs(paths, codes, encoding) if paths else _pairs(documents, codes)
    log.info(f"Reading {len(pairs):,} pairs with {taggers[0].name} and {taggers[1].name}.")

    source = lemmatise([pair.source for pair in pairs], taggers[0])
    target = lemmatise([pair.target for pair in pairs], taggers[1])
    usable = [bool(ours and theirs) for ours, theirs in zip(source, target, strict=True)]
    if empty := [pair.name for pair, kept in zip(pairs, usable, strict=True) if not kept]:
        warn(f"Left out because one side has no content words: {some(empty)}")
    source, target = (list(compress(side, usable)) for side in (source, target))
    if len(source) < 2:
        raise InputError(f"Topics need at least two pairs of documents; there are {len(source)}.")

    model = BilingualLDA(n_topics=n_topics, min_count=min_count, random_state=seed)
    model.fit(source, target)
    model.preprocessing.update(source=taggers[0].record(), target=taggers[1].record())
    log.info(
        f"Learned {model.n_topics_} topics over {len(model.source_vocabulary_):,} source and "
        f"{len(model.target_vocabulary_):,} target words."
    )
    if doubt := too_little_text(model):
        warn(doubt)
    if output:
        model.save(output)
    if report:
        from lexsem.workflows.reports import topics_report

        topics_report(report, model, len(source))
    return model


def too_little_text(model: BilingualLDA) -> str:
    """What to tell the user if the pairs support hardly any translation, or else nothing."""
    share = model.supported_share()
    if share >= _LEAST_SUPPORTED:
        return ""
    return (
        f"This corpus is too small to learn translations from, or its pairs do not match: only "
        f"{share:.0%} of its commonest words have one that is more than a guess. Give more pairs, "
        "or cut long translated documents into short matching passages."
    )


def document_topics(
    model: BilingualLDA | PathLike,
    documents: Texts,
    *,
    top: int = 3,
    reverse: bool = False,
    encoding: str | None = None,
) -> pd.DataFrame:
    """The main topics of new documents: those of the model's first chain, as in its report.

    Args:
        model: what `learn_topics` returned, or its file.
        documents: files or folders; or else a list or a Series of texts, or a spaCy `Doc`.
        top: how many topics to give for each document.
        reverse: the documents are in the target language.
        encoding: of the files; by default Unicode, or else Windows-1252.

    Returns:
        `document topic share source_words target_words`. A document is named by its path, its
        position or its label in the Series. One with no known word gets an empty row.

    Example:
        >>> from lexsem.workflows import learn_topics
        >>> model = learn_topics("pairs.tsv", ["simplemma:es", "simplemma:en"], n_topics=6)
        >>> document_topics(model, ["El pescador vio un pez.", "Llueve y hay nieve."], top=1).shape
        (2, 5)
    """
    require_counts(1, top=top)
    fitted = as_model(model, ("BilingualLDA",), "a model from `topics`")
    reader = fitted.reversed() if reverse else fitted
    given = paths_or_texts(documents, "documents")
    if isinstance(given, list):
        paths = [file for p in given for file in (files_in(p) if p.is_dir() else [p])]
        given = pd.Series(read_texts(paths, encoding), list(map(str, paths)), object)
    texts = list(given)
    record = reader.preprocessing.get("source")
    words = lemmatise(texts, Tagger.from_record(record)) if record else [t.split() for t in texts]

    @cache
    def describe(topic: int) -> list[str]:
        table = fitted.top_words(topic, 5)
        return [" ".join(table[side].dropna()) for side in ("source", "target")]

    rows: list[tuple[object, ...]] = []
    for name, document in zip(track(given.index, "Documents"), words, strict=True):
        theta = reader.transform([document])[0, : fitted.n_topics_] * fitted.n_chains
        if np.isnan(theta).any():
            rows.append((name, None, np.nan, None, None))
        else:
            rows += [(name, k, theta[k], *describe(k)) for k in best_first(theta, top)]
    warn_unknown([str(row[0]) for row in rows if row[1] is None], "The model knows no word of")
    table = pd.DataFrame(
        rows, columns=["document", "topic", "share", "source_words", "target_words"]
    )
    return table.astype({"topic": "Int64"})


def lemmatise(texts: Sequence[str], tagger: Tagger) -> list[list[str]]:
    """Each text's content lemmas."""
    return map_passages(_content_words, list(map(compose, texts)), tagger)


def _content_words(passage: Passage, tokens: list[Token]) -> list[str]:
    return list(map(sys.intern, content_lemmas(tokens)))  # a repeated word is stored once


def _paths(documents: object) -> list[Path]:
    listed: Any = documents if isinstance(documents, list | tuple) else [documents]
    return list(map(Path, listed)) if all(map(is_path, listed)) else []


def _pairs(documents: Any, languages: Sequence[str]) -> list[DocumentPair]:
    if isinstance(documents, Mapping):
        documents = pd.DataFrame(documents)
    if not isinstance(documents, Iterable):
        taken = "one or two paths, a list of pairs of texts, a DataFrame, or two lists of texts"
        raise wrong_type("documents", documents, taken)
    sides = documents if isinstance(documents, list | tuple) else []
    if len(sides) == 2 and all(isinstance(side, list | pd.Series) for side in sides):
        if len(sides[0]) != len(sides[1]):
            raise InputError(
                "The two lists of documents differ in length, so they cannot be paired."
            )
        if all(isinstance(side, list) and len(side) == 2 for side in sides):
            raise InputError("These may be two pairs or two sides. Give each pair as a tuple.")
        documents = zip(*sides, strict=True)
    pairs = as_pairs(documents, "documents", str, languages)
    return [DocumentPair(f"pair {number}", *pair) for number, pair in enumerate(pairs, start=1)]
