"""Part 2: NASARI sense vectors and MaxSim (Camacho-Collados, Pilehvar and Navigli 2016)."""

from lexsem.nasari.disambiguation import disambiguate
from lexsem.nasari.inventory import Inventory, Pages, incidence
from lexsem.nasari.overlap import RankedVectors
from lexsem.nasari.senses import KINDS, Nasari
from lexsem.nasari.specificity import specificity

__all__ = [
    "KINDS",
    "Inventory",
    "Nasari",
    "Pages",
    "RankedVectors",
    "disambiguate",
    "incidence",
    "specificity",
]
