"""Part 3 on users' text."""

from __future__ import annotations

import logging
from collections.abc import Collection, Iterable, Mapping, Sequence
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Any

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
from lexsem.formats.corpus import column_name, corpus_files, open_corpus
from lexsem.formats.objects import Texts, as_words, is_doc
from lexsem.formats.output import require_writable
from lexsem.formats.paths import PathLike, optional_path, path_if_any
from lexsem.limits import MAX_SENSES, require_within
from lexsem.loading import as_model
from lexsem.nlp.networks import network_name
from lexsem.nlp.taggers import Tagger
from lexsem.nlp.targets import TargetFinder
from lexsem.text import Occurrence
from lexsem.workflows.arguments import declared_language, label, target_words
from lexsem.workflows.concordance import (
    ConcordanceLine,
    find_uses,
    groups_of,
    private_words,
    require_group_column,
)

if TYPE_CHECKING:
    from lexsem.induction import SenseModel, WordSenses
    from lexsem.induction.layers import Layer

log = logging.getLogger(__name__)
_COLUMNS = ["line", "word", "sense", "probability", "start", "end", "left", "form", "right"]
_GROUPS_SAID = 40


def induce(
    text: Texts,
    words: str | Iterable[str] = (),
    *,
    raw: bool = False,
    language: str | None = None,
    pos: str | None = None,
    text_column: str | None = None,
    by: str | None = None,
    n_senses: int | None = None,
    encoder: PathLike | None = None,
    substitutes: PathLike | None = None,
    save: PathLike | None = None,
    model: WordSenses | SenseModel | PathLike | None = None,
    seed: int = 0,
    report: PathLike | None = None,
    encoding: str | None = None,
) -> pd.DataFrame:
    """Find the senses of `words`, or apply those of a `model`.

    Args:
        text: a corpus: files, folders, a DataFrame, or a list or a Series of texts. Each line, row
            or sentence is a context, and gets one row for each word, about its first use there. A
            spaCy `Doc` is running text.
        words: words or phrases, in their dictionary form. With a `model`, by default all of its
            own; if it learned several from running text, `raw` is then implied.
        raw: the text is running text, and each use gets a row.
        language: a code or a tagger's name; by default English, or the `model`'s.
        pos: only uses as a "noun", "verb", "adjective" or "adverb".
        text_column: the name or number of a table's column of text, where that is not plain.
        by: a column of metadata, within each of whose values the senses' shares are counted.
        n_senses: by default it is chosen for each word.
        encoder: a masked language model, by name or folder, whose guesses describe the uses.
            With a `model`, where to find the one that it was fitted with.
        substitutes: another name for `encoder`.
        save: where to save the model.
        model: senses that were found before, or their file.
        seed: the same seed gives the same senses.
        report: where to write a page with the senses and every use.
        encoding: of those files that are not in Unicode.

    Returns:
        `line word sense probability start end left form right`, and then the corpus's metadata.
        Its `attrs["words"]` maps each word to its number of `uses`, of `senses`, and their
        `distinctness`. With `by`, each row ends in its sense's `share`, and `attrs["shares"]`
        holds the columns of a table of them.

    Example:
        >>> from pathlib import Path
        >>> contexts = Path("bank.txt").read_text().splitlines()
        >>> table = induce(contexts, "bank", language="simplemma:en", n_senses=2)
        >>> len(table), table.sense.nunique()
        (32, 2)
    """
    save, report = optional_path(save, "save"), optional_path(report, "report")
    require_writable(
        [save, report], [*corpus_files(text), *map(path_if_any, (model, encoder, substitutes))]
    )
    raw, language = raw or is_doc(text), language or declared_language(text)
    require_counts(0, seed=seed)
    require_optional_counts(1, n_senses=n_senses)
    require_within(MAX_SENSES, n_senses or 0, "senses", "The model", "Ask for fewer.")
    asked, network = as_words(words, "words"), _network(substitutes, encoder)
    if model is None:
        tagger = Tagger.choose(language or "en")
        if not (targets := target_words(asked, tagger.language)):
            raise InputError(f"Name the word whose senses you want, with {argument('words')}.")
    else:
        if save or n_senses:
            raise InputError("A saved model fixes the senses, and is not saved again.")
        senses, tagger, targets = _open(model, asked, language)
        raw = raw or (not asked and len(targets) > 1 and senses.preprocessing.get("raw", True))
        pos = pos or senses.preprocessing.get("pos")
    finder = TargetFinder(targets, tagger, pos)

    with open_corpus(text, running=raw, text_column=text_column, encoding=encoding) as corpus:
        column = by and require_group_column(corpus, by)
        from lexsem.induction import WordSenses, extract_features
        from lexsem.workflows.layers import sense_layers

        layers = (
            sense_layers(tagger.name, network)
            if model is None
            else _layers_of(senses, tagger, network, label(model, "The model"))
        )
        uses = find_uses(corpus, targets, tagger, finder, raw)
    found: dict[str, list[Occurrence]] = {}
    for use in uses:
        if use.occurrence:
            found.setdefault(use.word, []).append(use.occurrence)
    reading = "as running text" if raw else "one context a line"
    if model is None:
        enough = _enough_to_learn_from(found, targets, n_senses or 2, corpus.name)
        senses = WordSenses(n_senses=n_senses, random_state=seed)
        senses.fit({word: extract_features(own, layers) for word, own in enough.items()})
        senses.preprocessing.update(
            tagger=tagger.record(), substitutes=network, raw=raw, pos=finder.pos
        )
        log.info(f"Read with {tagger.name}, {reading}.")
        _finish(senses, private_words(uses) - set(targets), save)
    elif raw:
        warn_unknown([word for word in targets if word not in found], f"{corpus.name} never uses")

    labels = {
        word: senses.label(word, None if model is None else extract_features(own, layers))
        for word, own in found.items()
        if word in senses.models_
    }
    table = corpus.with_metadata(_concordance(uses, labels), [use.metadata for use in uses])
    shares = None
    if by and column:
        table, shares = _with_shares(table, groups_of(uses, column, by), by)
    if report:
        from lexsem.workflows.sense_report import senses_report

        source = f"{corpus.name}, {reading}; language “{tagger.language}”, read with {tagger.name}"
        senses_report(report, senses, table, shares, source, is_training_text=model is None)
    table = table.assign(
        **{
            side: table[side].astype("str").str.strip().where(table.start.notna())
            for side in ("left", "right")
        }
    )
    table.attrs["words"] = senses.summary().set_index("word").to_dict("index")
    if shares is not None:
        table.attrs["shares"] = shares.to_dict("list")
    return table


