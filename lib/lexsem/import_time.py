"""When lexsem was imported. A source file that is newer may not be the code that is running."""

import time

IMPORTED_AT = time.time()
