"""Part 2: NASARI sense vectors and MaxSim (Camacho-Collados, Pilehvar and Navigli 2016)."""

from lexsem.nasari.base import SenseVectors
from lexsem.nasari.deconf import DeConf
from lexsem.nasari.disambiguation import disambiguate
from lexsem.nasari.graph import SenseGraph
from lexsem.nasari.inventory import Inventory
from lexsem.nasari.overlap import RankedVectors
from lexsem.nasari.pages import Pages, TermCounts, incidence
from lexsem.nasari.senses import KINDS, Nasari
from lexsem.nasari.specificity import specificity

__all__ = [
    "KINDS",
    "DeConf",
    "Inventory",
    "Nasari",
    "Pages",
    "RankedVectors",
    "SenseGraph",
    "SenseVectors",
    "TermCounts",
    "disambiguate",
    "incidence",
    "specificity",
]
