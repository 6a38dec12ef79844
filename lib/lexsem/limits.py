"""The largest inputs that lexsem takes. Below them a job fits in 12 GB of memory.

Each is checked before the work that it would slow. Sizes in bytes are those after unpacking.
"""

from lexsem.errors import InputError

MEMORY = 12 * 10**9
MAX_TEXT_BYTES = 500_000_000  # a corpus
MAX_PAIRED_BYTES = 300_000_000  # paired documents, both languages together
MAX_PAIRED_WORDS = 30_000_000  # likewise
MAX_COMPARED_BYTES = 150_000_000  # the two corpora of `change` together
MAX_LIST_BYTES = 50_000_000  # a dictionary, or a list of words or pairs
MAX_SPREADSHEET_BYTES = 200_000_000
MAX_CONTEXT_CHARACTERS = 100_000
MAX_USES = 500_000  # of all the target words together
MAX_ROWS = 5_000_000  # of a table that is held whole
MAX_FASTTEXT_BYTES = 4_000_000_000
MAX_PAGES = 300_000
MAX_PAGE_BYTES = 10_000_000
MAX_PAGES_CHARACTERS = 1_000_000_000  # without their markup
MAX_DUMP_BYTES = 5_000_000_000  # any size may be read in part
MAX_WORDS = 3_000_000
MAX_DIMENSIONS = 4096
MAX_VALUES = 900_000_000  # words × dimensions, read from one file
MAX_ALIGNED_VALUES = 300_000_000  # words × dimensions, on each side
MAX_TOPICS = 10_000
MAX_SENSES = 200
MAX_TOP = 1000


def require_within(limit: int, amount: int, unit: str, subject: object, remedy: str) -> None:
    if amount > limit:
        raise InputError(f"{subject} has {amount:,} {unit}; the limit is {limit:,}. {remedy}")
