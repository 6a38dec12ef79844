"""Part 3: Bayesian word sense induction (Brody and Lapata 2009)."""

from lexsem.induction.base import SenseModel
from lexsem.induction.extractor import FeatureExtractor
from lexsem.induction.hierarchical import HierarchicalSenseModel
from lexsem.induction.layered import LayeredSenseModel
from lexsem.induction.layers import LAYERS, BatchLayer, extract_features
from lexsem.induction.related import RelatedWords
from lexsem.induction.substitutes import Substitutes
from lexsem.induction.words import WordSenses, fit_each

__all__ = [
    "LAYERS",
    "BatchLayer",
    "FeatureExtractor",
    "HierarchicalSenseModel",
    "LayeredSenseModel",
    "RelatedWords",
    "SenseModel",
    "Substitutes",
    "WordSenses",
    "extract_features",
    "fit_each",
]
