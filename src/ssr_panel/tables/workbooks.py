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
from ssr_panel.tables.cells import Reader, Row
from ssr_panel.tables.sheet import LimitError, Sheet, check_size, check_text

COMPOUND_FILE_SIGNATURE = b"\xd0\xcf\x11\xe0"
"""The first bytes of an xls file, and of any workbook with a password."""

# Real workbooks unpack to some 5 to 20 times their size.
_MOST_GROWTH = 100
# What unpacks to less than this is harmless, however much it grows.
_ANY_GROWTH_MB = 50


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
            "size.",
            "Save it as CSV.",
        )
    if "xl/workbook.bin" in sizes:
        raise LimitError("is a binary workbook, whose formats can't be read.", "Save it as xlsx.")
    if "content.xml" in sizes:
        from ssr_panel.tables import ods

        return ods.sheets(path)
    from ssr_panel.tables import xlsx

    return xlsx.sheets(path)


def _is_compound_file(path: Path) -> bool:
    with path.open("rb") as file:
        return file.read(len(COMPOUND_FILE_SIGNATURE)) == COMPOUND_FILE_SIGNATURE


@contextmanager
def _explained(name: str) -> Iterator[None]:
    """Turn whatever a damaged or oversized workbook raises into an error that names it."""
    from python_calamine import CalamineError

    damage = (CalamineError, ExpatError, SyntaxError, zipfile.BadZipFile, zlib.error, struct.error)
    try:
        yield
    except LimitError as error:
        raise InputError(f"{name} {error.predicate}", error.fix) from None
    except MemoryError:
        raise InputError(f"{name} doesn't fit in memory.", "Save it as CSV.") from None
    except (*damage, ArithmeticError, EOFError, LookupError, RuntimeError, ValueError) as error:
        raise InputError(
            f"{name} is not a workbook ({error}).", "Save it again, or as CSV."
        ) from None


def _reader(load: Callable[[], Sheet], name: str) -> Reader:
    @cache
    def rows() -> list[Row]:
        with _explained(name):
            return _filled_rows(load())

    return lambda: iter(rows())


def _filled_rows(sheet: Sheet) -> list[Row]:
    """In order, and without the rows and columns that are blank."""
    rows = {line: cells for line, cells in sheet.rows.items() if any(map(_is_filled, cells))}
    used = []
    for position in range(len(sheet.columns)):
        if any(_is_filled(cells[position]) for cells in rows.values()):
            used.append(position)
    _unmerge(sheet, rows)
    if len(used) < len(sheet.columns):
        for line, cells in rows.items():
            rows[line] = [cells[position] for position in used]
    return sorted(rows.items())


def _is_filled(cell: object) -> bool:
    return not isinstance(cell, str) or bool(cell.strip())


def _unmerge(sheet: Sheet, rows: dict[int, list[object]]) -> None:
    """A cell that is merged down several rows, as a group's name often is, belongs to each."""
    positions = {column: position for position, column in enumerate(sheet.columns)}
    width, last_line = len(positions), max(rows, default=0)
    spans = []
    for column, top, bottom in sheet.merged_down:
        if top in rows and column in positions and _is_filled(rows[top][positions[column]]):
            spans.append((positions[column], top, min(bottom, last_line)))
    tallest = max((bottom - top for _, top, bottom in spans), default=0)
    check_size(tallest, width)

    added_lines = set()
    for position, top, bottom in spans:
        for line in range(top + 1, bottom + 1):
            if line not in rows:
                check_size(len(rows) + 1, width)
                rows[line] = [""] * width
                added_lines.add(line)
            rows[line][position] = rows[top][position]
    # A row whose every cell is merged down is one tall row, not several.
    repeats = [line for line in added_lines if rows[line] == rows[line - 1]]
    for line in repeats:
        del rows[line]
