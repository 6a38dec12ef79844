"""The largest inputs that lexsem takes. Each is checked before the work that it would slow."""

from lexsem.errors import InputError

MAX_TEXT_BYTES = 500_000_000  # a text file, a table, or all the documents of one language
MAX_CONTEXT_CHARACTERS = 100_000
MAX_FASTTEXT_BYTES = 10_000_000_000
MAX_PAGES = 300_000
MAX_DUMP_BYTES = 5_000_000_000  # as stored; any size may be read in part
MAX_WORDS = 3_000_000
MAX_DIMENSIONS = 8192
MAX_TOPICS = 10_000
MAX_SENSES = 200
MAX_TOP = 1000


def require_within(limit: int, amount: int, unit: str, subject: object, remedy: str) -> None:
    if amount > limit:
        raise InputError(f"{subject} has {amount:,} {unit}; the limit is {limit:,}. {remedy}")
