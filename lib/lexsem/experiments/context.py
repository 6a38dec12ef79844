"""What a context does for `lexsem translate` when no candidates are given."""

import pandas as pd

from lexsem.datasets.wordnet import load_inventory
from lexsem.evaluation.in_context import (
    accuracy,
    balanced_accuracy_by_noun,
    most_frequent_translation,
)
from lexsem.evaluation.intervals import mean_interval
from lexsem.experiments.europarl import FOLDS, EuroparlTask
from lexsem.experiments.experiment import Experiment, Row, scored
from lexsem.progress import track
from lexsem.topics import BilingualLDA

_LANGUAGES = {"Spanish": "es", "Italian": "it", "Dutch": "nl"}
_FOLD = FOLDS["test"][0]


def _run(step: str) -> list[Row]:
    task = EuroparlTask(_LANGUAGES[step], load_inventory([_LANGUAGES[step]]))
    model = BilingualLDA().fit(*task.documents(held_out=_FOLD))
    items, training = (task.items[(task.items.fold == _FOLD) == held] for held in (True, False))
    known = items[[noun in model.source_vocabulary_ for noun in items.noun]]
    alone = model.translate(known.noun.unique().tolist(), top=1).set_index("word").translation
    in_context = [
        model.translate(item.noun, item.context, top=1).translation[0]
        for item in track(list(known.itertuples()), "Sentences")
    ]
    systems = {
        "Most frequent translation": most_frequent_translation(training, items),
        "No context": items.noun.map(alone),
        "With context": pd.Series(in_context, known.index).reindex(items.index),
    }
    rows = [scored(step, "With context", "coverage", 100 * len(known) / len(items), len(items))]
    for system, answers in systems.items():
        balanced = mean_interval(balanced_accuracy_by_noun(items, answers))
        rows.append(scored(step, system, "accuracy", accuracy(items, answers), len(items)))
        rows.append(scored(step, system, "balanced accuracy", balanced, len(items)))
    return rows


EXPERIMENT = Experiment(
    name="open-translation",
    summary="Europarl nouns in context, with every English word competing",
    minutes=8,
    quick=False,
    data=["europarl_raw", "wordnet", "omw-1.4", "en_core_web_lg"]
    + [f"{code}_core_news_md" for code in _LANGUAGES.values()],
    steps=list(_LANGUAGES),
    run=_run,
    settings=BilingualLDA().get_params() | {"held-out fold": _FOLD},
    tolerance={"accuracy": 4, "balanced accuracy": 4, "coverage": 1},
)
