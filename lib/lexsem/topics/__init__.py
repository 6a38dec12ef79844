"""Part 1: cross-lingual similarity in context from bilingual topics (Vulić and Moens 2014)."""

from lexsem.topics.bilda import BilingualLDA
from lexsem.topics.choice import PRIORS
from lexsem.topics.context import FUSIONS
from lexsem.topics.counts import count_cosine_lexicon
from lexsem.topics.similarity import SIMILARITIES

__all__ = ["FUSIONS", "PRIORS", "SIMILARITIES", "BilingualLDA", "count_cosine_lexicon"]
