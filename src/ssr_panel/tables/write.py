"""Rows as a file that is safe to open in a spreadsheet. The extension picks the format."""

import csv
import datetime as dt
import json
import math
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import islice
from pathlib import Path
from typing import Any, TextIO

from ssr_panel.errors import InputError
from ssr_panel.tables.cells import as_text
from ssr_panel.tables.files import drafting, replacing

SUFFIXES = (".csv", ".tsv", ".xlsx", ".parquet", ".jsonl")
SHEET_ROWS, _SHEET_COLUMNS, _SHEET_CELL = 1_048_575, 16_384, 32_767
_FORMULA = re.compile(r"\s*[=+\-@]")
_PLAIN_NUMBER = re.compile(r"[+-]\d+([.,]\d+)*([eE][+-]?\d+)?%?|-")
_PARQUET_GROUP = 16_384

Body = Iterable[Sequence[object]]


def check_format(path: Path, *, rows: int = 0, columns: int = 0, longest: int = 0) -> None:
    suffix = path.suffix.lower()
    if suffix not in SUFFIXES:
        raise InputError(f"{path} can't be written as a table. End it in {', '.join(SUFFIXES)}.")
    if suffix == ".xlsx" and (
        rows > SHEET_ROWS or columns > _SHEET_COLUMNS or longest > _SHEET_CELL
    ):
        raise InputError(
            f"{path} would lose data: a sheet holds {SHEET_ROWS:,} rows, {_SHEET_COLUMNS:,} "
            f"columns and {_SHEET_CELL:,} characters a cell. Write CSV or Parquet instead."
        )


def write_table(
    path: Path, header: Sequence[str], rows: Body, *, types: Sequence[Any] | None = None
) -> None:
    """`types` are for Parquet: str, the default, or float, int, bool or an Arrow type."""
    suffix = path.suffix.lower()
    if suffix == ".xlsx":
        _write_sheet(path, header, rows)
    elif suffix == ".parquet":
        with drafting(path) as draft:
            _write_parquet(draft, _distinct(header), rows, types or [str] * len(header))
    elif suffix == ".jsonl":
        names = _distinct(header)
        with replacing(path) as file:
            for row in rows:
                record = dict(zip(names, map(_finite, row), strict=True))
                file.write(json.dumps(record, ensure_ascii=False, default=as_text) + "\n")
    else:
        # Without the byte-order mark, Excel reads UTF-8 as the system's old code page.
        with replacing(path, encoding="utf-8-sig") as file:
            write_separated(file, header, rows, "\t" if suffix == ".tsv" else ",")


def write_separated(file: TextIO, header: Sequence[str], rows: Body, separator: str = ",") -> None:
    writer = csv.writer(file, delimiter=separator)
    writer.writerow(map(_inert, header))
    writer.writerows(map(_inert, row) for row in rows)


def _inert(cell: object) -> object:
    if isinstance(cell, float) and cell % 1 > 0:
        return cell
    text = as_text(cell)
    return f"'{text}" if _FORMULA.match(text) and not _PLAIN_NUMBER.fullmatch(text) else text


def _finite(cell: object) -> object:
    return None if isinstance(cell, float) and not math.isfinite(cell) else cell


def _distinct(header: Sequence[str]) -> list[str]:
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
        dates = {
            dt.datetime: book.add_format({"num_format": "yyyy-mm-dd hh:mm:ss"}),
            dt.date: book.add_format({"num_format": "yyyy-mm-dd"}),
            dt.timedelta: book.add_format({"num_format": "[h]:mm:ss"}),
            dt.time: book.add_format({"num_format": "hh:mm:ss"}),
        }
        sheet.freeze_panes(1, 0)
        for column, name in enumerate(header):
            sheet.write_string(0, column, name, bold)
        for line, row in enumerate(rows, start=1):
            for column, cell in enumerate(map(_finite, row)):
                if isinstance(cell, bool):
                    sheet.write_boolean(line, column, cell)
                # Excel keeps 15 digits, so a longer id stays text.
                elif isinstance(cell, float) or (isinstance(cell, int) and abs(cell) < 1e15):
                    sheet.write_number(line, column, cell)
                elif type(cell) in dates:
                    sheet.write_datetime(line, column, cell, dates[type(cell)])
                elif (text := as_text(cell)) and sheet.write_string(line, column, text):
                    check_format(path, rows=line, columns=len(row), longest=len(text))


def _write_parquet(draft: Path, header: Sequence[str], rows: Body, types: Sequence[Any]) -> None:
    import pyarrow
    from pyarrow.parquet import ParquetWriter

    plain = {
        str: pyarrow.string(),
        float: pyarrow.float64(),
        int: pyarrow.int64(),
        bool: pyarrow.bool_(),
    }
    schema = pyarrow.schema(zip(header, (plain.get(kind, kind) for kind in types), strict=True))
    rows = iter(rows)
    with ParquetWriter(draft, schema) as writer:
        while group := list(islice(rows, _PARQUET_GROUP)):
            columns = [
                [None if cell is None else as_text(cell) for cell in cells]
                if kind is str
                else cells
                for cells, kind in zip(zip(*group, strict=True), types, strict=True)
            ]
            writer.write_table(pyarrow.table(columns, schema=schema))
