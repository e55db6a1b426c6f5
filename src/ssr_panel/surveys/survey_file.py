"""What the reader of each layout works from: the table, the run, and the user's hints."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from ssr_panel.errors import Message
from ssr_panel.study.design import Design
from ssr_panel.surveys.hints import Hints
from ssr_panel.surveys.labels import Coding
from ssr_panel.surveys.matching import Concepts
from ssr_panel.tables.read import Table

_MOST_LISTED = 20


@dataclass(frozen=True)
class SurveyFile:
    table: Table
    design: Design
    hints: Hints
    concepts: Concepts
    notes: list[str] = field(default_factory=list)
    """What the user is told of how the file was read. Readers add to it."""

    def note_names(self, what: str, names: Sequence[str]) -> None:
        if not names:
            return
        listed = ", ".join(names[:_MOST_LISTED])
        if len(names) > _MOST_LISTED:
            listed += f" and {len(names) - _MOST_LISTED} more"
        self.notes.append(Message(what, f": {listed}."))

    def column_or_blanks(self, name: str) -> list[str]:
        if self.table.has(name):
            return self.table.column(name)
        return [""] * len(self.table.rows)

    def coding(self, question: int, column: int | None = None) -> Coding:
        """How to read the answers to one of the run's questions. An SPSS `column` has codes."""
        item = self.design.questions[question]
        return Coding(
            labels=item.labels,
            start=item.start,
            stated=self.hints.labels,
            missing=self.hints.missing,
            reverse=self.hints.reverse,
            codes={} if column is None else self.table.source.codes.get(column, {}),
        )
