"""Disambiguation of all four word classes: with gold lemmas and tags, and from raw text."""

import warnings
from collections.abc import Iterator
from functools import partial

import numpy as np
import pandas as pd

from lexsem import workflows
from lexsem.datasets.disambiguation.all_words import (
    DEVELOPMENT_SET,
    MULTILINGUAL_SETS,
    TEST_SETS,
    load_tagged_nouns,
    load_tagged_words,
    load_task_lexicon,
)
from lexsem.datasets.disambiguation.sense_examples import load_sense_examples
from lexsem.errors import UnknownWordWarning
from lexsem.evaluation.sense_tags import f1, reliability
from lexsem.experiments.encoders.models import BERT, XLM_R
from lexsem.experiments.experiment import Experiment, ResultRow, require_packages, scored
from lexsem.experiments.nasari.sense_choices import first_senses, outcome_rows, score_answers
from lexsem.nasari import SenseVectors, TaggedText, disambiguate
from lexsem.nasari.disambiguation.choice import is_unsure
from lexsem.nasari.disambiguation.weights import Weights
from lexsem.nasari.examples import DICTIONARY
from lexsem.workflows.sense_models import SENSE_DATA

_SETS = (DEVELOPMENT_SET, *TEST_SETS)
_CLASSES = {"NOUN": "Nouns", "VERB": "Verbs", "ADJ": "Adjectives", "ADV": "Adverbs"}
_TIGHT = {".", ",", ";", ":", "?", "!", ")", "%", "n't", "'s", "'", "'re", "'ve", "'ll", "'d", "'m"}
_PLAIN = {"``": '"', "''": '"', "-LRB-": "(", "-RRB-": ")"}


def as_raw(text: TaggedText) -> tuple[str, list[tuple[int, int]]]:
    """The text as someone would type it, and the characters of each tagged word."""
    raw, spans = "", {}
    for at, token in enumerate(text.tokens):
        word = _PLAIN.get(token.text, token.text.replace("_", " "))
        raw += " " * (bool(raw) and word not in _TIGHT)
        spans[at] = len(raw), len(raw) + len(word)
        raw += word
    return raw, [spans[at] for at in text.gold]


def _from_raw(encoder: str | None, texts: list[TaggedText]) -> Iterator[pd.DataFrame]:
    """For each tagged word, the row of `lexsem disambiguate` that covers its first letter."""
    raws = list(map(as_raw, texts))
    with warnings.catch_warnings(action="ignore", category=UnknownWordWarning):
        table = workflows.disambiguate([raw for raw, _ in raws], encoder=encoder)
    for (_, spans), (_, rows) in zip(raws, table.groupby("line"), strict=True):
        starts = np.array(spans)[:, 0]
        found = rows.iloc[np.maximum(rows.start.searchsorted(starts, "right") - 1, 0)]
        covers = (found.start <= starts) & (starts < found.end)
        yield found[["sense", "score"]].where(covers, axis=0).reset_index(drop=True)


def _outcomes(texts: list[TaggedText]) -> dict[str, pd.DataFrame]:
    model = workflows.wordnet_senses(all_words=True)
    encoded, tagger = workflows.contextual_senses(BERT, model), workflows.semcor_tagger(model)

    def given_tags(senses: SenseVectors, weights: Weights | None = None) -> pd.DataFrame:
        choose = partial(disambiguate, senses, tagger=tagger, weights=weights)
        return score_answers(model, texts, lambda t: choose(t.tokens, [*t.gold]))

    def raw(encoder: str | None) -> pd.DataFrame:
        tables = _from_raw(encoder, texts)
        return score_answers(model, texts, lambda _: next(tables))

    return {
        "First sense": score_answers(model, texts, partial(first_senses, model)),
        "Default": given_tags(model),
        "Default, raw text": raw(None),
        "Nearest sense vector": given_tags(encoded, {"sense vector": 1}),
        "Encoder": given_tags(encoded),
        "Encoder, raw text": raw(BERT),
    }


