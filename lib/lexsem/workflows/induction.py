"""Part 3 on users' text."""

import logging
import re
from bisect import bisect_right
from collections.abc import Collection, Iterable, Sequence
from functools import lru_cache, partial
from itertools import accumulate, product
from pathlib import Path
from typing import Any, NamedTuple

import pandas as pd

from lexsem.errors import (
    InputError,
    argument,
    require_counts,
    require_optional_counts,
    some,
    warn,
    warn_unknown,
)
from lexsem.formats.objects import Texts, as_words, is_doc, paths_or_texts
from lexsem.formats.output import require_writable
from lexsem.formats.paths import PathLike, optional_path, path_if_any
from lexsem.formats.text_files import read_text, split_lines
from lexsem.induction import SenseModel, WordSenses, extract_features
from lexsem.induction.words import describe_senses
from lexsem.limits import MAX_CONTEXT_CHARACTERS, MAX_SENSES, require_within
from lexsem.loading import as_model
from lexsem.nlp.passages import Passage, map_passages
from lexsem.nlp.taggers import Tagger
from lexsem.text import Occurrence, Token, compose, fold
from lexsem.workflows.arguments import declared_language, label
from lexsem.workflows.layers import recorded_layers, sense_layers

log = logging.getLogger(__name__)
_HUB_NAME = re.compile(r"(\w[\w.-]*/)?\w[\w.-]*")
_REACH = 30  # tokens kept on each side: the widest layer's


class _Use(NamedTuple):
    word: str
    place: int  # a character in the text, and later a line
    occurrence: Occurrence

    def __reduce__(self) -> tuple[Any, ...]:
        return _use, tuple(self)  # uses from other processes share their tokens too


@lru_cache(maxsize=2**18)
def _shared(token: Token) -> Token:
    return token


def _use(word: str, place: int, occurrence: Occurrence) -> _Use:
    """Most tokens repeat, so uses share one copy of each."""
    return _Use(word, place, occurrence._replace(tokens=list(map(_shared, occurrence.tokens))))


