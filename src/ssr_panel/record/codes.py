"""The code frames that were applied to a study, and each answer's codes."""

import json
import sqlite3
from collections.abc import Iterable
from dataclasses import dataclass

from pydantic import TypeAdapter

from ssr_panel.study.code_frame import CodeFrame
from ssr_panel.study.outcomes import Cell
from ssr_panel.themes.results import Mention, Mentions

_CELL = "model, persona, question, stimulus, sample, method"


@dataclass(frozen=True)
class Coding:
    """Its fields are part of the record's format."""

    frame: CodeFrame
    """As it was applied, with all that it learned."""
    given: CodeFrame | None
    """As the user gave it. None for a frame that was found."""
    model: str | None
    """The language model that it was learned with. None if it was given learned."""
    is_kept: bool
    """Whether it also codes later answers: the user applied it to the run itself."""
    notes: tuple[str, ...]


_CODING = TypeAdapter(Coding)


class CodeLog:
    def __init__(self, database: sqlite3.Connection) -> None:
        self._database = database

    def add(self, coding: Coding, coded: Iterable[tuple[Cell, Mentions]]) -> int:
        """Returns the coder's number."""
        description = _CODING.dump_json(coding).decode()
        insert = f"""
            INSERT OR REPLACE INTO codes
            SELECT key, ?, ? FROM plan WHERE ({_CELL}) = (?, ?, ?, ?, ?, ?)
        """
        with self._database:
            self._database.execute("INSERT OR IGNORE INTO coders VALUES (NULL, ?)", (description,))
            query = "SELECT id FROM coders WHERE description = ?"
            (coder,) = self._database.execute(query, (description,)).fetchone()
            rows = ((coder, json.dumps(mentions), *cell) for cell, mentions in coded)
            self._database.executemany(insert, rows)
        return int(coder)

    def coding(self, coder: int) -> Coding:
        query = "SELECT description FROM coders WHERE id = ?"
        return _CODING.validate_json(self._database.execute(query, (coder,)).fetchone()[0])

    def mentions(self, coder: int) -> dict[Cell, Mentions]:
        """Of each cell of the current plan that it coded."""
        query = f"SELECT {_CELL}, codes FROM plan JOIN codes USING (key) WHERE coder = ?"
        return {
            Cell(*cell): tuple(Mention(*fields) for fields in json.loads(codes))
            for *cell, codes in self._database.execute(query, (coder,))
        }
