"""Vectors that are slow to compute, kept one by one so that any run can add to them."""

import sqlite3
from collections.abc import Callable, Iterable, Mapping
from contextlib import closing
from typing import TypeVar

import numpy as np

from lexsem.errors import MissingDataError, warn
from lexsem.resources.folders import cache_folder

T = TypeVar("T")
_TABLE = "CREATE TABLE IF NOT EXISTS vectors (key BLOB PRIMARY KEY, vector BLOB NOT NULL)"


class VectorStore:
    """A file of the cache, from digests to half-precision vectors. Processes may share it."""

    def __init__(self, name: str) -> None:
        self._name, self._usable = name, True

    def read(self, keys: Iterable[bytes]) -> dict[bytes, np.ndarray]:
        def select(database: sqlite3.Connection) -> dict[bytes, np.ndarray]:
            query = "SELECT key, vector FROM vectors WHERE key = ?"
            rows = (row for key in keys for row in database.execute(query, (key,)))
            return {key: np.frombuffer(vector, np.float16) for key, vector in rows}

        return self._use(select) or {}

    def write(self, vectors: Mapping[bytes, np.ndarray]) -> None:
        rows = [(key, vector.astype(np.float16).tobytes()) for key, vector in vectors.items()]
        self._use(lambda database: database.executemany("REPLACE INTO vectors VALUES (?, ?)", rows))

    def _use(self, job: Callable[[sqlite3.Connection], T]) -> T | None:
        if not self._usable:
            return None
        try:
            path = cache_folder("encoded") / f"{self._name}.sqlite"
            with closing(sqlite3.connect(path, timeout=60)) as database, database:
                database.execute("PRAGMA synchronous = OFF")
                database.execute(_TABLE)
                return job(database)
        except (MissingDataError, sqlite3.OperationalError) as error:  # read-only, or full
            self._usable = False
            warn(f"These vectors will be computed again next time. {error}")
        except sqlite3.DatabaseError:  # damaged, so it is begun afresh
            path.unlink(missing_ok=True)
        return None
