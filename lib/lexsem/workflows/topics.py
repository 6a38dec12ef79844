"""Part 1 on users' documents."""

from __future__ import annotations

import logging
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from itertools import compress
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from lexsem.arrays import best_first
from lexsem.errors import (
    InputError,
    argument,
    require_counts,
    require_optional_counts,
    some,
    warn,
    warn_unknown,
    wrong_type,
)
from lexsem.formats.documents import DocumentPair, read_document_pairs
from lexsem.formats.objects import Texts, as_pairs, paths_or_texts
from lexsem.formats.output import require_writable
from lexsem.formats.paths import PathLike, files_in, is_path, optional_path
from lexsem.formats.text_files import read_text
from lexsem.limits import MAX_PAIRED_WORDS, MAX_TEXT_BYTES, MAX_TOPICS, require_within
from lexsem.loading import as_model
from lexsem.nlp.languages import seem_swapped
from lexsem.nlp.phrases import content_words, read_side
from lexsem.nlp.spelling import Respeller
from lexsem.nlp.taggers import Tagger
from lexsem.progress import track
from lexsem.vocabulary import Vocabulary

if TYPE_CHECKING:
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
        languages: the source and the target language, each a code or a tagger's name. A code means
            the language's dictionary, if that will do, since a pipeline takes far longer.
        output: where to save the model.
        n_topics: K; by default one for each pair, up to 300.
        min_count: rarer words are dropped. Unless it is 1, so are words that only one pair has.
        seed: the same seed gives the same model.
        report: where to write a page of topics and translations.
        encoding: of those files that are not in Unicode.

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
    taggers = [Tagger.choose(language, quick=True) for language in languages]
    codes = [tagger.language for tagger in taggers]
    pairs = read_document_pairs(paths, codes, encoding) if paths else _pairs(documents, codes)
    names = [pair.name for pair in pairs]
    sides = [[pair.source for pair in pairs], [pair.target for pair in pairs]]
    del pairs
    _require_fit(sides, codes)
    log.info(f"Reading {len(names):,} pairs with {taggers[0].name} and {taggers[1].name}.")

    read = [read_side(sides.pop(0), tagger) for tagger in taggers]
    has_content = ([not side.function_words.issuperset(d) for d in side.documents] for side in read)
    usable = list(map(all, zip(*has_content, strict=True)))
    if empty := [name for name, kept in zip(names, usable, strict=True) if not kept]:
        warn(f"Left out because one side has no content words: {some(empty)}")
    source, target = (list(compress(side.documents, usable)) for side in read)
    if len(source) < 2:
        raise InputError(f"Topics need at least two pairs of documents; there are {len(source)}.")

    from lexsem.topics import BilingualLDA

    model = BilingualLDA(n_topics=n_topics, min_count=min_count, random_state=seed)
    if min_count and min_count > 1:  # the model does this itself only by default
        source, target = map(_without_private_words, (source, target))
    _, function_words, phrases = zip(*read, strict=True)
    model.fit(source, target, function_words=function_words, phrases=phrases)
    vocabularies = {"source": model.source_vocabulary_, "target": model.target_vocabulary_}
    for (side, known), tagger, found in zip(vocabularies.items(), taggers, phrases, strict=True):
        kept = {" ".join(lemmas): name for lemmas, name in found.items() if name in known.ids}
        model.preprocessing[side] = {**tagger.record(), "phrases": kept}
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

        how = (f"“{tagger.language}” read with {tagger.name}" for tagger in taggers)
        given = " and ".join(map(str, paths)) or "pairs in memory"
        topics_report(report, model, len(source), "{}; source {}, target {}".format(given, *how))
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
        encoding: of those files that are not in Unicode.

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
        given = pd.Series(_read_all(paths, encoding), list(map(str, paths)), object)
    texts = list(given)
    record = reader.preprocessing.get("source")
    words = (
        as_in_training(texts, reader, Tagger.from_record(record))
        if record
        else map(str.split, texts)
    )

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


def as_in_training(texts: Sequence[str], model: BilingualLDA, tagger: Tagger) -> list[list[str]]:
    """Each text's content lemmas, spelled as the `model`'s source words are."""
    respell = Respeller(model.source_vocabulary_.ids, tagger.language)
    return [list(map(respell, words)) for words in content_words(texts, tagger)]


def _without_private_words(documents: list[list[str]]) -> list[list[str]]:
    shared = Vocabulary.from_documents(documents, min_documents=2).ids
    return [[word for word in words if word in shared] for words in documents]


def _require_fit(sides: Sequence[Sequence[str]], codes: Sequence[str]) -> None:
    n_words = sum(max(text.count(" ") + 1, len(text) // 10) for side in sides for text in side)
    require_within(MAX_PAIRED_WORDS, n_words, "words", "The corpus", "Use a part of it.")
    if seem_swapped(sides, codes):
        first, second = codes
        raise InputError(
            f"The two sides look swapped: the first is in {second}, and the second in {first}. "
            f"Give {argument('languages')} in the order of the columns or files."
        )


def _read_all(paths: Sequence[Path], encoding: str | None) -> list[str]:
    texts, size = [], 0
    for path in paths:
        texts.append(read_text(path, encoding))
        size += len(texts[-1])
        require_within(MAX_TEXT_BYTES, size, "characters or more", "The set of files", "Use fewer.")
    return texts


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