def induce(
    text: Texts,
    words: str | Iterable[str] = (),
    *,
    raw: bool = False,
    language: str | None = None,
    n_senses: int | None = None,
    substitutes: PathLike | None = None,
    save: PathLike | None = None,
    model: WordSenses | SenseModel | PathLike | None = None,
    seed: int = 0,
    report: PathLike | None = None,
    encoding: str | None = None,
) -> pd.DataFrame:
    """Find the senses of `words`, or apply those of a `model`.

    Args:
        text: a file of one context a line, or a list or a Series of contexts. Each gets one row for
            each word, about its first use there. A spaCy `Doc` is running text.
        words: in their dictionary form. With a `model`, by default all of its words; if it
            learned several from running text, `raw` is then implied.
        raw: the text is running text, and each use gets a row.
        language: a code or a tagger's name; by default English, or the `model`'s.
        n_senses: by default it is chosen for each word.
        substitutes: a masked language model, by name or folder, whose guesses describe the uses.
            With a `model`, where to find the one that it was fitted with.
        save: where to save the model.
        model: senses that were found before, or their file.
        seed: the same seed gives the same senses.
        report: where to write a page of senses with example sentences.
        encoding: of the files; by default Unicode, or else Windows-1252.

    Returns:
        `line word sense probability`. The table's `attrs["words"]` maps each word to its number of
        `uses`, of `senses`, and their `distinctness`.

    Example:
        >>> from pathlib import Path
        >>> contexts = Path("bank.txt").read_text().splitlines()
        >>> table = induce(contexts, "bank", language="simplemma:en", n_senses=2)
        >>> len(table), table.sense.nunique()
        (32, 2)
    """
    given, path = paths_or_texts(text, "text"), label(text, "the text")
    save, report = optional_path(save, "save"), optional_path(report, "report")
    require_writable(
        [save, report], [*(given if isinstance(given, list) else []), path_if_any(model)]
    )
    raw, language = raw or is_doc(text), language or declared_language(text)
    require_counts(0, seed=seed)
    require_optional_counts(1, n_senses=n_senses)
    require_within(MAX_SENSES, n_senses or 0, "senses", "The model", "Ask for fewer.")
    targets = list(dict.fromkeys(fold(word).strip() for word in as_words(words, "words")))
    network = _network_name(substitutes)
    if model:
        if save or n_senses:
            raise InputError("A saved model fixes the senses, and is not saved again.")
        senses = _load(model, targets)
        if not targets and len(senses.models_) > 1:
            raw = raw or senses.preprocessing.get("raw", True)
        targets, tagger = targets or list(senses.models_), _tagger_for(senses, language)
        names = next(iter(senses.models_.values())).vocabularies_
        if network and "substitutes" not in names:
            raise InputError(
                f"{label(model, 'The model')} was fitted without substitutes, so cannot use them."
            )
        network = network or _network_name(senses.preprocessing.get("substitutes"))
        layers = recorded_layers(names, tagger, network)
    else:
        tagger = Tagger.choose(language or "en")
        targets, layers = _single_words(targets, tagger), sense_layers(tagger.name, network)

    if isinstance(given, list) or is_doc(text):
        texts = [read_text(file, encoding) for file in given] if isinstance(given, list) else given
        lines = [line for whole in texts for line in split_lines(whole)]
    else:
        lines = [" ".join(context.split()) + "\n" * raw for context in given]
    uses, n_lines = (_uses_in_text if raw else _uses_by_line)(lines, path, targets, tagger)
    occurrences: dict[str, list[Occurrence]] = {}
    for use in uses:
        occurrences.setdefault(use.word, []).append(use.occurrence)
    if not model:
        enough = _enough_to_learn_from(occurrences, targets, n_senses or 2, path)
        senses = WordSenses(n_senses=n_senses, random_state=seed)
        senses.fit({word: extract_features(found, layers) for word, found in enough.items()})
        senses.preprocessing.update(tagger=tagger.record(), substitutes=network, raw=raw)
        log.info(f"Read with {tagger.name}, {'as running text' if raw else 'one context a line'}.")
        for word, fitted in senses.models_.items():
            log.info(f"{word}: {describe_senses(fitted)}")
        if not n_senses and any(len(m.shares_) == 1 for m in senses.models_.values()):
            remedy = f"To divide a word anyway, give {argument('n_senses')}."
            log.info(f"Fine or rare senses can be missed. {remedy}")
        if save:
            senses.save(save)
    elif raw:
        warn_unknown([word for word in targets if word not in occurrences], f"{path} never uses")

    labels = {
        word: senses.label(word, extract_features(found, layers) if model else None)
        for word, found in occurrences.items()
        if word in senses.models_
    }
    if report:
        from lexsem.workflows.reports import senses_report

        senses_report(report, senses, occurrences, labels, is_training_text=not model)
    answers = {word: table.itertuples(index=False) for word, table in labels.items()}
    rows = [
        (u.place, u.word, *(next(answers[u.word]) if u.word in answers else (None, None)))
        for u in uses
    ]
    if not raw:
        answered = {row[:2]: row for row in rows}
        places = product(range(1, n_lines + 1), targets)
        rows = [answered.get(place, (*place, None, None)) for place in places]
    table = pd.DataFrame(rows, columns=["line", "word", "sense", "probability"])
    table.attrs["words"] = senses.summary().set_index("word").to_dict("index")
    return table.astype({"sense": "Int64", "probability": float})


def _network_name(substitutes: PathLike | None) -> str | None:
    """A folder in full, so that a saved model finds it from anywhere."""
    if substitutes is None:
        return None
    folder = Path(substitutes).expanduser()
    if folder.is_dir():
        return str(folder.resolve())
    if not _HUB_NAME.fullmatch(str(substitutes)):
        raise InputError(
            f"{substitutes} is neither a folder nor the name of a Hugging Face model. Give one of "
            f"those as {argument('substitutes')}."
        )
    return str(substitutes)


