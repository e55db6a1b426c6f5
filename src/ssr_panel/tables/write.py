"""Rows as a file that is safe to open in a spreadsheet. The extension picks the format."""

import codecs
import csv
import datetime as dt
import json
import math
import re
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import cache
from itertools import islice
from pathlib import Path
from typing import Any

from ssr_panel.errors import InputError
from ssr_panel.files import drafting, replacing
from ssr_panel.tables.cells import Formatted, SheetError, as_text, encodable
from ssr_panel.tables.number_formats import GENERAL, code_like

SUFFIXES = (".csv", ".tsv", ".xlsx", ".parquet", ".jsonl")
SHEET_ROWS = 1_048_575
"""The most that fit below a header."""
_SHEET_COLUMNS = 16_384
_SHEET_CELL = 32_767
_FORMULA = re.compile(r"\s*[=+\-@]")
# These start like a formula, but are harmless: -5, +$1.50, -3%, or a dash alone.
_PLAIN_NUMBER = re.compile(r"[+-][$£€¥]?\d+([.,]\d+)*([eE][+-]?\d+)?(%|\s?[$£€¥])?|-")
_PARQUET_GROUP = 16_384
_DATE_CODES: dict[type, str] = {
    dt.datetime: "yyyy-mm-dd hh:mm:ss",
    dt.date: "yyyy-mm-dd",
    dt.timedelta: "[h]:mm:ss",
    dt.time: "hh:mm:ss",
}
# The errors that every version of Excel takes as a formula.
_SHEET_ERRORS = ("#DIV/0!", "#N/A", "#NAME?", "#NULL!", "#NUM!", "#REF!", "#VALUE!")

Body = Iterable[Sequence[object]]


def check_format(path: Path, *, rows: int = 0, columns: int = 0, longest: int = 0) -> None:
    """Refuse a format that is unknown, or too small for the table and its `longest` cell."""
    suffix = path.suffix.lower()
    if suffix not in SUFFIXES:
        raise InputError(
            f"{path} can't be written as a table.", f"End it in {', '.join(SUFFIXES)}."
        )
    fits_sheet = rows <= SHEET_ROWS and columns <= _SHEET_COLUMNS and longest <= _SHEET_CELL
    if suffix == ".xlsx" and not fits_sheet:
        raise InputError(
            f"{path} would lose data: a sheet holds {SHEET_ROWS:,} rows, {_SHEET_COLUMNS:,} "
            f"columns and {_SHEET_CELL:,} characters a cell.",
            "Write CSV or Parquet instead.",
        )


def write_table(
    path: Path, header: Sequence[str], rows: Body, *, types: Sequence[Any] | None = None
) -> None:
    """`types` are for Parquet: str, the default, or another Python or Arrow type."""
    suffix = path.suffix.lower()
    if suffix == ".xlsx":
        _write_sheet(path, header, rows)
    elif suffix == ".parquet":
        names = _distinct(map(encodable, header))
        with drafting(path) as draft:
            _write_parquet(draft, names, rows, types or [str] * len(header))
    elif suffix == ".jsonl":
        _write_json_lines(path, _distinct(header), rows)
    else:
        # Without the byte-order mark, Excel reads UTF-8 as the system's old code page.
        with replacing(path, encoding="utf-8-sig") as file:
            _write_separated(file, header, rows, "\t" if suffix == ".tsv" else ",")


def print_table(header: Sequence[str], rows: Body) -> None:
    """CSV on standard output. In a file or a pipe it is UTF-8, whatever the console uses."""
    if sys.stdout.isatty() or not hasattr(sys.stdout, "buffer"):
        _write_separated(sys.stdout, header, rows)
        return
    sys.stdout.flush()
    # Going by the bytes also keeps Windows from doubling each row's carriage return.
    _write_separated(codecs.getwriter("utf-8")(sys.stdout.buffer, "replace"), header, rows)
    sys.stdout.buffer.flush()


def _write_json_lines(path: Path, names: Sequence[str], rows: Body) -> None:
    with replacing(path) as file:
        for row in rows:
            record = dict(zip(names, map(_finite, row), strict=True))
            file.write(json.dumps(record, ensure_ascii=False, default=as_text) + "\n")


def _write_separated(file: Any, header: Sequence[str], rows: Body, separator: str = ",") -> None:
    writer = csv.writer(file, delimiter=separator)
    writer.writerow(map(_inert, header))
    writer.writerows(map(_inert, row) for row in rows)


