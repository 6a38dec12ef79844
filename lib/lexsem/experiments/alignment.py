"""How well `lexsem align` does on MUSE's dictionary, and whether it knows when it has failed."""

from functools import cache
from typing import TYPE_CHECKING

import numpy as np

from lexsem.alignment import ALIGNERS, Aligner, Procrustes
from lexsem.datasets.muse import load_muse
from lexsem.datasets.word_vectors import load_vectors
from lexsem.evaluation.lexicon import Dictionary, first_correct_rank, precision_at
from lexsem.experiments.experiment import Experiment, Row, scored

if TYPE_CHECKING:
    from gensim.models import KeyedVectors

_SYSTEMS = {
    f"{method}, {anchors}": (method, anchors == "dictionary")
    for anchors in ("no dictionary", "dictionary")
    for method in ALIGNERS
}
_vectors = cache(lambda language: load_vectors(language, 20_000))


def _lexicon(step: str) -> list[Row]:
    method, supervised = _SYSTEMS[step]
    english, spanish = _vectors("en"), _vectors("es")
    train, test = (load_muse("en", "es", split) for split in ("train", "test"))
    known = _covered(train, english, spanish)
    pairs = [(word, t) for word in known for t in sorted(known[word])] if supervised else []
    model = ALIGNERS[method]().fit(english, spanish, pairs)
    covered = _covered(test, english, spanish)
    row = _precision("MUSE en-es", step, model, covered)
    return [row, scored(row.dataset, step, "coverage", 100 * len(covered) / len(test), len(test))]


_CASES = {
    f"{source}-{target}, {n_words:,} words, {size} dimensions": (source, target, n_words, size)
    for source, target in [("en", "es"), ("es", "it")]
    for n_words, size in [(500, 300), (4000, 300), (4000, 50)]
}


def _check(step: str) -> list[Row]:
    """Align from good anchors, from none and from shuffled ones, and score all that comes out."""
    source_code, target_code, n_words, size = _CASES[step]
    source, target = (
        _reduced(_vectors(code), n_words, size) for code in (source_code, target_code)
    )
    gold = load_muse("en", target_code, "train")
    if source_code != "en":  # two words translate each other if they translate one English word
        through, pivoted = load_muse("en", source_code, "train"), dict[str, set[str]]()
        for english in through.keys() & gold.keys():
            for word in through[english]:
                pivoted.setdefault(word, set()).update(gold[english])
        gold = dict(sorted(pivoted.items()))
    covered = _covered(gold, source, target)
    shuffled = np.random.default_rng(0).permutation(target.index_to_key).tolist()
    wrong = list(zip(source.index_to_key, shuffled, strict=True))[: n_words // 10]
    models = {
        "words spelled alike": Procrustes(verify=False).fit(source, target),
        "no word pairs": Procrustes(verify=False, n_identical=0).fit(source, target),
        "random pairs": Procrustes(verify=False, n_identical=0).fit(source, target, wrong),
    }
    return [
        row
        for start, model in models.items()
        for row in (
            _precision(step, start, model, covered),
            scored(step, start, "stability", model.stability_, n_words),
        )
    ]


def _covered(gold: Dictionary, source: "KeyedVectors", target: "KeyedVectors") -> Dictionary:
    listed = {word: {t for t in gold[word] if t in target} for word in gold if word in source}
    return {word: translations for word, translations in listed.items() if translations}


def _precision(dataset: str, system: str, model: Aligner, gold: Dictionary) -> Row:
    ranks = first_correct_rank(model.translate(list(gold), top=1), gold)
    return scored(dataset, system, "P@1", precision_at(1, ranks), len(gold))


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


LEXICON = Experiment(
    name="alignment",
    summary="English into Spanish on MUSE's test words, with and without a dictionary",
    minutes=4,
    quick=True,
    data=["muse", "en_core_web_lg", "es_core_news_md"],
    steps=list(_SYSTEMS),
    run=_lexicon,
    settings={name: aligner().get_params() for name, aligner in ALIGNERS.items()},
    tolerance={"P@1": 1.5, "coverage": 0},
)
CHECK = Experiment(
    name="alignment-check",
    summary="the label-free stability of good and of failed alignments",
    minutes=3,
    quick=True,
    data=[*LEXICON.data, "it_core_news_md"],
    steps=list(_CASES),
    run=_check,
    settings=Procrustes(verify=False).get_params(),
    tolerance={"P@1": 5, "stability": 0.06},
)
