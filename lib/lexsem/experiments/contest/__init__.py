"""All four methods on one task: choosing the translation of an ambiguous noun in its sentence."""
