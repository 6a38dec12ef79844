"""Part 2 on users' corpora."""

from __future__ import annotations

from collections.abc import Generator, Iterable
from contextlib import nullcontext
from typing import TYPE_CHECKING

import pandas as pd

from lexsem.errors import require_counts
from lexsem.formats.atomic import staged_text
from lexsem.formats.corpus import corpus_files, open_corpus
from lexsem.formats.objects import Texts
from lexsem.formats.output import require_writable
from lexsem.formats.paths import PathLike, optional_path, path_if_any, require_existing
from lexsem.limits import MAX_SENSES, require_within
from lexsem.nlp.networks import network_name
from lexsem.nlp.taggers import Tagger
from lexsem.nlp.word_classes import class_letters
from lexsem.workflows.arguments import declared_language

if TYPE_CHECKING:
    from lexsem.nasari import SenseVectors


def disambiguate(
    text: Texts,
    *,
    model: SenseVectors | PathLike | None = None,
    language: str | None = None,
    pos: str | Iterable[str] | None = None,
    encoder: PathLike | None = None,
    top: int = 1,
    conllu: PathLike | None = None,
    text_column: str | None = None,
    encoding: str | None = None,
) -> pd.DataFrame:
    """Choose a sense for each content word of a corpus.

    Args:
        text: a corpus: files, folders, a DataFrame, a list or a Series of texts, or a spaCy `Doc`.
        model: sense vectors, or their file; by default WordNet's.
        language: a code that the model has words for, or a tagger's name. By default the `Doc`'s,
            or else the model's own.
        pos: only words of these classes: "noun", "verb", "adjective" or "adverb".
        encoder: a masked language model, by name or folder. It is slower, and right more often.
        top: how many senses to give for each word.
        conllu: where to write the tokens with their senses, as CoNLL-U.
        text_column: the name or number of a table's column of text, where that is not plain.
        encoding: of those files that are not in Unicode.

    Returns:
        `start end word sense gloss score lemma pos key unsure`. The first two count characters
        from 0, a line end being one. `key` is WordNet's sense key. Any runners-up follow, as
        `sense2 score2` and so on, and then, if the corpus is more than one text, `line` and each
        text's metadata.

    Example:
        >>> disambiguate(["She drank cold lemonade."]).sense.tolist()
        ['drink.v.01', 'cold.a.01', 'lemonade.n.01']
    """
    parts = disambiguate_in_parts(
        text, model, language, pos, encoder, top, conllu, text_column, encoding
    )
    return pd.concat(parts, ignore_index=True)


def disambiguate_in_parts(
    text: Texts,
    model: SenseVectors | PathLike | None,
    language: str | None,
    pos: str | Iterable[str] | None,
    encoder: PathLike | None,
    top: int,
    conllu: PathLike | None,
    text_column: str | None,
    encoding: str | None,
) -> Generator[pd.DataFrame, None, None]:
    """The table of `disambiguate`, in parts. Memory does not grow with the corpus."""
    require_existing(model)
    require_counts(1, top=top)
    require_within(MAX_SENSES, top, "senses a word", "The table", "Ask for fewer.")
    classes, conllu = class_letters(pos), optional_path(conllu, "conllu")
    require_writable([conllu], [*corpus_files(text), *map(path_if_any, (model, encoder))])
    encoder, language = encoder and network_name(encoder), language or declared_language(text)
    reader = Tagger.choose(language) if language else None
    with (
        open_corpus(text, running=True, text_column=text_column, encoding=encoding) as corpus,
        staged_text(conllu) if conllu else nullcontext() as file,
    ):
        from lexsem.workflows.sense_conllu import ConlluWriter
        from lexsem.workflows.word_senses import SenseChooser, word_senses

        chooser = SenseChooser(model, reader.language if reader else None, classes, encoder)
        writer = ConlluWriter()
        for part in word_senses(corpus, chooser, reader or Tagger.choose(chooser.language), top):
            if file:
                file.writelines(writer.sentences(part))
            yield part.table
