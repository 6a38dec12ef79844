"""Part 4: density matching for bilingual word embedding (Zhou, Ma, Wang and Neubig 2019)."""

from lexsem.alignment.base import Aligner
from lexsem.alignment.baselines import Procrustes
from lexsem.alignment.dema import DeMaBWE
from lexsem.alignment.retrieval import RETRIEVALS

ALIGNERS: dict[str, type[Aligner]] = {"dema": DeMaBWE, "procrustes": Procrustes}

__all__ = ["ALIGNERS", "RETRIEVALS", "Aligner", "DeMaBWE", "Procrustes"]
