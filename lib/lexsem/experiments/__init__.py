"""The protocols behind the book's tables, by part, and the tables that they recorded."""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