def _load(model: Any, targets: Sequence[str]) -> WordSenses:
    fitted = as_model(model, ("WordSenses", "SenseModel"), "senses from `induce`")
    name = label(model, "The model")
    if isinstance(fitted, WordSenses):
        if strangers := [word for word in targets if word not in fitted.models_]:
            raise InputError(
                f"{name} knows {some(list(fitted.models_))}, but not {some(strangers)}."
            )
        return fitted
    if len(targets) != 1:
        raise InputError(
            f"{name} does not say which word it is about. Name it with {argument('words')}."
        )
    senses = WordSenses()
    senses.models_ = {targets[0]: fitted}
    return senses


def _tagger_for(senses: WordSenses, language: str | None) -> Tagger:
    if not senses.preprocessing:  # fitted in Python, to ready-made tokens
        if language is None:
            raise InputError(
                f"The model does not say which language it is for. Give {argument('language')}."
            )
        return Tagger.choose(language)
    tagger = Tagger.from_record(senses.preprocessing["tagger"])
    if language and language.lower() not in (tagger.language, tagger.name):
        raise InputError(f"The model reads text with {tagger.name}, not {language}.")
    return tagger


def _single_words(targets: Sequence[str], tagger: Tagger) -> list[str]:
    if not targets:
        raise InputError(f"Name the word whose senses you want, with {argument('words')}.")
    single = [
        w for w, tokens in zip(targets, tagger.annotate(targets), strict=True) if len(tokens) == 1
    ]
    complaint = (
        f"A target must be one word to {tagger.name}, so leaving out "
        f"{some([word for word in targets if word not in single])}. For a phrase, join its parts "
        "with _ both here and in the text."
    )
    if not single:
        raise InputError(complaint)
    if len(single) < len(targets):
        warn(complaint)
    return single


def _enough_to_learn_from(
    occurrences: dict[str, list[Occurrence]], targets: Sequence[str], least: int, path: str
) -> dict[str, list[Occurrence]]:
    counts = {word: len(occurrences.get(word, ())) for word in targets}
    rare = [f"{word} ({count})" for word, count in counts.items() if count < least]
    complaint = f"Too few uses in {path} to tell {least} senses apart: {some(rare)}"
    if len(rare) == len(targets):
        raise InputError(f"{complaint}. Is {argument('language')} right?")
    if rare:
        warn(complaint)
    return {word: occurrences[word] for word in targets if counts[word] >= least}


def _uses_by_line(
    lines: list[str], name: str, targets: Sequence[str], tagger: Tagger
) -> tuple[list[_Use], int]:
    for number, line in enumerate(lines, start=1):
        remedy = f"For running text, pass {argument('raw', True)}."
        place = f"{name}, line {number},"
        require_within(MAX_CONTEXT_CHARACTERS, len(line), "characters", place, remedy)
    lines = list(map(compose, lines))
    found = map_passages(partial(_find, frozenset(targets)), lines, tagger)
    first = {
        (n, use.word): use._replace(place=n)
        for n, uses in enumerate(found, 1)
        for use in uses[::-1]
    }
    written = [n for n, line in enumerate(lines, 1) if line.strip()]
    for word in targets:
        warn_unknown([f"line {n}" for n in written if (n, word) not in first], f"No {word!r} in")
    return list(first.values()), len(lines)


def _uses_in_text(
    lines: list[str], name: str, targets: Sequence[str], tagger: Tagger
) -> tuple[list[_Use], int]:
    lines = list(map(compose, lines))
    text, starts = "\n".join(lines), [0, *accumulate(len(line) + 1 for line in lines)]
    [found] = map_passages(partial(_find, frozenset(targets)), [text], tagger)
    return [use._replace(place=bisect_right(starts, use.place)) for use in found], len(starts)


def _find(targets: Collection[str], passage: Passage, tokens: list[Token]) -> list[_Use]:
    uses = []
    for at, (token, (start, _)) in enumerate(zip(tokens, passage.spans(tokens), strict=True)):
        for word in filter(targets.__contains__, dict.fromkeys(token.forms)):
            first = max(0, at - _REACH)
            uses.append(_use(word, start, Occurrence(tokens[first : at + _REACH + 1], at - first)))
    return uses
