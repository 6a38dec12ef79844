"""Part 4: density matching for bilingual word embedding (Zhou, Ma, Wang and Neubig 2019)."""

from lexsem.alignment.adversarial import Adversarial
from lexsem.alignment.base import Aligner
from lexsem.alignment.dema import DeMaBWE
from lexsem.alignment.rcsls import RCSLS
from lexsem.alignment.retrieval import RETRIEVALS
from lexsem.alignment.self_learning import Procrustes, SelfLearning, VecMap

ALIGNERS: dict[str, type[Aligner]] = {
    "self-learning": SelfLearning,
    "dema": DeMaBWE,
    "procrustes": Procrustes,
    "vecmap": VecMap,
    "rcsls": RCSLS,
    "adversarial": Adversarial,
}

__all__ = [
    "ALIGNERS",
    "RCSLS",
    "RETRIEVALS",
    "Adversarial",
    "Aligner",
    "DeMaBWE",
    "Procrustes",
    "SelfLearning",
    "VecMap",
]
