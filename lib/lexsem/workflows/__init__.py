"""One function for each command: files or objects in, a model or a table out.

A string is always a path. Text in memory is a list or a Series of strings, or a spaCy `Doc`. Bad
input gives an `InputWarning` or a `LexsemError`. Other messages go to the "lexsem" logger.
"""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
