"""What the record keeps beside answers and ratings. The table `analyses` lists the kinds."""

import json
import sqlite3

from ssr_panel.record.messages import dump_parts, load_message


class Notes:
    def __init__(self, database: sqlite3.Connection) -> None:
        self._database = database

    def add(self, kind: str, subject: str, content: str) -> None:
        with self._database:
            insert = "INSERT INTO analyses VALUES (NULL, ?, ?, ?)"
            self._database.execute(insert, (kind, subject, content))

    def latest(self, kind: str, subject: str) -> str | None:
        query = "SELECT content FROM analyses WHERE kind = ? AND results = ? ORDER BY id DESC"
        row = self._database.execute(query, (kind, subject)).fetchone()
        return row[0] if row else None

    def latest_of_any(self, kind: str) -> str | None:
        query = "SELECT content FROM analyses WHERE kind = ? ORDER BY id DESC"
        row = self._database.execute(query, (kind,)).fetchone()
        return row[0] if row else None

    def add_attempt(self, max_cost: float, problem: str | None = None) -> None:
        self.add("attempt", "", json.dumps([max_cost, problem, dump_parts(problem)]))

    def last_attempt(self) -> tuple[float | None, str | None]:
        """The cap of the last start, and why it stopped short, if it did."""
        stored = self.latest("attempt", "")
        if not stored:
            return None, None
        max_cost, problem, parts = json.loads(stored)
        return max_cost, problem and load_message(problem, parts)

    def add_survey_used(self, file_name: str) -> None:
        self.add("calibration", "", json.dumps({"survey": file_name}))

    def surveys_used(self) -> set[str]:
        """The names of the files that the run was validated or calibrated against."""
        query = """
            SELECT json_extract(content, '$.survey') FROM analyses
            WHERE kind IN ('validation', 'calibration')
        """
        return {name for (name,) in self._database.execute(query)}