def _inert(cell: object) -> object:
    """With an apostrophe before text that a spreadsheet would run as a formula."""
    # Most cells are ratings, so fractions take the quick way.
    if isinstance(cell, float) and cell % 1 > 0:
        return cell
    text = as_text(cell)
    return f"'{text}" if _FORMULA.match(text) and not _PLAIN_NUMBER.fullmatch(text) else text


def _finite(cell: object) -> object:
    return None if isinstance(cell, float) and not math.isfinite(cell) else cell


def _distinct(header: Iterable[str]) -> list[str]:
    """Formats that go by name would merge two columns of one name."""
    names: dict[str, None] = {}
    for name in header:
        while name in names:
            name += "_"
        names[name] = None
    return list(names)


@contextmanager
def new_workbook(path: Path) -> Iterator[Any]:
    """Rows must be written from the top down."""
    from xlsxwriter import Workbook
    from xlsxwriter.exceptions import FileCreateError

    options = {"constant_memory": True, "remove_timezone": True, "use_zip64": True}
    with drafting(path) as draft:
        try:
            with Workbook(draft, options) as book:
                yield book
        except FileCreateError as error:
            raise error.args[0] from None


def _write_sheet(path: Path, header: Sequence[str], rows: Body) -> None:
    with new_workbook(path) as book:
        sheet, bold = book.add_worksheet(), book.add_format({"bold": True})
        style = cache(lambda code: book.add_format({"num_format": code}) if code else None)
        sheet.freeze_panes(1, 0)
        for column, name in enumerate(header):
            sheet.write_string(0, column, encodable(name), bold)
        for line, row in enumerate(rows, start=1):
            for column, cell in enumerate(map(_finite, row)):
                value, code = _value_and_code(cell) if isinstance(cell, Formatted) else (cell, "")
                if isinstance(value, bool):
                    sheet.write_boolean(line, column, value)
                # Excel keeps 15 digits, so a longer id stays text.
                elif isinstance(value, float) or (isinstance(value, int) and abs(value) < 1e15):
                    sheet.write_number(line, column, value, style(code))
                elif usual_code := _DATE_CODES.get(type(value)):
                    sheet.write_datetime(line, column, value, style(code or usual_code))
                elif isinstance(value, SheetError) and value in _SHEET_ERRORS:
                    sheet.write_formula(line, column, f"={value}", None, str(value))
                elif text := as_text(value):
                    # xlsxwriter returns a code, and raises nothing, if the text doesn't fit.
                    failure = sheet.write_string(line, column, encodable(text))
                    if failure:
                        check_format(path, rows=line, columns=len(row), longest=len(text))


def _value_and_code(cell: Formatted) -> tuple[object, str]:
    if cell.code or not isinstance(cell.value, float):
        own_code = "" if cell.code == GENERAL else cell.code
        return _finite(cell.value), own_code
    # OpenDocument gave only the text. If no format shows its digits, the text is what is kept.
    code = code_like(cell.value, str(cell))
    return (cell.value, code) if code else (str(cell), "")


def _write_parquet(draft: Path, header: Sequence[str], rows: Body, types: Sequence[Any]) -> None:
    import pyarrow
    from pyarrow.parquet import ParquetWriter

    arrow_types = {
        str: pyarrow.string(),
        float: pyarrow.float64(),
        int: pyarrow.int64(),
        bool: pyarrow.bool_(),
        dt.date: pyarrow.date32(),
        dt.datetime: pyarrow.timestamp("us"),
        dt.time: pyarrow.time64("us"),
        dt.timedelta: pyarrow.duration("us"),
    }
    column_types = [arrow_types.get(kind, kind) for kind in types]
    schema = pyarrow.schema(zip(header, column_types, strict=True))
    rows = iter(rows)
    with ParquetWriter(draft, schema) as writer:
        while group := list(islice(rows, _PARQUET_GROUP)):
            columns = zip(*group, strict=True)
            typed = [
                _texts_or_none(cells) if kind is str else cells
                for cells, kind in zip(columns, types, strict=True)
            ]
            writer.write_table(pyarrow.table(typed, schema=schema))


def _texts_or_none(cells: Iterable[object]) -> list[str | None]:
    return [None if cell is None else encodable(as_text(cell)) for cell in cells]
