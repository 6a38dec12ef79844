"""SemEval-2013's graded sense induction, with BERT's substitutes."""

from lexsem.datasets.induction import semeval as tasks
from lexsem.experiments.encoders.models import BERT
from lexsem.experiments.experiment import Experiment, ResultRow, require_packages
from lexsem.experiments.induction.semeval import graded_key, graded_rows
from lexsem.experiments.induction.systems import features, fitted_thetas, k_means
from lexsem.induction import LayeredSenseModel
from lexsem.workflows import sense_layers

_SEEDS = (0, 1, 2)
_N_SENSES = 3  # the best of 3, 4 and 6 on twenty of SemCor's words


def _run(step: str) -> list[ResultRow]:
    require_packages("transformers")
    task = tasks.load_2013()
    items = features(task.contexts, sense_layers("en", BERT))
    fits = {
        name: [fitted_thetas(LayeredSenseModel(n_senses=n, random_state=s), items) for s in _SEEDS]
        for name, n in {"Number chosen": None, "Three senses": _N_SENSES}.items()
    }
    fits["Three senses, k-means"] = [
        {word: k_means(own, _N_SENSES, seed) for word, own in items.items()} for seed in _SEEDS
    ]
    keys = {name: [graded_key(task.gold, run) for run in runs] for name, runs in fits.items()}
    return list(graded_rows(task.gold, keys))


EXPERIMENT = Experiment(
    name="encoder-induction",
    summary="SemEval-2013's sense induction with BERT's substitutes; needs transformers",
    minutes=6,
    quick=False,
    data=[tasks.SEMEVAL_2013, "en_core_web_lg"],
    steps=["2013"],
    run=_run,
    settings={"encoder": BERT, "senses": _N_SENSES},
    seeds=_SEEDS,
    tolerance=dict.fromkeys(["fuzzy NMI", "fuzzy B-cubed", "geometric mean"], 1.5)
    | {"senses": 0.5},
)
