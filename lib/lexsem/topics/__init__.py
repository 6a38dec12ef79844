"""Part 1: cross-lingual similarity in context from bilingual topics (Vulić and Moens 2014)."""

from lexsem.choices import PRIORS
from lexsem.topics.bilda import BilingualLDA
from lexsem.topics.context import FUSIONS
from lexsem.topics.counts import count_cosine_lexicon
from lexsem.topics.model_one import model_one_lexicon
from lexsem.topics.similarity import SIMILARITIES

__all__ = [
    "FUSIONS",
    "PRIORS",
    "SIMILARITIES",
    "BilingualLDA",
    "count_cosine_lexicon",
    "model_one_lexicon",
]
