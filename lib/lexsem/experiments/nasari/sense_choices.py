"""Running ways of choosing a sense on tagged texts, and noting which answers are right."""

import warnings
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial

import numpy as np
import pandas as pd

from lexsem.errors import UnknownWordWarning
from lexsem.evaluation.sense_tags import f1
from lexsem.experiments.experiment import ResultRow, scored
from lexsem.nasari import SenseVectors, TaggedText, disambiguate_gloss

Chooser = Callable[[TaggedText], pd.DataFrame]


def score_answers(
    model: SenseVectors, texts: Iterable[TaggedText], choose: Chooser
) -> pd.DataFrame:
    """All the tables that `choose` gives for the tagged words, with `text` and `right` added."""
    tables, names = [], model.inventory_.names
    for number, text in enumerate(texts):
        with warnings.catch_warnings(action="ignore", category=UnknownWordWarning):  # see coverage
            table = choose(text)
        gold = [{names[row] for row in rows} for rows in text.gold.values()]
        right = [sense in tags for sense, tags in zip(table.sense, gold, strict=True)]
        tables.append(table.assign(text=number, gold=gold, right=np.array(right, bool)))
    return pd.concat(tables, ignore_index=True)


def outcome_rows(
    dataset: str, outcomes: Mapping[str, pd.DataFrame], gains: Sequence[tuple[str, str]]
) -> list[ResultRow]:
    """Each system's F1 and coverage from its `score_answers`, and the paired `gains`."""
    rows = []
    for system, table in outcomes.items():
        row = partial(scored, dataset, system, n=len(table))
        rows += [row("F1", f1(table)), row("coverage", 100 * table.sense.notna().mean())]
        if "fell_back" in table:
            rows.append(row("fallback", 100 * table.fell_back.mean()))
    for system, baseline in gains:
        gain = f1(outcomes[system], outcomes[baseline])
        rows.append(scored(dataset, f"{system} | {baseline}", "gain", gain, len(outcomes[system])))
    return rows


def first_senses(model: SenseVectors, text: TaggedText, language: str = "en") -> pd.DataFrame:
    """The baseline's table: each tagged word's first listed `sense`."""
    inventory, lexicon = model.inventory_, model.inventory_.lexicon(language)
    listed = (
        list(inventory.of_class(lexicon.counted(token.lemma), inventory.class_of_tag(token.pos)))
        for token in map(text.tokens.__getitem__, text.gold)
    )
    return pd.DataFrame({"sense": [inventory.names[own[0]] if own else None for own in listed]})


def score_glosses(model: SenseVectors, texts: Sequence[TaggedText], per_text: int) -> pd.DataFrame:
    """`disambiguate_gloss` on some sentences of each SemCor text, with every answer marked.

    A sentence's nouns are the targets. The whole text's tags are taken out of the prior.
    """
    tables = []
    for number, text in enumerate(texts):
        sentences = text.sentences()
        chosen = sentences[:: max(1, len(sentences) // per_text)][:per_text]

        def choose(sentence: TaggedText, whole: TaggedText = text) -> pd.DataFrame:
            return disambiguate_gloss(model, sentence.tokens, list(sentence.gold), counted=whole)

        tables.append(score_answers(model, chosen, choose).assign(text=number))
    table = pd.concat(tables, ignore_index=True)
    for column in ("first_pass", "nearest"):
        answers = zip(table[column], table.gold, strict=True)
        table[f"{column}_right"] = [sense in tags for sense, tags in answers]
    return table
