"""How often `lexsem disambiguate` chooses the sense that people chose."""

import warnings

import numpy as np

from lexsem.datasets.all_words import DEVELOPMENT_SET, TEST_SETS, load_tagged_nouns
from lexsem.errors import UnknownWordWarning
from lexsem.evaluation.intervals import bootstrap
from lexsem.experiments.experiment import Experiment, Row, scored
from lexsem.nasari import Nasari, disambiguate
from lexsem.workflows import wordnet_senses

_SETS = {"SemEval-2007 (development)": [DEVELOPMENT_SET], "Four other sets (test)": TEST_SETS}
_SYSTEMS = {"First sense": {"reach": 0}, "Default": {}}


def _run(step: str) -> list[Row]:
    model = wordnet_senses()
    texts = [text for name in _SETS[step] for text in load_tagged_nouns(name)]
    sizes = [len(text.gold) for text in texts]
    right, answered = {}, 0
    for system, options in _SYSTEMS.items():
        with warnings.catch_warnings(action="ignore", category=UnknownWordWarning):  # counted
            answers = [disambiguate(model, t.lemmas, list(t.gold), **options).sense for t in texts]
        right[system] = np.array(
            [
                sum(sense in gold for sense, gold in zip(senses, text.gold.values(), strict=True))
                for senses, text in zip(answers, texts, strict=True)
            ]
        )
        answered = sum(senses.count() for senses in answers)
    right["Default less first sense"] = right["Default"] - right["First sense"]
    rows = [
        scored(step, system, "accuracy", bootstrap(_percentage, counts, sizes), sum(sizes))
        for system, counts in right.items()
    ]
    return [*rows, scored(step, "Default", "coverage", 100 * answered / sum(sizes), sum(sizes))]


def _percentage(right: np.ndarray, sizes: np.ndarray) -> float:
    return 100 * right.sum() / sizes.sum()


EXPERIMENT = Experiment(
    name="disambiguation",
    summary="noun senses in Raganato's five English sets",
    minutes=1,
    quick=True,
    data=["wsd-unified", "wordnet", "omw-1.4", "extended_omw", "en_core_web_lg"],
    steps=list(_SETS),
    run=_run,
    settings={"vectors": Nasari().get_params(), "choice": disambiguate.__kwdefaults__},
    tolerance={"accuracy": 0.2, "coverage": 0},
)