def _english(step: str) -> list[ResultRow]:
    require_packages("transformers")
    sets = [(name, text) for name in _SETS for text in load_tagged_words(name)]
    inventory, examples = workflows.wordnet_senses(all_words=True).inventory_, load_sense_examples()
    in_semcor = set(examples.table[examples.table[:, 3] != DICTIONARY, 0].tolist())
    items = pd.DataFrame(
        (name, token.pos, in_semcor.isdisjoint(gold), len(inventory.of_class(listed, word_class)))
        for name, text in sets
        for at, gold in text.gold.items()
        for token in [text.tokens[at]]
        for listed in [inventory.lexicon().counted(token.lemma)]
        for word_class in [inventory.class_of_tag(token.pos)]
    ).set_axis(["set", "pos", "unseen", "n_senses"], axis=1)
    parts = {"ALL": items.set.notna(), "ALL less development": items.set != DEVELOPMENT_SET}
    parts |= {name: items.pos == pos for pos, name in _CLASSES.items()}
    parts["Senses that SemCor lacks"] = items.unseen & (items.n_senses > 1)
    outcomes, rows = _outcomes([text for _, text in sets]), list[ResultRow]()
    gains = [("Default", "First sense"), ("Encoder", "Default")]
    for name, chosen in parts.items():
        rows += outcome_rows(
            name, {system: table[chosen] for system, table in outcomes.items()}, gains
        )
    for system in ("Default", "Encoder"):
        table = outcomes[system][items.n_senses > 1]
        rows += _calibration("Ambiguous words", system, table)
        unsure = is_unsure(table.score, items.n_senses[table.index])
        for name, part in (("Flagged", table[unsure]), ("Not flagged", table[~unsure])):
            rows.append(scored(name, system, "F1", f1(part), len(part)))
    return rows


def _calibration(dataset: str, system: str, outcomes: pd.DataFrame) -> Iterator[ResultRow]:
    bins = reliability(outcomes.score, outcomes.right)
    for row in bins.itertuples():
        for metric in ("score", "accuracy"):
            yield scored(f"{dataset}, bin {row.Index}", system, metric, getattr(row, metric), row.n)
    error = np.average((bins.score - bins.accuracy).abs(), weights=bins.n)
    yield scored(dataset, system, "calibration error", error, len(outcomes))


def _multilingual(step: str) -> list[ResultRow]:
    """The nouns, with the tasks' own candidates, as in `multilingual-disambiguation`."""
    require_packages("transformers")
    nouns, model = workflows.wordnet_senses(), workflows.wordnet_senses(all_words=True)
    models = {"Nouns' default": nouns, "Default": model}
    models["Encoder"] = workflows.contextual_senses(XLM_R, model)
    rows, pooled, n_before = (
        list[ResultRow](),
        {system: list[pd.DataFrame]() for system in models},
        0,
    )
    gains = [("Encoder", "Nouns' default"), ("Encoder", "Default")]
    for name in MULTILINGUAL_SETS:
        language, texts = name[-2:], load_tagged_nouns(name)
        words, outcomes = load_task_lexicon(language, nouns.inventory_.sense_counts()), {}
        for system, senses in models.items():
            choose = partial(_foreign, senses.with_words(language, words), language)
            outcomes[system] = table = score_answers(model, texts, choose)
            pooled[system].append(table.assign(text=table.text + n_before))
        rows += outcome_rows(name, outcomes, gains)
        n_before += len(texts)
    together = {system: pd.concat(own, ignore_index=True) for system, own in pooled.items()}
    rows += outcome_rows("All six", together, gains)
    for system in ("Default", "Encoder"):
        rows += _calibration("Ambiguous words", system, together[system].query("score < 1"))
    return rows


def _foreign(model: SenseVectors, language: str, text: TaggedText) -> pd.DataFrame:
    return disambiguate(model, text.tokens, list(text.gold), language=language)


_TOLERANCE = {"F1": 1.5, "gain": 1.5, "coverage": 1, "score": 2, "accuracy": 8}
_TOLERANCE |= {"calibration error": 1.5}
ENGLISH = Experiment(
    name="all-words",
    summary="every content word of Raganato's ALL, with and without BERT; needs transformers",
    minutes=12,
    quick=False,
    data=["wsd-unified", "semcor", *SENSE_DATA],
    steps=["English"],
    run=_english,
    settings={"encoder": BERT},
    tolerance=_TOLERANCE,
)
MULTILINGUAL = Experiment(
    name="multilingual-encoder",
    summary="noun senses in four other languages with XLM-R; needs transformers",
    minutes=8,
    quick=False,
    data=["wsd-multilingual", "babelnet-wordnet-map", "semcor", *SENSE_DATA],
    steps=["Four languages"],
    run=_multilingual,
    settings={"encoder": XLM_R},
    tolerance=_TOLERANCE,
)
