"""Four methods for word meaning across senses and languages.

`topics`, `nasari`, `induction` and `alignment` hold one method each, `workflows` runs whole jobs,
and `load` opens any saved model. Each is imported on first use.
"""

import lazy_loader

from lexsem import process  # noqa: F401 (it must run before any other module is read)

__version__ = "0.1.0"
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