def _finish(senses: WordSenses, private: Collection[str], save: Path | None) -> None:
    from lexsem.induction.words import describe_senses

    for word, fitted in senses.models_.items():
        fitted.forget(private)
        log.info(f"{word}: {describe_senses(fitted)}")
    if not senses.n_senses and any(len(m.shares_) == 1 for m in senses.models_.values()):
        remedy = f"To divide a word anyway, give {argument('n_senses')}."
        log.info(f"Fine or rare senses can be missed. {remedy}")
    if save:
        senses.save(save)


def _concordance(
    uses: Sequence[ConcordanceLine], labels: Mapping[str, pd.DataFrame]
) -> pd.DataFrame:
    answers = {word: table.itertuples(index=False) for word, table in labels.items()}
    rows = []
    for use in uses:
        answer = next(answers[use.word]) if use.occurrence and use.word in answers else (None, None)
        rows.append(
            (use.line, use.word, *answer, use.start, use.end, use.left, use.form, use.right)
        )
    whole = dict.fromkeys(["sense", "start", "end"], "Int64")
    return pd.DataFrame(rows, columns=_COLUMNS).astype({"probability": float, **whole})


def _with_shares(
    table: pd.DataFrame, groups: pd.Series, by: str
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """`table` with each row's `share`, and the table `word BY sense uses share`."""
    keys = [
        table.word,
        groups.rename(column_name(by, ["word", "sense", "uses", "share"])),
        table.sense,
    ]
    shares = table.groupby(keys).size().rename("uses").reset_index()
    shares["share"] = shares.uses / shares.groupby(list(shares)[:2]).uses.transform("sum")
    for (word, group), rows in islice(shares.groupby(list(shares)[:2]), _GROUPS_SAID):
        parts = (f"sense {row.sense} {row.share:.0%}" for row in rows.itertuples())
        log.info(f"{word}, {by} {group}: {', '.join(parts)} of {rows.uses.sum():,} uses.")
    own = pd.concat(keys, axis=1).merge(shares, "left").share
    return table.rename(columns={"share": "corpus_share"}).assign(share=own), shares


def _network(substitutes: PathLike | None, encoder: PathLike | None) -> str | None:
    if substitutes and encoder:
        raise InputError(f"Give {argument('encoder')} or {argument('substitutes')}, not both.")
    if substitutes:
        return network_name(substitutes, "substitutes")
    return network_name(encoder) if encoder else None


def _open(
    model: Any, words: Sequence[str], language: str | None
) -> tuple[WordSenses, Tagger, list[str]]:
    """Senses that were found before, their tagger, and the words to label."""
    fitted = as_model(model, ("WordSenses", "SenseModel"), "senses from `induce`")
    from lexsem.induction import WordSenses

    name, senses = label(model, "The model"), fitted
    if not isinstance(fitted, WordSenses):
        if len(words) != 1:
            raise InputError(
                f"{name} does not say which word it is about. Name it with {argument('words')}."
            )
        senses = WordSenses()
    tagger = _tagger_for(senses, language)
    targets = target_words(words, tagger.language)
    if senses is not fitted:
        senses.models_ = dict.fromkeys(targets, fitted)
    if strangers := [word for word in targets if word not in senses.models_]:
        raise InputError(f"{name} knows {some(list(senses.models_))}, but not {some(strangers)}.")
    return senses, tagger, targets or list(senses.models_)


def _layers_of(
    senses: WordSenses, tagger: Tagger, network: str | None, name: str
) -> dict[str, Layer]:
    from lexsem.workflows.layers import recorded_layers

    names = next(iter(senses.models_.values())).vocabularies_
    if network and "substitutes" not in names:
        raise InputError(f"{name} was fitted without substitutes, so it cannot use them.")
    return recorded_layers(names, tagger, network or senses.preprocessing.get("substitutes"))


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
