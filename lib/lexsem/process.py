"""Facts about this process."""

import time

IMPORTED_AT = time.time()  # a source file that is newer may not be the code that is running
is_command = False  # if it is the `lexsem` command, no code of the user's shares it
