"""Whole jobs: named data in, a model or a table out."""

from lexsem.workflows.senses import wordnet_senses

__all__ = ["wordnet_senses"]
