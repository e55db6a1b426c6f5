"""Ratings, each under the scorer that made it."""

import json
import sqlite3
from collections.abc import Iterable, Mapping
from typing import Any

from ssr_panel.record.rows import StoredRating


def scorer_id(database: sqlite3.Connection, description: Mapping[str, object]) -> int:
    """Scorers with the same description share their ratings. A new one is added."""
    text = json.dumps(description, sort_keys=True)
    database.execute("INSERT OR IGNORE INTO scorers (description) VALUES (?)", (text,))
    found = database.execute("SELECT id FROM scorers WHERE description = ?", (text,))
    return int(found.fetchone()[0])


class RatingLog:
    def __init__(self, database: sqlite3.Connection) -> None:
        self._database = database

    def register(self, description: Mapping[str, object]) -> int:
        with self._database:
            return scorer_id(self._database, description)

    def descriptions(self) -> list[dict[str, Any]]:
        """Of the scorers, in the order of their first use."""
        rows = self._database.execute("SELECT description FROM scorers ORDER BY id")
        return [json.loads(description) for (description,) in rows]

    def add(self, scorer: int, ratings: Iterable[StoredRating], *, prefix: str | None) -> None:
        """They replace the scorer's earlier ratings of the same keys, in one transaction."""
        rows = (
            (key, scorer, json.dumps(shares) if shares else None, flag, variants, evidence)
            for key, shares, flag, variants, evidence in ratings
        )
        with self._database:
            insert = "INSERT OR REPLACE INTO ratings VALUES (?, ?, ?, ?, ?, ?)"
            self._database.executemany(insert, rows)
            self._database.execute("UPDATE scorers SET prefix = ? WHERE id = ?", (prefix, scorer))

    def find(self, scorer: int, key: str) -> StoredRating | None:
        query = "SELECT distribution, flag FROM ratings WHERE key = ? AND scorer = ?"
        row = self._database.execute(query, (key, scorer)).fetchone()
        if not row:
            return None
        shares, flag = row
        return StoredRating(key, json.loads(shares) if shares else None, flag)

    def with_evidence(self, scorer: int) -> list[tuple[str, str]]:
        """The key and text of each answer whose rating rests on stored evidence."""
        query = """
            SELECT key, text FROM ratings JOIN answers USING (key)
            WHERE scorer = ? AND evidence IS NOT NULL
        """
        return self._database.execute(query, (scorer,)).fetchall()

    def longest_with_evidence(self, scorer: int) -> tuple[str, bytes] | None:
        """That text and its evidence. A long text shows most of how an embedder reads."""
        query = """
            SELECT text, evidence FROM ratings JOIN answers USING (key)
            WHERE scorer = ? AND evidence IS NOT NULL ORDER BY length(text) DESC LIMIT 1
        """
        row = self._database.execute(query, (scorer,)).fetchone()
        return (row[0], row[1]) if row else None
