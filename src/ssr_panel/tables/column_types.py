"""The types that a table's columns take in a format that has types."""

import datetime as dt
import re
from collections.abc import Iterable, Sequence
from typing import Any

from ssr_panel.tables.cells import Formatted, SheetError, as_text, in_full
from ssr_panel.tables.number_formats import GENERAL

# Such as 02134 or 555-0100.
_CODE = re.compile(r"^0\d|\d-\d")
_NUMERIC = re.compile(r"[+-]?[\d.,]*\d[\d.,]*")
# Longer whole numbers are ids, which a spreadsheet would show as 1.2E+11.
_PLAIN_NUMBER = re.compile(r"(?!-0$)-?(?:0|[1-9][0-9]{0,10})(?:\.([0-9]+))?")
_MAYBE_THOUSANDS = re.compile(r"-?[1-9]\d{0,2}\.\d{3}")
_SHEET_DIGITS = 15
# A float holds every whole number up to this.
_EXACT_INTEGERS = 2**53
_KEPT_TYPES = (bool, dt.date, dt.datetime, dt.time, dt.timedelta)


def column_types(rows: Iterable[Sequence[object]], width: int) -> list[type]:
    """The one type that holds all of a column's values, or else str."""
    found: list[set[type]] = [set() for _ in range(width)]
    for cells in rows:
        for kinds, cell in zip(found, cells, strict=True):
            if str not in kinds and not _is_missing(cell):
                kinds.add(_type_of(cell))
    return [_common_type(kinds) for kinds in found]


def _common_type(kinds: set[type]) -> type:
    if len(kinds) == 1:
        return next(iter(kinds))
    if kinds == {int, float}:
        return float
    if kinds == {dt.date, dt.datetime}:
        return dt.datetime
    return str


def _is_missing(cell: object) -> bool:
    return cell is None or cell == "" or isinstance(cell, SheetError)


def _type_of(cell: object) -> type:
    value = cell.value if isinstance(cell, Formatted) else cell
    if type(value) in _KEPT_TYPES:
        return type(value)
    if not isinstance(value, int | float):
        return str
    if isinstance(value, float) and not value.is_integer():
        return float
    # A ZIP code or a phone number is its shown digits.
    if isinstance(cell, Formatted) and _CODE.search(as_text(cell)):
        return str
    if abs(value) <= _EXACT_INTEGERS:
        return int
    return float if isinstance(value, float) else str


def as_type(cell: object, kind: type) -> object:
    """A cell of a column to which `column_types` gave `kind`."""
    if kind is str:
        if not isinstance(cell, Formatted):
            return cell
        return cell.value if cell.code == GENERAL else in_full(cell)
    if _is_missing(cell):
        return None
    value: Any = cell.value if isinstance(cell, Formatted) else cell
    if kind is dt.datetime and type(value) is dt.date:
        return dt.datetime.combine(value, dt.time())
    return kind(value) if kind in (int, float) else value


def number_columns(rows: Iterable[Sequence[object]], width: int) -> list[bool]:
    """For a table that is all text, as CSV is: the columns whose numbers can become numbers.

    One 02134 or 4,5 keeps a column as text, and so does 1.250 where it could be a thousand.
    """
    not_plain: set[int] = set()
    maybe_thousands: set[int] = set()
    surely_decimals: set[int] = set()
    for cells in rows:
        for column, cell in enumerate(cells):
            if not isinstance(cell, str):
                return [False] * width
            if column in not_plain or not _NUMERIC.fullmatch(cell):
                continue
            if as_number(cell) is cell:
                not_plain.add(column)
            elif _MAYBE_THOUSANDS.fullmatch(cell):
                maybe_thousands.add(column)
            elif "." in cell:
                surely_decimals.add(column)
    kept_as_text = not_plain | (maybe_thousands - surely_decimals)
    return [column not in kept_as_text for column in range(width)]


def as_number(cell: object) -> object:
    """Text as a number that shows the same digits, or else unchanged."""
    if not isinstance(cell, str):
        return cell
    found = _PLAIN_NUMBER.fullmatch(cell)
    if not found:
        return cell
    number, decimals = float(cell), found[1] or ""
    digits = cell.replace(".", "").lstrip("-0")
    if len(digits) > _SHEET_DIGITS and repr(number) != cell:
        return cell
    # The general format would hide the last zero of 4.50.
    if decimals.endswith("0"):
        return Formatted(number, "0." + "0" * len(decimals))
    return Formatted(number, GENERAL)
