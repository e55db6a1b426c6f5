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
        self._row: list[tuple[range, object]] = []
        self._runs: list[tuple[range, list[tuple[range, object]]]] = []
        self._columns: set[int] = set()
        self._height = self._row_length = self._length = 0

    def add_cell(self, cell: object, repeats: int) -> None:
        columns = range(self.column, self.column + repeats)
        self.column += repeats
        if text := as_text(cell).strip():
            check_size(1, self.column)
            self._row.append((columns, cell))
            self._columns.update(columns)
            self._row_length += len(text) * repeats

    def end_row(self, repeats: int) -> None:
        if self._row:
            self._runs.append((range(self.line, self.line + repeats), self._row))
            self._height += repeats
            self._length += self._row_length * repeats
            check_size(self._height, len(self._columns))
            check_text(in_all=self._length)
        self.line, self.column, self._row, self._row_length = self.line + repeats, 0, [], 0

    def sheet(self) -> Sheet:
        rows: dict[int, dict[int, object]] = {}
        for lines, row in self._runs:
            cells = {column: cell for columns, cell in row for column in columns}
            rows.update(dict.fromkeys(lines, cells))
        return Sheet.of_scattered(rows, self.merged_down)


class _Content:
    def __init__(self) -> None:
        self.visible: dict[str, _Table] = {}
        self._table = _Table()
        self._style, self._hiding_styles = "", set[str]()
        self._row_repeats = 1
        self._cell: Mapping[str, str] | None = None
        self._text, self._paragraphs, self._open_paragraphs = "", 0, 0
        # How deep we are in a cell's comment or drawing, whose text is not the cell's.
        self._aside = 0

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
        if self._aside or not tag.startswith("text:"):
            self._aside += 1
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
        if self._open_paragraphs and not self._aside:
            self._text += data
            check_text(in_cell=len(self._text))

    def end(self, tag: str) -> None:
        if self._aside:
            self._aside -= 1
        elif self._cell is None:
            if tag == "table:table-row":
                self._table.end_row(self._row_repeats)
        elif tag == "text:p":
            self._open_paragraphs -= 1
        elif tag in _CELLS:
            table, cell, self._cell = self._table, self._cell, None
            down = int(cell.get("table:number-rows-spanned", 1))
            if down > 1 and cell.get("table:number-columns-spanned", "1") == "1":
                table.merged_down.append((table.column, table.line, table.line + down - 1))
            repeats = int(cell.get("table:number-columns-repeated", 1))
            table.add_cell(_cell(cell, self._text), repeats)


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
            value = (dt.datetime if "T" in stamp else dt.date).fromisoformat(stamp)
        case "time":
            value = _time(attributes["office:time-value"])
        case _:
            return unformatted(text or attributes.get("office:string-value", ""))
    if not text or text == as_text(value):
        return unformatted(value)
    return Formatted(value, text=text.strip())


def _time(duration: str) -> dt.time | dt.timedelta:
    if not (found := _DURATION.fullmatch(duration)):
        raise ValueError(f"'{duration}' is not a time")
    days, hours, minutes, seconds = (float(part or 0) for part in found.groups()[1:])
    span = dt.timedelta(days=days, hours=hours, minutes=minutes, seconds=seconds)
    if found[1]:
        return -span
    return span if span.days else (dt.datetime.min + span).time()
