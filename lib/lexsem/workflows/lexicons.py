"""What a saved model of Part 1 or Part 4 can do: translate, be scored, and be exported."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, TypeAlias

import numpy as np
import pandas as pd

from lexsem.choices import PRIORS, RETRIEVALS
from lexsem.errors import (
    InputError,
    MissingDataError,
    argument,
    require_choice,
    require_counts,
    some,
    warn,
    warn_unknown,
    wrong_type,
)
from lexsem.formats.objects import WordPairs, as_words, is_doc
from lexsem.formats.paths import PathLike, require_existing
from lexsem.limits import MAX_CONTEXT_CHARACTERS, MAX_ROWS, MAX_TOP, require_within
from lexsem.loading import as_model
from lexsem.nlp.spelling import Respeller, lower_case, normalise
from lexsem.nlp.taggers import Tagger
from lexsem.text import fold
from lexsem.vocabulary import seems_reversed
from lexsem.workflows.arguments import (
    dictionary_from,
    label,
    respelled,
)
from lexsem.workflows.topics import as_in_training

if TYPE_CHECKING:
    from spacy.tokens import Doc
    from typing_extensions import TypeIs

    from lexsem.alignment import Aligner
    from lexsem.model import Model
    from lexsem.topics import BilingualLDA

Translator: TypeAlias = "BilingualLDA | Aligner"


def translate(
    model: Translator | PathLike,
    words: str | Iterable[str],
    *,
    context: str | Doc | Iterable[str] | None = None,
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
        context: the sentence in which the words stand, or a list with one for each word. This,
            `candidates`, `prior`, `fusion` and `similarity` need a topics model.
        candidates: the translations to choose between.
        top: how many translations to give for each word.
        prior: "uniform" ignores how common each translation is.
        fusion: one of the paper's models, "direct", "smoothed" or "late", in place of the default.
        similarity: one of the paper's functions, such as "cue", likewise.
        retrieval: for aligned vectors, "csls" (the default), "csls-d" or "nearest".
        reverse: translate from the target language.

    Returns:
        `word rank translation score`, in the order of `words`. An unknown word gets an empty row.
        With a list of sentences, `context` follows.

    Example:
        >>> from lexsem.workflows import align
        >>> translate(align("en.vec", "es.vec"), ["dog", "rain"], top=1).translation.tolist()
        ['perro', 'lluvia']
    """
    require_top(top)
    require_choice("retrieval", fold(retrieval or "csls"), RETRIEVALS)
    require_choice("prior", fold(prior or "counted"), PRIORS)
    fitted, words = open_translator(model, reverse), as_words(words, "words")
    n_rows = len(words) * min(top, len(fitted.target_vocabulary_))
    require_within(MAX_ROWS, n_rows, "rows to fill", "The query", "Ask for fewer translations.")
    named = {"prior": prior, "fusion": fusion, "similarity": similarity}
    options: dict[str, Any] = {
        name: fold(value) for name, value in named.items() if value is not None
    }
    if candidates is not None:
        respell = Respeller(fitted.target_vocabulary_.ids, _language(fitted, "target"))
        options["candidates"] = list(map(respell, as_words(candidates, "candidates")))
    if not has_topics(fitted) and (context is not None or options):
        raise InputError(
            f"{label(model, 'The model')} holds aligned vectors. Only a topics model takes a "
            "context, candidates, a prior, a fusion or a similarity."
        )
    options |= {"top": top, **retrieval_option(fitted, retrieval)}
    keys = _headwords(fitted, words)
    warn_unknown([word for word, key in keys.items() if key is None], "Unknown words")
    asked = pd.DataFrame({"word": words, "key": [keys[word] for word in words]}, dtype=object)
    if context is None:
        answers = [fitted.translate(list(asked.key.dropna().unique()), **options).assign(group=0)]
        asked["group"] = 0
    else:
        assert has_topics(fitted)
        own = not isinstance(context, str) and not is_doc(context)
        sentences = (
            _sentences(context, len(words)) if own else _sentences([context], 1) * len(words)
        )
        asked["group"], distinct = pd.factorize(pd.Series(sentences, dtype=object))
        around, answers = (
            _context_words(fitted, list(distinct)),
            [fitted.translate([]).assign(group=0)],
        )
        for group, keyed in asked.dropna().groupby("group").key:
            given = around[group] if distinct[group] else None
            answers.append(
                fitted.translate(list(keyed.unique()), given, **options).assign(group=group)
            )
        asked = asked.assign(context=sentences) if own else asked
    ranked = pd.concat(answers).rename(columns={"word": "key"}).astype({"key": object})
    table = asked.merge(ranked, "left", ["key", "group"])
    columns = ["word", "rank", "translation", "score", *["context"] * ("context" in table)]
    return table[columns].astype({"rank": "Int64", "score": float})


