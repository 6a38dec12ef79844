"""Part 1 on Europarl: the folds, the lexicon test and translation in held-out sentences."""

from collections.abc import Callable, Iterator, Mapping
from functools import cache
from typing import Any

import pandas as pd
from sklearn.base import clone

from lexsem.datasets.inventories.wordnet import omw_dictionary
from lexsem.datasets.translation.europarl import SentencePair, load_europarl
from lexsem.evaluation.in_context import automatic_gold, most_frequent_translation
from lexsem.evaluation.lexicon import Dictionary, split_dictionary
from lexsem.nasari import Inventory
from lexsem.text import content_lemmas
from lexsem.topics import BilingualLDA
from lexsem.vocabulary import Vocabulary

FOLDS = {"development": (0,), "test": (1, 2, 3)}
LANGUAGES = {"Spanish": "es", "Italian": "it", "Dutch": "nl"}
EUROPARL_DATA = ["europarl_raw", "wordnet", "omw-1.4", "en_core_web_lg"]
EUROPARL_DATA += [f"{code}_core_news_md" for code in LANGUAGES.values()]
MOST_FREQUENT = "Most frequent translation"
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

    def answer_held_out(
        self,
        settings: BilingualLDA,
        answer: Callable[[BilingualLDA, pd.DataFrame], pd.DataFrame],
        part: str,
    ) -> pd.DataFrame:
        """The items of `part`, with the columns that `answer` gives for each fold's items.

        Its model never saw that fold. The column "Most frequent translation" is added.
        """

        def answer_fold(fold: int) -> pd.DataFrame:
            model = clone(settings).fit(*self.documents(held_out=fold))
            training = self.items[self.items.fold != fold]
            items = self.items[self.items.fold == fold].copy()
            answers = answer(model, items[["noun", "context", "candidates"]])
            items[MOST_FREQUENT] = most_frequent_translation(training, items)
            return items.join(answers)

        return pd.concat(map(answer_fold, FOLDS[part])).sort_index()

    def translate_held_out(
        self, settings: BilingualLDA, systems: Mapping[str, Mapping[str, Any]], part: str
    ) -> pd.DataFrame:
        """`answer_held_out` with the paper's models.

        `systems` maps a column name to options of `WordInContext.score`, where `n_context=0` turns
        context off.
        """

        def answer(model: BilingualLDA, items: pd.DataFrame) -> pd.DataFrame:
            answers = {}
            for noun, candidates, uses in answerable(model, items):
                for index, context in uses.context.items():
                    score = model.in_context(noun, context, candidates).score
                    answers[index] = [candidates[score(**o).argmax()] for o in systems.values()]
            return pd.DataFrame.from_dict(answers, "index", columns=list(systems))

        return self.answer_held_out(settings, answer, part)


def answerable(
    model: BilingualLDA, items: pd.DataFrame
) -> Iterator[tuple[str, list[str], pd.DataFrame]]:
    """Each noun that `model` knows, with its known candidates, if any, and its items."""
    for noun, uses in items.groupby("noun"):
        known = [word for word in uses.candidates.iloc[0] if word in model.target_vocabulary_]
        if noun in model.source_vocabulary_ and known:
            yield noun, known, uses


def _fold(pair: SentencePair) -> int:
    return pair.line // _BLOCK % 4
