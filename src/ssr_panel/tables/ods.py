"""The sheets of an OpenDocument spreadsheet, which stores each cell's text beside its value.

Calamine drops that text, and expands repeated rows before they can be counted.
"""

import datetime as dt
import re
from collections.abc import Callable, Mapping
from pathlib import Path
from xml.parsers.expat import ParserCreate
from zipfile import ZipFile

from ssr_panel.tables.cells import Formatted, SheetError, as_text
from ssr_panel.tables.sheet import Sheet, check_size, check_text, parse, unformatted

_CELLS = ("table:table-cell", "table:covered-table-cell")
_SPACES = {"text:s": " ", "text:tab": "\t", "text:line-break": "\n"}
# ISO 8601: a sign, then days, hours, minutes and seconds.
_DURATION = re.compile(r"(-?)P(?:(\d+)D)?T?(?:(\d+)H)?(?:(\d+)M)?(?:([\d.]+)S)?")


def sheets(path: Path) -> dict[str, Callable[[], Sheet]]:
    content, parser = _Content(), ParserCreate()
    parser.StartElementHandler, parser.EndElementHandler = content.start, content.end
    parser.CharacterDataHandler = content.text
    with ZipFile(path) as archive:
        parse(parser, archive.open("content.xml"))
    return {name: table.sheet for name, table in content.visible.items()}


class _Table:
    """Repeated rows stay folded until the whole sheet is known to be within the limits."""

    def __init__(self) -> None:
        self.line, self.column = 1, 0
        self.merged_down: list[tuple[int, int, int]] = []
        # Each filled cell of the open row, with the columns that repeat it.
        self._row: list[tuple[range, object]] = []
        # Each filled row, with the lines that repeat it.
        self._runs: list[tuple[range, list[tuple[range, object]]]] = []
        self._columns: set[int] = set()
        self._height = 0
        self._row_characters = self._characters = 0

    def add_cell(self, cell: object, repeats: int) -> None:
        columns = range(self.column, self.column + repeats)
        self.column += repeats
        if text := as_text(cell).strip():
            check_size(1, self.column)
            self._row.append((columns, cell))
            self._columns.update(columns)
            self._row_characters += len(text) * repeats

    def end_row(self, repeats: int) -> None:
        if self._row:
            self._runs.append((range(self.line, self.line + repeats), self._row))
            self._height += repeats
            self._characters += self._row_characters * repeats
            check_size(self._height, len(self._columns))
            check_text(in_all=self._characters)
        self.line += repeats
        self.column = 0
        self._row = []
        self._row_characters = 0

    def sheet(self) -> Sheet:
        rows: dict[int, dict[int, object]] = {}
        for lines, row in self._runs:
            cells: dict[int, object] = {}
            for columns, cell in row:
                for column in columns:
                    cells[column] = cell
            rows.update(dict.fromkeys(lines, cells))
        return Sheet.of_scattered(rows, self.merged_down)


class _Content:
    """Takes the XML parser's events, and builds a table for each visible sheet."""

    def __init__(self) -> None:
        self.visible: dict[str, _Table] = {}
        self._table = _Table()
        self._style = ""
        self._hiding_styles: set[str] = set()
        self._row_repeats = 1
        # The attributes of the cell that is open, if one is.
        self._cell: Mapping[str, str] | None = None
        self._text = ""
        self._paragraphs = self._open_paragraphs = 0
        # How deep we are in a cell's comment or drawing, whose text is not the cell's.
        self._aside_depth = 0

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        if self._cell is not None:
            self._start_in_cell(tag, attributes)
        elif tag in _CELLS:
            self._cell, self._text, self._paragraphs = attributes, "", 0
        elif tag == "table:table-row":
            self._row_repeats = int(attributes.get("table:number-rows-repeated", 1))
        elif tag == "table:table":
            self._table = _Table()
            is_shown = attributes.get("table:style-name") not in self._hiding_styles
            if is_shown and "table:name" in attributes:
                self.visible[attributes["table:name"]] = self._table
        elif tag == "style:style":
            self._style = attributes.get("style:name", "")
        elif tag == "style:table-properties" and attributes.get("table:display") == "false":
            self._hiding_styles.add(self._style)

    def _start_in_cell(self, tag: str, attributes: Mapping[str, str]) -> None:
        if self._aside_depth or not tag.startswith("text:"):
            self._aside_depth += 1
        elif tag == "text:p":
            self._open_paragraphs += 1
            if self._paragraphs:
                self.text("\n")
            self._paragraphs += 1
        elif tag in _SPACES:
            count = int(attributes.get("text:c", 1))
            check_text(in_cell=count)
            self.text(_SPACES[tag] * count)

    def text(self, data: str) -> None:
        if self._open_paragraphs and not self._aside_depth:
            self._text += data
            check_text(in_cell=len(self._text))

    def end(self, tag: str) -> None:
        if self._aside_depth:
            self._aside_depth -= 1
        elif self._cell is None:
            if tag == "table:table-row":
                self._table.end_row(self._row_repeats)
        elif tag == "text:p":
            self._open_paragraphs -= 1
        elif tag in _CELLS:
            self._end_cell(self._cell)

    def _end_cell(self, attributes: Mapping[str, str]) -> None:
        self._cell = None
        table = self._table
        height = int(attributes.get("table:number-rows-spanned", 1))
        if height > 1 and attributes.get("table:number-columns-spanned", "1") == "1":
            table.merged_down.append((table.column, table.line, table.line + height - 1))
        repeats = int(attributes.get("table:number-columns-repeated", 1))
        table.add_cell(_cell(attributes, self._text), repeats)


def _cell(attributes: Mapping[str, str], text: str) -> object:
    if attributes.get("calcext:value-type") == "error":
        return SheetError(text)
    value: object
    match attributes.get("office:value-type"):
        case "float" | "percentage" | "currency":
            value = float(attributes["office:value"])
        case "boolean":
            value = attributes["office:boolean-value"].lower() == "true"
        case "date":
            stamp = attributes["office:date-value"]
            has_time = "T" in stamp
            value = dt.datetime.fromisoformat(stamp) if has_time else dt.date.fromisoformat(stamp)
        case "time":
            value = _time(attributes["office:time-value"])
        case _:
            return unformatted(text or attributes.get("office:string-value", ""))
    if not text or text == as_text(value):
        return unformatted(value)
    return Formatted(value, text=text.strip())


def _time(duration: str) -> dt.time | dt.timedelta:
    """A time of day, or a duration if it is negative or a day or more."""
    found = _DURATION.fullmatch(duration)
    if not found:
        raise ValueError(f"'{duration}' is not a time")
    minus, *parts = found.groups()
    days, hours, minutes, seconds = (float(part or 0) for part in parts)
    span = dt.timedelta(days=days, hours=hours, minutes=minutes, seconds=seconds)
    if minus:
        return -span
    return span if span.days else (dt.datetime.min + span).time()
