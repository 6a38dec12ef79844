"""Part 1 on users' documents."""

import logging
import sys
from collections.abc import Sequence, Sized
from functools import cache
from itertools import compress

import numpy as np
import pandas as pd

from lexsem.arrays import best_first
from lexsem.datasets.passages import Passage, map_passages
from lexsem.datasets.taggers import Tagger
from lexsem.errors import InputError, require_counts, some, warn, warn_unknown
from lexsem.formats.documents import files_in, read_document_pairs
from lexsem.formats.output import require_writable
from lexsem.formats.paths import PathLike, as_paths, optional_path
from lexsem.formats.text_files import read_texts
from lexsem.limits import MAX_TOPICS, require_within
from lexsem.progress import track
from lexsem.text import Token, compose, content_lemmas
from lexsem.topics import BilingualLDA

log = logging.getLogger(__name__)
_LARGE_CORPUS = 100_000  # words a side
_COMMON_WORDS, _LEAST_SUPPORTED = 500, 0.15


def learn_topics(
    documents: PathLike | Sequence[PathLike],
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
        documents: two folders, two files of parallel lines, or one TSV or JSON Lines file.
        languages: the source and the target language, each a code or a tagger's name.
        n_topics: K; by default one for each pair, up to 300.
        min_count: rarer words are dropped. By default 5, or 2 below 100,000 content words.
        report: where to write a page of topics and translations.
    """
    paths, output, report = as_paths(documents), optional_path(output), optional_path(report)
    require_writable([output, report], paths)
    require_counts(0, seed=seed)
    require_counts(
        1, **{k: v for k, v in [("n_topics", n_topics), ("min_count", min_count)] if v is not None}
    )
    require_within(MAX_TOPICS, n_topics or 0, "topics", "The model", "Ask for fewer.")
    if isinstance(languages, str) or len(languages) != 2:
        raise InputError(f'Give two languages, like ("es", "en"); got {languages!r}.')
    taggers = [Tagger.choose(language) for language in languages]
    pairs = read_document_pairs(paths, [tagger.language for tagger in taggers], encoding)
    log.info(f"Reading {len(pairs):,} pairs with {taggers[0].name} and {taggers[1].name}.")

    source = lemmatise([pair.source for pair in pairs], taggers[0])
    target = lemmatise([pair.target for pair in pairs], taggers[1])
    usable = [bool(ours and theirs) for ours, theirs in zip(source, target, strict=True)]
    if empty := [pair.name for pair, kept in zip(pairs, usable, strict=True) if not kept]:
        warn(f"Left out because one side has no content words: {some(empty)}")
    source, target = (list(compress(side, usable)) for side in (source, target))
    if len(source) < 2:
        raise InputError(f"Topics need at least two pairs of documents; there are {len(source)}.")

    model = default_settings(source, target)
    model.set_params(
        n_topics=n_topics or model.n_topics,
        min_count=min_count or model.min_count,
        random_state=seed,
    ).fit(source, target)
    model.preprocessing.update(source=taggers[0].record(), target=taggers[1].record())
    log.info(
        f"Learned {model.n_topics} topics over {len(model.source_vocabulary_):,} source and "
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


def supported_share(model: BilingualLDA) -> float:
    """The share of the commonest source words whose best link is more likely real than not."""
    return float(np.mean(model.lexicon_.confidence[:_COMMON_WORDS] > 0.5))


def too_little_text(model: BilingualLDA) -> str:
    """What to tell the user if the pairs support hardly any translation, or else nothing."""
    share = supported_share(model)
    if share >= _LEAST_SUPPORTED:
        return ""
    return (
        f"This corpus is too small to learn translations from, or its pairs do not match: only "
        f"{share:.0%} of its commonest words have one that is more than a guess. Give more pairs, "
        "or cut long translated documents into short matching passages."
    )


def default_settings(source: Sequence[Sized], target: Sequence[Sized]) -> BilingualLDA:
    """An unfitted model that suits the size of these paired documents."""
    large = min(sum(map(len, side)) for side in (source, target)) >= _LARGE_CORPUS
    return BilingualLDA(
        n_topics=min(BilingualLDA.n_topics, len(source)),
        min_count=BilingualLDA.min_count if large else 2,
    )


def document_topics(
    model: PathLike,
    documents: PathLike | Sequence[PathLike],
    *,
    top: int = 3,
    reverse: bool = False,
    encoding: str | None = None,
) -> pd.DataFrame:
    """The main topics of new files: `document topic share source_words target_words`.

    Topics are those of the model's first chain, as in its report. With `reverse`, the documents are
    in the target language. A document with no known word gets an empty row.
    """
    require_counts(1, top=top)
    fitted = BilingualLDA.load(model)
    reader = fitted.reversed() if reverse else fitted
    paths = [file for p in as_paths(documents) for file in (files_in(p) if p.is_dir() else [p])]
    texts = read_texts(paths, encoding)
    record = reader.preprocessing.get("source")
    words = lemmatise(texts, Tagger.from_record(record)) if record else [t.split() for t in texts]

    @cache
    def describe(topic: int) -> list[str]:
        table = fitted.top_words(topic, 5)
        return [" ".join(table[side].dropna()) for side in ("source", "target")]

    rows: list[tuple[object, ...]] = []
    for path, document in zip(track(paths, "Documents"), words, strict=True):
        theta = reader.transform([document])[0, : fitted.n_topics] * fitted.n_chains
        if np.isnan(theta).any():
            rows.append((str(path), None, np.nan, None, None))
        else:
            rows += [(str(path), k, theta[k], *describe(k)) for k in best_first(theta, top)]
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
