"""Part 4: density matching for bilingual word embedding (Zhou, Ma, Wang and Neubig 2019)."""

from lexsem.alignment.adversarial import Adversarial
from lexsem.alignment.base import Aligner
from lexsem.alignment.dema import DeMaBWE
from lexsem.alignment.rcsls import RCSLS
from lexsem.alignment.self_learning import Procrustes, SelfLearning, VecMap
from lexsem.choices import ALIGNER_NAMES, RETRIEVALS

_CLASSES = SelfLearning, DeMaBWE, Procrustes, VecMap, RCSLS, Adversarial
ALIGNERS: dict[str, type[Aligner]] = dict(zip(ALIGNER_NAMES, _CLASSES, strict=True))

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
