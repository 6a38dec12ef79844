"""The sense sampler beside tomotopy and lda, and at the scale of the paper's corpus."""

import time
from itertools import cycle, islice

from threadpoolctl import threadpool_limits

from lexsem.datasets.induction.senseval import SENSEVAL_WORDS, load_senseval
from lexsem.experiments.costs.profiling import measure
from lexsem.experiments.experiment import Experiment, ResultRow, require_packages, scored
from lexsem.experiments.induction import peers
from lexsem.induction import LayeredSenseModel, extract_features, fit_each
from lexsem.multiview import Corpus, encode
from lexsem.vocabulary import Vocabulary

_SAMPLERS = {"lexsem": peers.lexsem_lda, "tomotopy": peers.tomotopy_lda, "lda": peers.lda_package}
_WORDS, _CONTEXTS = 35, 740_000
_SCALE = "The paper's scale"


def compare_samplers(corpus: Corpus, settings: LayeredSenseModel) -> list[ResultRow]:
    """One thread each, on a `corpus` of one layer."""
    rows = []
    for name, prepare in _SAMPLERS.items():
        run = prepare(corpus, settings)
        with threadpool_limits(1):
            before = time.perf_counter()
            run.sample()
            results = {"seconds": time.perf_counter() - before, "last log-likelihood": run.score()}
        size = len(corpus.words)
        rows += [scored(f"S={settings.n_senses}", name, *item, size) for item in results.items()]
    return rows


def fit_at_scale() -> None:
    """The paper's model on as many words and contexts as it had. The Senseval words stand in."""
    sources = cycle(load_senseval(word).occurrences for word in SENSEVAL_WORDS)
    items = {
        str(word): extract_features(islice(cycle(uses), -(-_CONTEXTS // _WORDS)), ["10w", "5w"])
        for word, uses in zip(range(_WORDS), sources, strict=False)
    }
    fit_each(LayeredSenseModel.paper(), items)


def _run(step: str) -> list[ResultRow]:
    require_packages("tomotopy", "lda")
    if step == _SCALE:
        costs = measure(["-c", f"from {__name__} import fit_at_scale; fit_at_scale()"])
        return [scored(step, "lexsem", *cost, _CONTEXTS) for cost in costs.items()]
    bags = [item["10w"] for item in extract_features(load_senseval("line").occurrences, ["10w"])]
    corpus = encode([[bag] for bag in bags], [Vocabulary.from_documents(bags)])
    return compare_samplers(corpus, LayeredSenseModel.paper(n_senses=int(step.removeprefix("S="))))


EXPERIMENT = Experiment(
    name="induction-speed",
    summary="the sense sampler beside tomotopy and lda, which you must install, and at full scale",
    minutes=2,
    quick=False,
    data=["senseval", "en_core_web_lg"],
    steps=["S=4", "S=8", _SCALE],
    run=_run,
    settings=LayeredSenseModel.paper().get_params(),
    tolerance={},
)
