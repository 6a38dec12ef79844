"""Part 1 on Europarl: the folds, the lexicon test and translation in held-out sentences."""

from collections.abc import Mapping
from functools import cache
from typing import Any

import pandas as pd
from sklearn.base import clone

from lexsem.datasets.europarl import SentencePair, load_europarl
from lexsem.evaluation.in_context import automatic_gold, most_frequent_translation
from lexsem.evaluation.lexicon import Dictionary, omw_dictionary, split_dictionary
from lexsem.nasari import Inventory
from lexsem.text import content_lemmas
from lexsem.topics import BilingualLDA
from lexsem.vocabulary import Vocabulary

FOLDS = {"development": (0,), "test": (1, 2, 3)}
_BLOCK = 40  # English lines; folds are cut on that side, so every language shares them


class EuroparlTask:
    """One language's debates, cut into four folds, with automatic in-context gold.

    Attributes:
        pairs: the aligned sentences.
        items: `pair noun gold context candidates fold`, one row per labelled noun.
    """

    def __init__(self, language: str, inventory: Inventory) -> None:
        self.language, self._inventory = language, inventory
        self.pairs = load_europarl(language)
        self.items = automatic_gold(
            ((pair.source, pair.target) for pair in self.pairs),
            cache(lambda noun: inventory.translations(noun, language)),
        )
        self.items["fold"] = [_fold(self.pairs[number]) for number in self.items.pair]

    def documents(self, held_out: int | None = None) -> tuple[list[list[str]], list[list[str]]]:
        """Each aligned pair's content lemmas, source and English, less one fold."""
        pairs = [pair for pair in self.pairs if _fold(pair) != held_out]
        return [content_lemmas(p.source) for p in pairs], [content_lemmas(p.target) for p in pairs]

    def dictionary(self, part: str = "test", min_count: int = 5) -> Dictionary:
        """Nouns seen `min_count` times, with their OMW translations that were seen as often."""
        nouns = (content_lemmas(pair.source, {"NOUN"}) for pair in self.pairs)
        english = (content_lemmas(pair.target) for pair in self.pairs)
        entries = omw_dictionary(
            self._inventory,
            self.language,
            Vocabulary.from_documents(nouns, min_count),
            Vocabulary.from_documents(english, min_count).ids,
        )
        return split_dictionary(entries)[part]

    def translate_held_out(
        self, settings: BilingualLDA, systems: Mapping[str, Mapping[str, Any]], part: str
    ) -> pd.DataFrame:
        """The items of `part`, each translated by a model that never saw its fold.

        `systems` maps a column name to options of `WordInContext.score`, where `n_context=0` turns
        context off. The column "Most frequent translation" is added. An item whose noun or
        candidates the model does not know is left unanswered.
        """

        def translate_fold(fold: int) -> pd.DataFrame:
            model = clone(settings).fit(*self.documents(held_out=fold))
            training = self.items[self.items.fold != fold]
            items = self.items[self.items.fold == fold].copy()
            items["Most frequent translation"] = most_frequent_translation(training, items)
            answers = [_answers(model, item, systems) for item in items.itertuples()]
            return items.join(pd.DataFrame(answers, items.index, list(systems)))

        return pd.concat(map(translate_fold, FOLDS[part])).sort_index()


def _fold(pair: SentencePair) -> int:
    return pair.line // _BLOCK % 4


def _answers(
    model: BilingualLDA, item: Any, systems: Mapping[str, Mapping[str, Any]]
) -> list[str | None]:
    known = [word for word in item.candidates if word in model.target_vocabulary_]
    if item.noun not in model.source_vocabulary_ or not known:
        return [None] * len(systems)
    occurrence = model.in_context(item.noun, item.context, known)
    return [known[occurrence.score(**options).argmax()] for options in systems.values()]
