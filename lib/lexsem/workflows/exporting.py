"""A model's vectors or lexicon, in the formats that other programs read."""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

from lexsem.errors import InputError, argument, require_optional_counts, warn
from lexsem.formats.lexical_vectors import LexicalVector, write_lexical_vectors
from lexsem.formats.output import destination, require_writable, write_table
from lexsem.formats.paths import PathLike, is_path, optional_path, path_if_any, require_existing
from lexsem.formats.vectors import write_vectors
from lexsem.limits import MAX_ROWS, MAX_WORDS, require_within
from lexsem.loading import as_model
from lexsem.progress import track
from lexsem.workflows.arguments import label, vectors_from
from lexsem.workflows.lexicons import has_topics, require_top, retrieval_option

if TYPE_CHECKING:
    from gensim.models import KeyedVectors

    from lexsem.model import Model
    from lexsem.nasari import Nasari, SenseVectors


def export(
    model: Model | PathLike,
    output: PathLike | None = None,
    *,
    lexicon: bool = False,
    target: bool = False,
    vectors: PathLike | KeyedVectors | None = None,
    top: int = 1,
    retrieval: str | None = None,
    max_words: int | None = None,
    lexical: bool = False,
    encoding: str | None = None,
) -> None:
    """Write mapped source vectors in word2vec format, or a lexicon.

    A model of senses gives its embedded vectors, and those of the words in the same space.

    Args:
        model: what `learn_topics`, `align` or `build_senses` returned, or its file.
        output: the file to write; by default standard output.
        lexicon: write each word's `top` translations instead. A topics model always does, and adds
            each word's `count` in its corpus.
        target: take the target language. Its vectors come in the same space as the mapped ones.
        vectors: new vectors, from the same space as the model's, to write instead of its own.
        top: how many translations a lexicon gives for each word.
        retrieval: for a lexicon from aligned vectors, as for `translate`.
        max_words: only this many of the most frequent words.
        lexical: write a model of senses in NASARI's lexical format instead.
        encoding: of those files that are not in Unicode.

    Returns:
        Nothing: the result is written.

    Example:
        >>> from pathlib import Path
        >>> from lexsem.workflows import align
        >>> export(align("en.vec", "es.vec"), "mapped.vec", max_words=3)
        >>> Path("mapped.vec").read_text().split()[:3]
        ['3', '16', 'dog']
    """
    output, name = optional_path(output, "output"), label(model, "The model")
    require_top(top)
    require_optional_counts(1, max_words=max_words)
    require_writable([output], map(path_if_any, [model, vectors]))
    require_existing(model, vectors)
    families = "BilingualLDA", "Aligner", "SenseVectors"
    fitted = as_model(model, families, "a model from `topics`, `align` or `senses`")
    if hasattr(fitted, "inventory_"):
        if lexicon or target or vectors is not None or max_words or retrieval or top != 1:
            raise InputError(
                f"{name} holds senses, for which the only option is {argument('lexical', True)}."
            )
        return _export_senses(fitted, name, output, lexical)
    if lexical:
        raise InputError(
            f"{argument('lexical', True)} needs a model from `senses`. "
            f"Did you mean {argument('lexicon', True)}?"
        )
    if lexicon or has_topics(fitted):
        if vectors is not None:
            raise InputError("New vectors need an aligned model, and cannot go with a lexicon.")
        fitted = fitted.reversed() if target else fitted
        words = fitted.source_vocabulary_.words[:max_words]
        require_within(
            MAX_ROWS,
            len(words) * top,
            "rows",
            "The lexicon",
            f"Lower {argument('top')} or {argument('max_words')}.",
        )
        table = fitted.translate(words, top=top, **retrieval_option(fitted, retrieval))
        if has_topics(fitted):
            table["count"] = fitted.word_counts(table.word)
        with destination(output) as file:
            write_table(table, file)
        return
    if retrieval:
        raise InputError(
            f"{argument('retrieval')} ranks translations, so needs {argument('lexicon', True)}."
        )
    space = fitted.target_ if target else fitted.source_
    if vectors is not None:
        keyed = vectors_from(vectors, "vectors", max_words or MAX_WORDS, encoding)
        if is_path(vectors) and len(keyed) == MAX_WORDS:
            warn(
                f"Only the first {MAX_WORDS:,} vectors of {vectors} are mapped: that is the limit."
            )
        words, prepared = keyed.index_to_key[:max_words], space.prepare(keyed.vectors[:max_words])
    else:
        words, prepared = space.vocabulary.words[:max_words], space.vectors[:max_words]
    with destination(output) as file:
        moved = fitted.maps_.move_targets(prepared) if target else prepared @ fitted.forward_
        write_vectors(words, moved.numpy(), file)


def _export_senses(senses: SenseVectors, name: str, output: Path | None, lexical: bool) -> None:
    """The embedded vectors in word2vec format or, with `lexical`, NASARI's own lexical format."""
    from lexsem.nasari import Nasari

    if not lexical:
        if senses.embedded_ is None:
            raise InputError(f"{name} has no embedded vectors. Try {argument('lexical', True)}.")
        keyed = senses.keyed_vectors()
        with destination(output) as file:
            write_vectors(keyed.index_to_key, keyed.vectors, file)
    elif isinstance(senses, Nasari):
        with destination(output) as file:
            write_lexical_vectors(_lexical_vectors(senses), file)
    else:
        raise InputError(f"{name} holds DeConf's vectors, which are all embedded.")


def _lexical_vectors(model: Nasari) -> Iterator[LexicalVector]:
    from lexsem.nasari.articles import title_lemma

    inventory = model.inventory_
    for row, name in enumerate(track(inventory.names, "Writing vectors")):
        dimensions, weights = model.lexical_.entries(row)
        terms = (model.terms_[dimension] for dimension in dimensions)
        lemma = next(iter(inventory.lemmas[row]), "")
        # A page's full title is its sense's name or, for vectors that were read in, its gloss.
        title = next((t for t in (inventory.glosses[row], name) if title_lemma(t) == lemma), lemma)
        yield LexicalVector(name, title, dict(zip(terms, weights, strict=True)))
