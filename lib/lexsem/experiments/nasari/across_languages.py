"""Part 2 beyond English: ratings through a dictionary, building such ratings, and retrieval."""

from itertools import combinations

import numpy as np
import pandas as pd

from lexsem.datasets.inventories.glosses import WORDNET_DATA, load_glosses
from lexsem.datasets.inventories.wordnet import wordnet_reader
from lexsem.datasets.relations.word_similarity import load_ratings
from lexsem.datasets.translation.wikipedia_pairs import WIKIPEDIA_DATA, load_wikipedia_pairs
from lexsem.evaluation.cross_lingual_ratings import cross_lingual_ratings
from lexsem.evaluation.intervals import mean_interval
from lexsem.evaluation.ratings import harmonic_correlation
from lexsem.experiments.experiment import Experiment, ResultRow, scored
from lexsem.experiments.nasari.document_retrieval import retrieval_ranks
from lexsem.experiments.nasari.similarity_systems import (
    TaxonomyMeasures,
    maxsim_scores,
    spelling_scores,
)
from lexsem.nasari import KINDS, DeConf, Nasari
from lexsem.resources.registry import dataset
from lexsem.workflows import wordnet_senses
from lexsem.workflows.sense_models import SENSE_DATA

# In the order of the released files' names
_RG = {
    "en": "english",
    "fr": "french",
    "de": "german",
    "es": "spanish",
    "pt": "portuguese",
    "fa": "farsi",
}
_RG_SCALE = 4


def _monolingual_rg(code: str) -> pd.DataFrame:
    return load_ratings(f"rg65-monolingual/rg65_{_RG[code]}.txt")


def _cross_lingual_rg(first: str, second: str) -> pd.DataFrame:
    return load_ratings(f"rg65-crosslingual/rg65_{first.upper()}-{second.upper()}.txt")


def _sets(family: str) -> dict[str, pd.DataFrame]:
    """Ratings under their languages, such as "es" or "en-es"."""
    if family == "RG-65":
        crossed = {"-".join(pair): _cross_lingual_rg(*pair) for pair in combinations(_RG, 2)}
        return {code: _monolingual_rg(code) for code in _RG} | crossed
    files = (dataset("wordsim").folder() / "semeval17-2").iterdir()
    names = sorted((file.name.partition(".")[0] for file in files), key=lambda n: (len(n), n))
    return {name: load_ratings(f"semeval17-2/{name}.test.txt") for name in names}


def _similarity(family: str) -> list[ResultRow]:
    model, deconf = wordnet_senses(), wordnet_senses(DeConf())
    measures, rows = TaxonomyMeasures(model.inventory_, wordnet_reader()), []
    for name, pairs in _sets(family).items():
        languages = name[:2], name[-2:]
        systems = {
            "Spelling": spelling_scores(pairs),
            "Wu-Palmer": measures.wu_palmer(pairs, languages),
            "Lin": measures.lin(pairs, languages),
            **{kind.title(): maxsim_scores(model, pairs, kind, languages) for kind in KINDS},
            "DeConf": maxsim_scores(deconf, pairs, None, languages),
        }
        for system, scores in systems.items():
            results = {
                "correlation": harmonic_correlation(scores, pairs.rating),
                "coverage": 100 * scores.notna().mean(),
            }
            rows += [scored(f"{family} {name}", system, *r, len(pairs)) for r in results.items()]
    return rows


def _construction(step: str) -> list[ResultRow]:
    first, second = step.split("-")
    ours = cross_lingual_ratings(_monolingual_rg(first), _monolingual_rg(second), _RG_SCALE)
    released = _cross_lingual_rg(first, second)
    both = ours.merge(released, on=["word1", "word2"])
    counts = {
        "pairs built": len(ours),
        "pairs released": len(released),
        "in both": len(both),
        "with the same rating": np.isclose(both.rating_x, both.rating_y, 0, 0.006).sum(),
    }
    return [scored(step, "Construction", *count, len(released)) for count in counts.items()]


def _retrieval(step: str) -> list[ResultRow]:
    english, french = load_wikipedia_pairs()
    inventory, rows = load_glosses()[0], []
    lexicon, n = inventory.lexicon("fr"), len(french)
    for system, ranks in retrieval_ranks(french, english, inventory, "fr").items():
        rows += [
            scored(step, system, f"P@{k}", mean_interval(100 * (ranks <= k)), n) for k in (1, 10)
        ]
        rows.append(scored(step, system, "coverage", 100 * (ranks < n).mean(), n))
    known = np.mean([word in lexicon for article in french for word in article])
    rows += [scored(step, "Chance", f"P@{k}", 100 * k / n, n) for k in (1, 10)]
    return [*rows, scored(step, "French tokens with a sense", "share", 100 * known, n)]


SIMILARITY = Experiment(
    name="multilingual-similarity",
    summary="RG-65 and SemEval-2017 in and between seven languages, by dictionary look-up",
    minutes=4,
    quick=False,
    data=["wordsim", *SENSE_DATA],
    steps=["RG-65", "SemEval-2017"],
    run=_similarity,
    settings={"NASARI": Nasari().get_params(), "DeConf": DeConf().get_params()},
    tolerance={"correlation": 0.005, "coverage": 0},
)
CONSTRUCTION = Experiment(
    name="cross-lingual-sets",
    summary="the fifteen cross-lingual RG-65 sets, rebuilt from the monolingual ones",
    minutes=1,
    quick=True,
    data=["wordsim"],
    steps=["-".join(pair) for pair in combinations(_RG, 2)],
    run=_construction,
    settings={"scale": _RG_SCALE},
    tolerance=dict.fromkeys(
        ["pairs built", "pairs released", "in both", "with the same rating"], 0
    ),
)
RETRIEVAL = Experiment(
    name="article-retrieval",
    summary="French Wikipedia articles find their English partners by unified vectors",
    minutes=1,
    quick=False,
    data=[*WIKIPEDIA_DATA, *WORDNET_DATA],
    steps=["French to English"],
    run=_retrieval,
    settings={"threshold": 2.0, "min_overlap": 5},
    tolerance={"P@1": 0.5, "P@10": 0.5, "coverage": 0.5, "share": 0.5},
)
