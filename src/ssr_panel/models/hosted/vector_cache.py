"""Vectors that were paid for, kept under digests of their texts, never the texts."""

import sqlite3
from collections.abc import Callable, Mapping
from contextlib import closing
from pathlib import Path
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from ssr_panel.errors import SSRError

Vector = NDArray[np.float32]
_Result = TypeVar("_Result")

_MOST_BYTES = 2_000_000_000
_DAMAGE_CODES = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


class _DamagedError(sqlite3.DatabaseError):
    """The file is not a whole SQLite database."""


class VectorCache:
    """A damaged file is started afresh, since all that it holds can be embedded again."""

    def __init__(self, path: Path) -> None:
        self._path = path

    def find(self, keys: Mapping[str, bytes]) -> dict[str, Vector]:
        """Given each text's key, the vectors of those texts that are here."""

        def read(database: sqlite3.Connection) -> dict[str, Vector]:
            found = {}
            for text, key in keys.items():
                rows = database.execute("SELECT vector FROM vectors WHERE key = ?", (key,))
                for (stored,) in rows:
                    found[text] = np.frombuffer(stored, "<f4")
            return found

        return self._use(read)

    def add(self, keys: list[bytes], vectors: NDArray[np.float32]) -> None:
        blobs = [vector.astype("<f4").data for vector in vectors]
        rows = list(zip(keys, blobs, strict=True))
        most_rows = _MOST_BYTES // vectors[0].nbytes

        def write(database: sqlite3.Connection) -> None:
            drop_oldest = "DELETE FROM vectors WHERE rowid <= (SELECT max(rowid) FROM vectors) - ?"
            with database:
                database.executemany("INSERT OR REPLACE INTO vectors VALUES (?, ?)", rows)
                database.execute(drop_oldest, (most_rows,))

        self._use(write)

    def _use(self, action: Callable[[sqlite3.Connection], _Result]) -> _Result:
        try:
            try:
                return self._attempt(action)
            except _DamagedError:
                self._path.unlink(missing_ok=True)
                return self._attempt(action)
        except (OSError, sqlite3.Error) as error:
            raise SSRError(
                f"The cache {self._path} could not be used: {error}.",
                "Delete it, or set SSR_CACHE_DIR to another folder.",
            ) from None

    def _attempt(self, action: Callable[[sqlite3.Connection], _Result]) -> _Result:
        self._path.parent.mkdir(parents=True, exist_ok=True)
        self._path.touch(mode=0o600)
        try:
            with closing(sqlite3.connect(self._path, timeout=60)) as database:
                database.execute(
                    "CREATE TABLE IF NOT EXISTS vectors (key BLOB UNIQUE, vector BLOB)"
                )
                # SQLite reads the lost end of a last page as zeros, and reports nothing.
                (page_size,) = database.execute("PRAGMA page_size").fetchone()
                if self._path.stat().st_size % page_size:
                    raise _DamagedError("it is cut short")
                return action(database)
        except sqlite3.DatabaseError as error:
            # The low byte is the kind of error, and the rest is its detail.
            if getattr(error, "sqlite_errorcode", 0) & 0xFF in _DAMAGE_CODES:
                raise _DamagedError(str(error)) from None
            raise
