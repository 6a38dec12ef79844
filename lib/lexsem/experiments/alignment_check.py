"""Whether an alignment's stability knows when it has failed, on small and narrow spaces."""

from typing import TYPE_CHECKING

import numpy as np

from lexsem.alignment import SelfLearning
from lexsem.datasets.muse import load_muse
from lexsem.experiments.experiment import Experiment, Row
from lexsem.experiments.muse_task import covered, data_for, result_rows, vectors

if TYPE_CHECKING:
    from gensim.models import KeyedVectors

_CASES = {
    f"{source}-{target}, {n_words:,} words, {size} dimensions": (source, target, n_words, size)
    for source, target in [("en", "es"), ("es", "it")]
    for n_words, size in [(500, 300), (4000, 300), (4000, 50)]
}


def _check(step: str) -> list[Row]:
    """Align from good anchors, from none and from shuffled ones, and score all that comes out."""
    source_code, target_code, n_words, size = _CASES[step]
    source, target = (_reduced(vectors(code), n_words, size) for code in (source_code, target_code))
    gold = load_muse("en", target_code, "train")
    if source_code != "en":  # two words translate each other if they translate one English word
        through, pivoted = load_muse("en", source_code, "train"), dict[str, set[str]]()
        for english in through.keys() & gold.keys():
            for word in through[english]:
                pivoted.setdefault(word, set()).update(gold[english])
        gold = dict(sorted(pivoted.items()))
    known = covered(gold, source, target)
    shuffled = np.random.default_rng(0).permutation(target.index_to_key).tolist()
    wrong = list(zip(source.index_to_key, shuffled, strict=True))[: n_words // 10]
    models = {
        "words spelled alike": SelfLearning(verify=False).fit(source, target),
        "no word pairs": SelfLearning(verify=False, n_identical=0).fit(source, target),
        "random pairs": SelfLearning(verify=False, n_identical=0).fit(source, target, wrong),
    }
    return [
        row for start, model in models.items() for row in result_rows(step, start, model, known)
    ]


def _reduced(vectors: "KeyedVectors", n_words: int, size: int) -> "KeyedVectors":
    """The most frequent words, on their first principal components."""
    from gensim.models import KeyedVectors
    from sklearn.decomposition import PCA

    table = vectors.get_normed_vectors()[:n_words]
    if size < vectors.vector_size:
        table = PCA(size, svd_solver="full").fit_transform(table)
    reduced = KeyedVectors(size)
    reduced.add_vectors(vectors.index_to_key[:n_words], table)
    return reduced


EXPERIMENT = Experiment(
    name="alignment-check",
    summary="the label-free stability of good and of failed alignments",
    minutes=1,
    quick=True,
    data=data_for("es", "it"),
    steps=list(_CASES),
    run=_check,
    settings=SelfLearning(verify=False).get_params(),
    tolerance={"P@1": 5, "stability": 0.06, "quality": 0.03},
)
