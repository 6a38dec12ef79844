"""What a saved model of Part 1 or Part 4 can do: translate, be scored, and be exported."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, TypeAlias

import numpy as np
import pandas as pd

from lexsem.errors import (
    InputError,
    MissingDataError,
    argument,
    require_counts,
    require_type,
    some,
    warn,
    warn_unknown,
)
from lexsem.evaluation.lexicon import covered, first_correct_rank
from lexsem.formats.objects import WordPairs, as_words, is_doc
from lexsem.formats.paths import PathLike
from lexsem.limits import MAX_CONTEXT_CHARACTERS, MAX_TOP, require_within
from lexsem.loading import as_model
from lexsem.model import Model
from lexsem.nlp.taggers import Tagger
from lexsem.text import fold
from lexsem.topics import BilingualLDA
from lexsem.vocabulary import seems_reversed
from lexsem.workflows.arguments import (
    dictionary_from,
    label,
)
from lexsem.workflows.topics import lemmatise

if TYPE_CHECKING:
    from spacy.tokens import Doc

    from lexsem.alignment import Aligner

Translator: TypeAlias = "BilingualLDA | Aligner"


def translate(
    model: "Translator | PathLike",
    words: str | Iterable[str],
    *,
    context: "str | Doc | None" = None,
    candidates: Iterable[str] | None = None,
    top: int = 10,
    prior: str | None = None,
    fusion: str | None = None,
    similarity: str | None = None,
    retrieval: str | None = None,
    reverse: bool = False,
) -> pd.DataFrame:
    """Rank the translations of words, with a topics model or with aligned vectors.

    Args:
        model: what `learn_topics` or `align` returned, or its file.
        words: a word, or a list or a Series of them.
        context: the sentence in which the words stand. This, `candidates`, `prior`, `fusion` and
            `similarity` need a topics model.
        candidates: the translations to choose between.
        top: how many translations to give for each word.
        prior: "uniform" ignores how common each translation is.
        fusion: one of the paper's models, "direct", "smoothed" or "late", in place of the default.
        similarity: one of the paper's functions, such as "cue", likewise.
        retrieval: for aligned vectors, "csls" (the default), "csls-d" or "nearest".
        reverse: translate from the target language.

    Returns:
        `word rank translation score`, in the order of `words`. An unknown word gets an empty row.

    Example:
        >>> from lexsem.workflows import align
        >>> translate(align("en.vec", "es.vec"), ["dog", "rain"], top=1).translation.tolist()
        ['perro', 'lluvia']
    """
    require_top(top)
    fitted = open_translator(model, reverse)
    words = as_words(words, "words")
    candidates = None if candidates is None else as_words(candidates, "candidates")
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
            f"{label(model, 'The model')} holds aligned vectors. Only a topics model takes a "
            "context, candidates, a prior, a fusion or a similarity."
        )
    else:
        keys = {word: word for word in words}
    unknown = {word: None for word, key in keys.items() if key not in fitted.source_vocabulary_}
    warn_unknown(list(unknown), "Unknown words")
    known = list(dict.fromkeys(key for word, key in keys.items() if word not in unknown))
    ranked = fitted.translate(known, top=top, **options, **retrieval_option(fitted, retrieval))
    asked = pd.DataFrame({"word": words, "key": [keys[word] for word in words]}, dtype=object)
    table = asked.merge(ranked.rename(columns={"word": "key"}), "left", "key")
    return table.drop(columns="key").astype({"rank": "Int64", "score": float})


def evaluate(
    model: "Translator | PathLike",
    dictionary: "PathLike | WordPairs",
    *,
    retrieval: str | None = None,
    reverse: bool = False,
    encoding: str | None = None,
) -> pd.DataFrame:
    """Score a model against a dictionary.

    A word is covered if the model knows it and at least one of its translations.

    Args:
        model: what `learn_topics` or `align` returned, or its file.
        dictionary: the right answers: a file, a list of pairs, a dict or a DataFrame.
        retrieval: as for `translate`.
        reverse: translate from the target language.
        encoding: of the files; by default Unicode, or else Windows-1252.

    Returns:
        `metric value`: precision at 1, 5 and 10 on the covered words, and coverage, in percent.

    Example:
        >>> from lexsem.workflows import align
        >>> scores = evaluate(align("en.vec", "es.vec"), [("dog", "perro"), ("cat", "lluvia")])
        >>> scores.values[0].tolist()
        ['P@1', 50.0]
    """
    fitted = open_translator(model, reverse)
    topics = isinstance(fitted, BilingualLDA)
    records = [fitted.preprocessing.get(side) for side in ("source", "target")]
    languages = [Tagger(record["tagger"]).language for record in records if topics and record]
    pairs = [(fold(a), fold(b)) for a, b in dictionary_from(dictionary, encoding, languages)]
    source, target = fitted.source_vocabulary_, fitted.target_vocabulary_
    listed, name = dict[str, set[str]](), label(dictionary, "the dictionary")
    for word, translation in pairs:
        listed.setdefault(word, set()).add(translation)
    gold = {
        word: {fold(target[target.row(translation)]) for translation in translations}
        for word, translations in covered(listed, source, target).items()
    }
    if seems_reversed(pairs, source, target):
        raise InputError(
            f"The columns of {name} seem to be the other way round: "
            f"try {argument('reverse', True)}."
        )
    if not gold:
        raise InputError(f"The model knows no pair of {name}.")
    warn_unknown([word for word in listed if word not in gold], "Not covered")
    if not isinstance(fitted, BilingualLDA):
        taught = {fold(source[row]) for row in fitted.dictionary_[:, 0].tolist()}
        if seen := [word for word in gold if word in taught]:
            warn(f"The scores flatter the model: its training dictionary had {some(seen)}")
    ranked = fitted.translate(list(gold), top=10, **retrieval_option(fitted, retrieval))
    ranks = first_correct_rank(ranked.assign(translation=ranked.translation.map(fold)), gold)
    metrics = {f"P@{k}": 100 * np.mean(ranks <= k) for k in (1, 5, 10)}
    metrics["coverage"] = 100 * len(gold) / len(listed)
    metrics["P@1 (all words)"] = 100 * np.sum(ranks == 1) / len(listed)
    return pd.DataFrame(metrics.items(), columns=["metric", "value"])


def open_translator(model: "Model | PathLike", reverse: bool = False) -> Translator:
    fitted = as_model(model, ("BilingualLDA", "Aligner"), "a model from `topics` or `align`")
    return fitted.reversed() if reverse else fitted


def retrieval_option(fitted: Translator, name: str | None) -> dict[str, Any]:
    if name is not None and isinstance(fitted, BilingualLDA):
        raise InputError("Only aligned vectors take a retrieval, and this is a topics model.")
    return {} if name is None else {"retrieval": fold(name)}


def require_top(top: int) -> None:
    require_counts(1, top=top)
    require_within(MAX_TOP, top, "translations a word", "The query", "Ask for fewer.")


def _lemma_if_unknown(model: BilingualLDA, word: str) -> str:
    record = model.preprocessing.get("source")
    if word in model.source_vocabulary_ or not record:
        return word
    return Tagger(record["tagger"]).dictionary_form(fold(word))


def _context_words(model: BilingualLDA, context: Any) -> list[str]:
    context = context.text if is_doc(context) else context
    require_type("context", context, str, "a sentence, as a string or a spaCy Doc")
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
