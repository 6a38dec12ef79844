"""What a saved model of Part 1 or Part 4 can do: translate, be scored, and be exported."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeAlias

import numpy as np
import pandas as pd

from lexsem.datasets.taggers import Tagger
from lexsem.errors import (
    InputError,
    MissingDataError,
    ModelFileError,
    require_counts,
    some,
    warn,
    warn_unknown,
)
from lexsem.evaluation.lexicon import first_correct_rank
from lexsem.formats.model_file import model_kind
from lexsem.formats.output import destination, require_writable, write_table
from lexsem.formats.paths import PathLike, optional_path
from lexsem.formats.vectors import read_vectors, write_vectors
from lexsem.formats.word_lists import read_dictionary
from lexsem.limits import MAX_CONTEXT_CHARACTERS, MAX_TOP, MAX_WORDS, require_within
from lexsem.text import fold
from lexsem.topics import BilingualLDA
from lexsem.vocabulary import seems_reversed
from lexsem.workflows.topics import lemmatise

if TYPE_CHECKING:
    from lexsem.alignment import Aligner

Translator: TypeAlias = "BilingualLDA | Aligner"


def translate(
    model: PathLike,
    words: str | Sequence[str],
    *,
    context: str | None = None,
    candidates: Sequence[str] | None = None,
    top: int = 10,
    prior: str | None = None,
    fusion: str | None = None,
    similarity: str | None = None,
    retrieval: str | None = None,
    reverse: bool = False,
) -> pd.DataFrame:
    """`word rank translation score`, in the order of `words`. An unknown word gets an empty row.

    Args:
        context: the sentence in which the words stand. This and the next four need a topics model.
        candidates: the translations to choose between.
        prior: "uniform" ignores how common each translation is.
        fusion: one of the paper's models, "direct", "smoothed" or "late", in place of the default.
        similarity: one of the paper's functions, such as "cue", likewise.
        retrieval: for aligned vectors, "csls" (the default), "csls-d" or "nearest".
        reverse: translate from the target language.
    """
    _require_top(top)
    fitted = _load(Path(model), reverse)
    words = [words] if isinstance(words, str) else list(words)
    named = {"prior": prior, "fusion": fusion, "similarity": similarity}
    options: dict[str, Any] = {
        name: fold(value) for name, value in named.items() if value is not None
    }
    if isinstance(fitted, BilingualLDA):
        keys = {word: _lemma_if_unknown(fitted, word) for word in words}
        around = None if context is None else _context_words(fitted, context)
        options.update(context=around, candidates=candidates)
    elif context is not None or candidates is not None or options:
        raise InputError(
            f"{model} holds aligned vectors. Only a topics model takes a context, "
            "candidates, a prior, a fusion or a similarity."
        )
    else:
        keys = {word: word for word in words}
    unknown = {word: None for word, key in keys.items() if key not in fitted.source_vocabulary_}
    warn_unknown(list(unknown), "Unknown words")
    known = list(dict.fromkeys(key for word, key in keys.items() if word not in unknown))
    ranked = fitted.translate(known, top=top, **options, **_retrieval(fitted, retrieval))
    asked = pd.DataFrame({"word": words, "key": [keys[word] for word in words]}, dtype=object)
    table = asked.merge(ranked.rename(columns={"word": "key"}), "left", "key")
    return table.drop(columns="key").astype({"rank": "Int64", "score": float})


def evaluate(
    model: PathLike,
    dictionary: PathLike,
    *,
    retrieval: str | None = None,
    reverse: bool = False,
    encoding: str | None = None,
) -> pd.DataFrame:
    """`metric value`: precision at 1, 5 and 10 on the covered words, and coverage, in percent.

    A word is covered if the model knows it and at least one of its translations. `retrieval` is
    as for `translate`.
    """
    fitted = _load(Path(model), reverse)
    topics = isinstance(fitted, BilingualLDA)
    records = [fitted.preprocessing.get(side) for side in ("source", "target")]
    languages = [Tagger(record["tagger"]).language for record in records if topics and record]
    pairs = [(fold(a), fold(b)) for a, b in read_dictionary(Path(dictionary), encoding, languages)]
    source, target = fitted.source_vocabulary_, fitted.target_vocabulary_
    gold: dict[str, set[str]] = {}
    for word, translation in pairs:
        if word in source and translation in target:
            gold.setdefault(word, set()).add(fold(target[target.row(translation)]))
    if seems_reversed(pairs, source, target):
        raise InputError(
            f"The columns of {dictionary} seem to be the other way round: try --reverse."
        )
    if not gold:
        raise InputError(f"The model knows no pair of {dictionary}.")
    listed = dict.fromkeys(word for word, _ in pairs)
    warn_unknown([word for word in listed if word not in gold], "Not covered")
    if not isinstance(fitted, BilingualLDA):
        taught = {fold(source[row]) for row in fitted.dictionary_[:, 0].tolist()}
        if seen := [word for word in gold if word in taught]:
            warn(f"The scores flatter the model: its training dictionary had {some(seen)}")
    ranked = fitted.translate(list(gold), top=10, **_retrieval(fitted, retrieval))
    ranks = first_correct_rank(ranked.assign(translation=ranked.translation.map(fold)), gold)
    metrics = {f"P@{k}": 100 * np.mean(ranks <= k) for k in (1, 5, 10)}
    metrics["coverage"] = 100 * len(gold) / len(listed)
    metrics["P@1 (all words)"] = 100 * np.sum(ranks == 1) / len(listed)
    return pd.DataFrame(metrics.items(), columns=["metric", "value"])


def export(
    model: PathLike,
    output: PathLike | None = None,
    *,
    lexicon: bool = False,
    target: bool = False,
    vectors: PathLike | None = None,
    top: int = 1,
    retrieval: str | None = None,
    max_words: int | None = None,
    lexical: bool = False,
    encoding: str | None = None,
) -> None:
    """Write mapped source vectors in word2vec format, to `output` or else to standard output.

    A model of senses gives its embedded vectors, and those of the words in the same space.

    Args:
        lexicon: write each word's `top` translations instead. A topics model always does, and adds
            each word's `count` in its corpus.
        target: take the target language. Its vectors come in the same space as the mapped ones.
        vectors: a file of new vectors, from the same space as the model's, to write instead.
        retrieval: for a lexicon from aligned vectors, as for `translate`.
        max_words: only this many of the most frequent words.
        lexical: write a model of senses in NASARI's lexical format instead.
    """
    model, output, vectors = Path(model), optional_path(output), optional_path(vectors)
    _require_top(top)
    require_counts(1, max_words=1 if max_words is None else max_words)
    require_writable([output], [model, vectors])
    if model_kind(model) in ("Nasari", "DeConf"):
        from lexsem.workflows.sense_export import export_senses

        if lexicon or target or vectors or max_words or retrieval or top != 1:
            raise InputError(f"{model} holds senses, for which the only option is --lexical.")
        return export_senses(model, output, lexical)
    if lexical:
        raise InputError("--lexical needs a model from `senses`. Did you mean --lexicon?")
    fitted = _load(model, reverse=False)
    if lexicon or isinstance(fitted, BilingualLDA):
        if vectors:
            raise InputError("New vectors need an aligned model, and cannot go with a lexicon.")
        fitted = fitted.reversed() if target else fitted
        words = fitted.source_vocabulary_.words[:max_words]
        table = fitted.translate(words, top=top, **_retrieval(fitted, retrieval))
        if isinstance(fitted, BilingualLDA):
            table["count"] = fitted.word_counts(table.word)
        with destination(output) as file:
            write_table(table, file)
        return
    if retrieval:
        raise InputError("--retrieval chooses translations, so it needs --lexicon.")
    space = fitted.target_ if target else fitted.source_
    if vectors:
        keyed = read_vectors(vectors, max_words or MAX_WORDS, encoding)
        if len(keyed) == MAX_WORDS:
            warn(
                f"Only the first {MAX_WORDS:,} vectors of {vectors} are mapped: that is the limit."
            )
        words, prepared = keyed.index_to_key, space.prepare(keyed.vectors)
    else:
        words, prepared = space.vocabulary.words[:max_words], space.vectors[:max_words]
    with destination(output) as file:
        moved = fitted.maps_.move_targets(prepared) if target else prepared @ fitted.forward_
        write_vectors(words, moved.numpy(), file)


def _load(path: Path, reverse: bool) -> Translator:
    kind = model_kind(path)
    fitted: Translator
    if kind == BilingualLDA.__name__:
        fitted = BilingualLDA.load(path)
    else:
        from lexsem.alignment import ALIGNERS

        aligner = next((cls for cls in ALIGNERS.values() if cls.__name__ == kind), None)
        if aligner is None:
            raise ModelFileError(
                f"{path} holds a {kind} model. Translating needs one from `topics` or `align`."
            )
        fitted = aligner.load(path)
    return fitted.reversed() if reverse else fitted


def _retrieval(fitted: Translator, name: str | None) -> dict[str, Any]:
    if name is not None and isinstance(fitted, BilingualLDA):
        raise InputError("Only aligned vectors take a retrieval, and this is a topics model.")
    return {} if name is None else {"retrieval": fold(name)}


def _require_top(top: int) -> None:
    require_counts(1, top=top)
    require_within(MAX_TOP, top, "translations a word", "The query", "Ask for fewer.")


def _lemma_if_unknown(model: BilingualLDA, word: str) -> str:
    record = model.preprocessing.get("source")
    if word in model.source_vocabulary_ or not record:
        return word
    return Tagger(record["tagger"]).dictionary_form(fold(word))


def _context_words(model: BilingualLDA, context: str) -> list[str]:
    require_within(MAX_CONTEXT_CHARACTERS, len(context), "characters", "The context", "Cut it.")
    record = model.preprocessing.get("source")
    if not record:  # fitted to ready-made tokens
        return context.split()
    try:
        tagger = Tagger.from_record(record)
    except MissingDataError as error:
        tagger = Tagger.choose(Tagger(record["tagger"]).language)
        warn(f"Reading the context with {tagger.name}. {error}")
    [words] = lemmatise([context], tagger)
    if not model.source_vocabulary_.encode(words):
        warn("The model knows no word of the context.")
    return words
