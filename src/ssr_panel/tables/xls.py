"""The sheets of an Excel 97-2003 workbook."""

import datetime as dt
import io
import re
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import xlrd
from xlrd.compdoc import CompDocError

from ssr_panel.tables.cells import Formatted, SheetError
from ssr_panel.tables.number_formats import BUILT_IN, GENERAL, TEXT
from ssr_panel.tables.sheet import Sheet, unformatted

_REGIONAL_DATES = (14, 22)
_DURATION = re.compile(r"\[(h+|m+|s+)\]", re.I)


def sheets(path: Path) -> dict[str, Callable[[], Sheet]]:
    try:
        # xlrd would print its warnings among the results.
        book = xlrd.open_workbook(
            file_contents=path.read_bytes(),
            formatting_info=True,
            ragged_rows=True,
            logfile=io.StringIO(),
        )
    except (xlrd.XLRDError, CompDocError, AssertionError) as error:
        raise ValueError(error) from None
    visible = [sheet for sheet in book.sheets() if not sheet.visibility]
    return {sheet.name: partial(_sheet, book, sheet) for sheet in visible}


def _number_formats(book: Any) -> list[str]:
    """That of each cell style, in the order of the styles."""
    codes = {
        key: number_format.format_str
        for key, number_format in book.format_map.items()
        if key not in _REGIONAL_DATES and number_format.format_str
    }
    # xlrd fills in American formats for those that the file leaves to the user's region.
    for key, code in BUILT_IN.items():
        if codes.get(key) == xlrd.formatting.std_format_strings.get(key):
            codes[key] = code
    return [codes.get(style.format_key, GENERAL) for style in book.xf_list]


def _sheet(book: Any, sheet: Any) -> Sheet:
    codes = _number_formats(book)
    rows: dict[int, dict[int, object]] = {}
    for row in range(sheet.nrows):
        for column, value in enumerate(sheet.row_values(row)):
            if value != "":
                kind, code = sheet.cell_type(row, column), codes[sheet.cell_xf_index(row, column)]
                rows.setdefault(row + 1, {})[column] = _cell(kind, value, code, book.datemode)
    # xlrd counts from 0, and ends each range just past its last row and column.
    merged_down = [
        (left, top + 1, bottom)
        for top, bottom, left, right in sheet.merged_cells
        if right - left == 1
    ]
    return Sheet.of_scattered(rows, merged_down)


def _cell(kind: int, value: Any, code: str, date_system: int) -> object:
    if kind == xlrd.XL_CELL_ERROR:
        return SheetError(xlrd.error_text_from_code[value])
    if kind == xlrd.XL_CELL_BOOLEAN:
        return unformatted(bool(value))
    if kind == xlrd.XL_CELL_DATE:
        try:
            value = _moment(value, code, date_system)
        except OverflowError:
            return unformatted(value)
    if kind == xlrd.XL_CELL_TEXT or code.title() in (GENERAL, TEXT):
        return unformatted(value)
    return Formatted(value, code)


def _moment(days: float, code: str, date_system: int) -> object:
    """A duration, a time of day, a date, or a date with its time."""
    if _DURATION.search(code):
        return dt.timedelta(days=days)
    moment = xlrd.xldate_as_datetime(days, date_system)
    if 0 <= days < 1:
        return moment.time()
    return moment.date() if days.is_integer() else moment
