"""A workbook's sheets as rows of cells."""

import struct
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from xml.parsers.expat import ExpatError

from ssr_panel.errors import InputError
from ssr_panel.tables.cells import Row
from ssr_panel.tables.formats import Reader
from ssr_panel.tables.sheet import LimitError, Sheet, check_size, check_text

# Real workbooks unpack to some 5 to 20 times their size.
_MOST_GROWTH, _ANY_GROWTH_MB = 100, 50


def sheets(path: Path, name: str) -> dict[str, Reader]:
    """The visible sheets, by name. Each is read when it is first asked for, and then kept."""
    with _explained(name):
        return {title: _reader(load, name) for title, load in _open(path).items()}


def _open(path: Path) -> dict[str, Callable[[], Sheet]]:
    if _is_compound_file(path):
        from ssr_panel.tables import xls

        return xls.sheets(path)
    with zipfile.ZipFile(path) as archive:
        sizes = {part.filename: part.file_size for part in archive.infolist()}
    unpacked = sum(sizes.values())
    check_text(in_all=unpacked)
    if unpacked > max(_ANY_GROWTH_MB * 1_000_000, _MOST_GROWTH * path.stat().st_size):
        raise LimitError(
            f"unpacks to {unpacked / 1e6:,.0f} MB, over the limit of {_MOST_GROWTH} times its "
            "size. Save it as CSV."
        )
    if "xl/workbook.bin" in sizes:
        raise LimitError("is a binary workbook, whose formats can't be read. Save it as xlsx.")
    if "content.xml" in sizes:
        from ssr_panel.tables import ods

        return ods.sheets(path)
    from ssr_panel.tables import xlsx

    return xlsx.sheets(path)


def _is_compound_file(path: Path) -> bool:
    """The container of xls files, and of any workbook with a password."""
    with path.open("rb") as file:
        return file.read(4) == b"\xd0\xcf\x11\xe0"


@contextmanager
def _explained(name: str) -> Iterator[None]:
    from python_calamine import CalamineError

    damage = (CalamineError, ExpatError, SyntaxError, zipfile.BadZipFile, zlib.error, struct.error)
    try:
        yield
    except LimitError as error:
        raise InputError(f"{name} {error}") from None
    except MemoryError:
        raise InputError(f"{name} doesn't fit in memory. Save it as CSV.") from None
    except (*damage, ArithmeticError, EOFError, LookupError, RuntimeError, ValueError) as error:
        raise InputError(f"{name} is not a workbook ({error}). Save it again, or as CSV.") from None


def _reader(load: Callable[[], Sheet], name: str) -> Reader:
    @cache
    def rows() -> list[Row]:
        with _explained(name):
            return _filled_rows(load())

    return lambda: iter(rows())


def _filled_rows(sheet: Sheet) -> list[Row]:
    rows = {line: cells for line, cells in sheet.rows.items() if any(map(_is_filled, cells))}
    width = len(sheet.columns)
    used = [at for at in range(width) if any(_is_filled(cells[at]) for cells in rows.values())]
    _unmerge(sheet, rows)
    if len(used) < width:
        rows = {line: [cells[at] for at in used] for line, cells in rows.items()}
    return sorted(rows.items())


def _is_filled(cell: object) -> bool:
    return not isinstance(cell, str) or bool(cell.strip())


def _unmerge(sheet: Sheet, rows: dict[int, list[object]]) -> None:
    """A cell that is merged down several rows, as a group's name often is, belongs to each."""
    places = {column: at for at, column in enumerate(sheet.columns)}
    last, added = max(rows, default=0), set()
    spans = [
        (places[column], top, min(bottom, last))
        for column, top, bottom in sheet.merged_down
        if top in rows and column in places and _is_filled(rows[top][places[column]])
    ]
    check_size(max((bottom - top for _, top, bottom in spans), default=0), len(places))
    for at, top, bottom in spans:
        for line in range(top + 1, bottom + 1):
            if line not in rows:
                check_size(len(rows) + 1, len(places))
                rows[line] = [""] * len(places)
                added.add(line)
            rows[line][at] = rows[top][at]
    # A row whose every cell is merged down is one tall row, not several.
    for line in [line for line in added if rows[line] == rows[line - 1]]:
        del rows[line]
