"""Any table that a user has, as named columns and a stream of rows."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from ssr_panel.errors import InputError, suggest
from ssr_panel.tables.cells import Reader, Rows, column_key, tidy
from ssr_panel.tables.text_file import UNREADABLE, RunOnRow, unreadable_error

NUMBERED_NAME = re.compile(r"(?P<heading>.+) \((?P<number>[1-9]\d{0,4})\)", re.S)
"""Such as `Why? (2)`, which names the second of the columns headed `Why?`."""


@dataclass(frozen=True, kw_only=True)
class Source:
    name: str
    """The file, as messages call it."""
    header: Sequence[str]
    read: Reader
    """The rows below the header, unchecked. Callers want `rows`."""
    aliases: Sequence[Sequence[str]] = ()
    """Each column's other names, such as its question's wording."""
    codes: Mapping[int, Mapping[str, float]] = field(default_factory=dict)
    """By column of an SPSS file, the number that each label stands for."""
    arrow_types: Sequence[Any] = ()
    """The type of each column of a Parquet file."""
    unit: str = "line"
    """What messages call a row."""
    is_header_certain: bool = False
    """Whether the format keeps its columns' names apart from its rows."""
    sheet: str | None = None
    """The sheet that is read, if the workbook has several."""
    skipped: dict[str, int] = field(default_factory=dict)
    """By kind, how many rows held no data. It is filled by a whole pass over the rows."""

    def distinct_names(self) -> list[str]:
        """What to call each named column. Those that share a heading are numbered."""
        totals = Counter(self.header)
        seen: Counter[str] = Counter()
        names = []
        for name in filter(None, self.header):
            seen[name] += 1
            names.append(f"{name} ({seen[name]})" if totals[name] > 1 else name)
        return names

    def headings(self, column: int) -> list[str]:
        """The column's name, then its aliases."""
        aliases = self.aliases[column] if self.aliases else ()
        return [self.header[column], *aliases]

    def has(self, name: str) -> bool:
        return bool(self._columns_called(name))

    def index(self, name: str) -> int:
        columns = self._columns_called(name)
        if not columns:
            raise InputError(
                f"{self.name} has no column '{name}'.", suggest(name, filter(None, self.header))
            )
        if len(columns) > 1:
            raise InputError(
                f"{self.name} has {len(columns)} columns '{name}'.",
                f"Name one by its place, from '{name} (1)' to '{name} ({len(columns)})', or "
                "rename all but one.",
            )
        return columns[0]

    def _columns_called(self, name: str) -> list[int]:
        """The closest kind of match wins: exact, loose, by an alias, and last by number."""
        key = column_key(name)
        headings = list(enumerate(self.header))
        if exact := [column for column, heading in headings if heading == name]:
            return exact
        if loose := [column for column, heading in headings if column_key(heading) == key]:
            return loose
        aliased = [
            column for column, aliases in enumerate(self.aliases) if key in map(column_key, aliases)
        ]
        return aliased or self._column_numbered(name)

    def _column_numbered(self, name: str) -> list[int]:
        numbered = NUMBERED_NAME.fullmatch(name)
        if not numbered:
            return []
        namesakes, number = self._columns_called(numbered["heading"]), int(numbered["number"])
        if len(namesakes) < 2 or number > len(namesakes):
            return []
        return [namesakes[number - 1]]

    def at(self, line: int) -> str:
        """A row's place, for a message."""
        return f"{self.name}, {self.unit} {line}"

    def rows(self) -> Rows:
        """A new pass over the rows, each of which is as wide as the header."""
        width, line = len(self.header), 0
        for line, cells in self.read():
            if cells is UNREADABLE:
                raise unreadable_error(self.at(line))
            if type(cells) is RunOnRow:
                raise InputError(
                    "a double quote joins this line to the next ones, which look like rows of "
                    "their own.",
                    "If they are, remove the quote that opens the cell. If they are one cell, "
                    "save the table as a workbook.",
                    place=self.at(line),
                )
            if len(cells) == width:
                yield line, cells
            elif len(cells) < width:
                yield line, cells + [""] * (width - len(cells))
            elif any(map(tidy, cells[width:])):
                raise InputError(
                    f"the row has {len(cells)} cells, but the header has {width}.",
                    "Put double quotes around a cell that holds the separator.",
                    place=self.at(line),
                )
            else:
                yield line, cells[:width]
        if not line:
            raise InputError(f"{self.name} has a header but no rows.", "Add at least one.")
