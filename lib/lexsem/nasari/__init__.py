"""Part 2: NASARI sense vectors and MaxSim (Camacho-Collados, Pilehvar and Navigli 2016)."""

from lexsem.choices import KINDS
from lexsem.nasari.base import SenseVectors
from lexsem.nasari.clustering import cluster_senses, sense_tree
from lexsem.nasari.contextual import ContextualSenses
from lexsem.nasari.deconf import DeConf
from lexsem.nasari.disambiguation.choice import disambiguate, disambiguate_globally
from lexsem.nasari.disambiguation.entities import EntityLinker
from lexsem.nasari.disambiguation.glosses import disambiguate_gloss
from lexsem.nasari.disambiguation.tagged import TaggedText
from lexsem.nasari.disambiguation.tagger import SenseTagger
from lexsem.nasari.domains import DomainLabeller
from lexsem.nasari.examples import Example, SenseExamples
from lexsem.nasari.graph import SenseGraph
from lexsem.nasari.hypernyms import TaxoEmbed
from lexsem.nasari.inventory import Inventory
from lexsem.nasari.overlap import RankedVectors
from lexsem.nasari.pages import Pages, TermCounts, incidence
from lexsem.nasari.senses import Nasari
from lexsem.nasari.specificity import specificity

__all__ = [
    "KINDS",
    "ContextualSenses",
    "DeConf",
    "DomainLabeller",
    "EntityLinker",
    "Example",
    "Inventory",
    "Nasari",
    "Pages",
    "RankedVectors",
    "SenseExamples",
    "SenseGraph",
    "SenseTagger",
    "SenseVectors",
    "TaggedText",
    "TaxoEmbed",
    "TermCounts",
    "cluster_senses",
    "disambiguate",
    "disambiguate_globally",
    "disambiguate_gloss",
    "incidence",
    "sense_tree",
    "specificity",
]
