"""Part 3: Bayesian word sense induction (Brody and Lapata 2009)."""

from lexsem.induction.layered import LayeredSenseModel
from lexsem.induction.layers import DEFAULT_LAYERS, LAYERS, extract_features
from lexsem.induction.words import WordSenses

__all__ = ["DEFAULT_LAYERS", "LAYERS", "LayeredSenseModel", "WordSenses", "extract_features"]