def evaluate(
    model: Translator | PathLike,
    dictionary: PathLike | WordPairs,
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
        encoding: of those files that are not in Unicode.

    Returns:
        `metric value`: precision at 1, 5 and 10 on the covered words, and coverage, in percent.

    Example:
        >>> from lexsem.workflows import align
        >>> scores = evaluate(align("en.vec", "es.vec"), [("dog", "perro"), ("cat", "lluvia")])
        >>> scores.values[0].tolist()
        ['P@1', 50.0]
    """
    require_existing(model, dictionary)
    from lexsem.evaluation.lexicon import covered, first_correct_rank

    fitted = open_translator(model, reverse)
    languages = [_language(fitted, side) for side in ("source", "target")]
    source, target = fitted.source_vocabulary_, fitted.target_vocabulary_
    given = dictionary_from(dictionary, encoding, languages)
    pairs = [(fold(a), fold(b)) for a, b in respelled(given, source.ids, target.ids, languages)]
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
    if not has_topics(fitted):
        taught = {fold(source[row]) for row in fitted.dictionary_[:, 0].tolist()}
        if seen := [word for word in gold if word in taught]:
            warn(f"The scores flatter the model: its training dictionary had {some(seen)}")
    ranked = fitted.translate(list(gold), top=10, **retrieval_option(fitted, retrieval))
    ranks = first_correct_rank(ranked.assign(translation=ranked.translation.map(fold)), gold)
    metrics = {f"P@{k}": 100 * np.mean(ranks <= k) for k in (1, 5, 10)}
    metrics["coverage"] = 100 * len(gold) / len(listed)
    metrics["P@1 (all words)"] = 100 * np.sum(ranks == 1) / len(listed)
    return pd.DataFrame(metrics.items(), columns=["metric", "value"])


def open_translator(model: Model | PathLike, reverse: bool = False) -> Translator:
    fitted = as_model(model, ("BilingualLDA", "Aligner"), "a model from `topics` or `align`")
    return fitted.reversed() if reverse else fitted


def has_topics(model: Model) -> TypeIs[BilingualLDA]:
    """Without importing Part 1, which aligned vectors have no need of."""
    return hasattr(model, "lexicon_")


def retrieval_option(fitted: Translator, name: str | None) -> dict[str, Any]:
    if name is not None and has_topics(fitted):
        raise InputError("Only aligned vectors take a retrieval, and this is a topics model.")
    return {} if name is None else {"retrieval": fold(name)}


def require_top(top: int) -> None:
    require_counts(1, top=top)
    require_within(MAX_TOP, top, "translations a word", "The query", "Ask for fewer.")


def _language(model: Translator, side: str) -> str:
    record = model.preprocessing.get(side)
    return Tagger(record["tagger"]).language if record else ""


def _headwords(model: Translator, words: Sequence[str]) -> dict[str, str | None]:
    """Each word as the model has it: as typed, in another spelling, or without its inflection."""
    known, language = model.source_vocabulary_, _language(model, "source")
    respell, keys = Respeller(known.ids, language), dict[str, str | None]()
    phrases = model.preprocessing.get("source", {}).get("phrases", {})
    for word in dict.fromkeys(words):
        key = word if word in known and language != "tr" else respell(word)
        if key not in known and language:
            lemma = Tagger(model.preprocessing["source"]["tagger"]).dictionary_form
            parts = lower_case(normalise(word).text, language).replace("-", " ").split()
            lemmas = " ".join(map(lemma, parts))
            key = phrases.get(lemmas) or respell(lemmas)
        keys[word] = key if key in known else None
    return keys


def _sentences(context: Any, n_words: int) -> list[str]:
    if isinstance(context, Mapping) or not isinstance(context, Iterable):
        raise wrong_type("context", context, "a sentence, or a list with one for each word")
    sentences = as_words([item.text if is_doc(item) else item for item in context], "context")
    if len(sentences) != n_words:
        raise InputError(f"There are {n_words:,} words, but {len(sentences):,} sentences.")
    for sentence in sentences:
        require_within(
            MAX_CONTEXT_CHARACTERS, len(sentence), "characters", "The context", "Cut it."
        )
    return sentences


def _context_words(model: BilingualLDA, sentences: Sequence[str]) -> list[list[str]]:
    record = model.preprocessing.get("source")
    if not record:  # fitted to ready-made tokens
        return [sentence.split() for sentence in sentences]
    try:
        tagger = Tagger.from_record(record)
    except MissingDataError as error:
        tagger = Tagger.choose(Tagger(record["tagger"]).language)
        warn(f"Reading the context with {tagger.name}. {error}")
    contexts = as_in_training(sentences, model, tagger)
    pairs = zip(sentences, contexts, strict=True)
    idle = [text for text, words in pairs if text and not model.source_vocabulary_.encode(words)]
    warn_unknown(idle, "The model knows no word of the context")
    return contexts
