"""All four methods on one task: choosing the translation of an ambiguous noun in its sentence."""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
