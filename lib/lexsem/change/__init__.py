"""Part 5: how the meanings of words differ between two corpora, from Parts 3 and 4."""

from lexsem.change.aligned import AlignedSpaces
from lexsem.change.comparison import Comparison, WordChange, compare
from lexsem.change.periods import Period, candidates, lemma_uses

__all__ = [
    "AlignedSpaces",
    "Comparison",
    "Period",
    "WordChange",
    "candidates",
    "compare",
    "lemma_uses",
]
