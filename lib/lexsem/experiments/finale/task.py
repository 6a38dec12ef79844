"""Europarl and SemEval in one form: uses of nouns, with candidates and votes."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache

import pandas as pd

from lexsem.datasets.inventories.wordnet import load_inventory
from lexsem.datasets.translation.cross_lingual_wsd import EDITIONS
from lexsem.experiments.topics import semeval_task, wikipedia
from lexsem.experiments.topics.europarl import FOLDS, EuroparlTask
from lexsem.text import Occurrence, Token
from lexsem.topics import BilingualLDA

_SEMEVAL_FOLDS = 5


@dataclass(frozen=True, eq=False, repr=False)
class TranslationTask:
    """Nouns to translate from `source` into `target`.

    Attributes:
        uses: `noun occurrence candidates votes part fold`. A candidate with any vote is right. The
            `part` is "development" or "test".
        teaching: the folds whose answers a system may learn from, when it is asked another fold.
        topics: fits the bilingual topics with which a fold is answered.
        budget: how many of each noun's answers may be seen, drawn at random; None for all.
    """

    source: str
    target: str
    uses: pd.DataFrame
    teaching: frozenset[int]
    topics: Callable[[int], BilingualLDA]
    budget: int | None = None

    def labelled(self, fold: int) -> pd.DataFrame:
        """The uses whose answers may be seen while `fold` is answered."""
        uses = self.uses[self.uses.fold.isin(self.teaching - {fold})]
        if self.budget is None:
            return uses
        return uses.sample(frac=1, random_state=fold).groupby("noun").head(self.budget)


def europarl_task(language: str) -> TranslationTask:
    """Part 1's items, from `language` into English. Each has one vote, the translator's."""
    europarl = EuroparlTask(language, load_inventory([language]))
    items = europarl.items
    uses = items[["noun", "candidates", "gold", "fold"]].assign(
        occurrence=[_locate(europarl.pairs[i.pair].source, i.noun) for i in items.itertuples()],
        votes=[{gold: 1} for gold in items.gold],
        part=items.fold.map({fold: part for part, folds in FOLDS.items() for fold in folds}),
    )

    @cache
    def topics(fold: int) -> BilingualLDA:
        return BilingualLDA(min_count=5).fit(*europarl.documents(held_out=fold))

    return TranslationTask(language, "en", uses, frozenset(items.fold), topics)


def french_task() -> TranslationTask:
    """SemEval's English nouns, with topics from Wikipedia. Only the 2010 edition teaches."""
    uses = pd.concat({part: semeval_task.sentences(part) for part in EDITIONS}, names=["part"])
    uses = uses.reset_index("part").reset_index(drop=True)
    uses = uses.assign(
        occurrence=list(map(_locate, uses.tokens, uses.noun)),
        candidates=[sorted(semeval_task.candidates()[noun][0]) for noun in uses.noun],
        fold=(uses.index % _SEMEVAL_FOLDS).where(uses.part == "development", _SEMEVAL_FOLDS),
    )
    model = cache(wikipedia.default_model)
    return TranslationTask("en", "fr", uses, frozenset(range(_SEMEVAL_FOLDS)), lambda _: model())


def _locate(tokens: list[Token], noun: str) -> Occurrence:
    """The first `noun` tagged as a noun; or else any use of it, or a word that contains it."""
    fits = [
        (noun in token.forms, token.pos == "NOUN" and noun in token.forms, noun in token.forms[1])
        for token in tokens
    ]
    at = fits.index(max(fits))
    return Occurrence([*tokens[:at], tokens[at]._replace(lemma=noun), *tokens[at + 1 :]], at)
