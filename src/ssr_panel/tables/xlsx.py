"""The sheets of an xlsx workbook: values from calamine, joined with their number formats."""

import posixpath
import shutil
from collections.abc import Callable, Sequence
from functools import cached_property, partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple
from xml.etree import ElementTree
from zipfile import ZIP_DEFLATED, ZipFile

from python_calamine import CalamineWorkbook, CellError

from ssr_panel.tables.cells import Formatted, SheetError
from ssr_panel.tables.number_formats import BUILT_IN, GENERAL, TEXT
from ssr_panel.tables.sheet import Sheet, unformatted
from ssr_panel.tables.xlsx_layout import Layout, close_gaps, read_layout, string_lengths

_MOST_EMPTY_CELLS = 100_000


class _Link(NamedTuple):
    """A reference from one part of the archive to another."""

    id: str
    kind: str
    part: str


def sheets(path: Path) -> dict[str, Callable[[], Sheet]]:
    book = _Book(path)
    return {name: partial(book.sheet, name) for name in book.visible}


class _Book:
    def __init__(self, path: Path) -> None:
        self._path = path
        with ZipFile(path) as archive:
            main = _parts_by_kind(_links(archive, ""))["officeDocument"]
            links = _links(archive, main)
            listed = ElementTree.fromstring(archive.read(main)).iterfind("{*}sheets/{*}sheet")
        self._parts = _parts_by_kind(links)
        worksheets = {link.id: link.part for link in links if link.kind == "worksheet"}
        # Each visible sheet's part of the archive, by the sheet's name.
        self.visible: dict[str, str] = {}
        for sheet in listed:
            link_id = next((value for key, value in sheet.items() if key.endswith("}id")), "")
            if link_id in worksheets and sheet.get("state", "visible") == "visible":
                self.visible[sheet.attrib["name"]] = worksheets[link_id]

    @cached_property
    def _string_lengths(self) -> Sequence[int]:
        if "sharedStrings" not in self._parts:
            return ()
        with ZipFile(self._path) as archive:
            return string_lengths(archive.open(self._parts["sharedStrings"]))

    @cached_property
    def _codes(self) -> dict[str, str]:
        """The number format of each cell style that has one, by the style's index as text."""
        if "styles" not in self._parts:
            return {}
        with ZipFile(self._path) as archive:
            styles = ElementTree.fromstring(archive.read(self._parts["styles"]))
        known = dict(BUILT_IN)
        for custom in styles.iterfind("{*}numFmts/{*}numFmt"):
            known[int(custom.attrib["numFmtId"])] = custom.get("formatCode", "")
        codes = {}
        for index, style in enumerate(styles.iterfind("{*}cellXfs/{*}xf")):
            code = known.get(int(style.get("numFmtId", 0)), "")
            if code.title() not in ("", GENERAL, TEXT):
                codes[str(index)] = code
        return codes

    def sheet(self, name: str) -> Sheet:
        with ZipFile(self._path) as archive:
            part = archive.open(self.visible[name])
            layout = read_layout(part, self._codes, self._string_lengths)
        columns = sorted(layout.columns)
        rows = self._values(name, layout)
        positions = {column: position for position, column in enumerate(columns)}
        for (column, code), lines in layout.formatted.items():
            position = positions[column]
            for line in lines:
                value = rows[line][position]
                if not isinstance(value, str | CellError):
                    rows[line][position] = Formatted(value, code)
        for cells in rows.values():
            cells[:] = [
                SheetError(cell.value) if type(cell) is CellError else unformatted(cell)
                for cell in cells
            ]
        return Sheet(rows, columns, layout.merged_down)

    def _values(self, name: str, layout: Layout) -> dict[int, list[object]]:
        lines, columns = sorted(layout.lines), sorted(layout.columns)
        if not lines:
            return {}
        height, width = lines[-1], columns[-1] + 1
        filled = len(lines) * len(columns)
        is_compact = height * width <= 2 * filled + _MOST_EMPTY_CELLS
        if is_compact:
            grid = _grid(self._path, name, height, width)
            if len(columns) < width:
                for index, row in enumerate(grid):
                    grid[index] = [row[column] for column in columns]
            return {line: grid[line - 1] for line in lines}
        # Calamine would allocate every empty cell, so it gets a copy that has no gaps.
        with TemporaryDirectory() as folder:
            copy = Path(folder, "copy.xlsx")
            self._copy_without_gaps(copy, self.visible[name], layout)
            return dict(zip(lines, _grid(copy, name, len(lines), len(columns)), strict=True))

    def _copy_without_gaps(self, path: Path, sheet_part: str, layout: Layout) -> None:
        with (
            ZipFile(self._path) as archive,
            ZipFile(path, "w", ZIP_DEFLATED, compresslevel=1) as copy,
        ):
            for part in dict.fromkeys(archive.namelist()):
                with archive.open(part) as old, copy.open(part, "w") as new:
                    if part == sheet_part:
                        close_gaps(old, new, layout)
                    else:
                        shutil.copyfileobj(old, new)


def _parts_by_kind(links: list[_Link]) -> dict[str, str]:
    return {link.kind: link.part for link in links}


def _links(archive: ZipFile, part: str) -> list[_Link]:
    """Those from `part`, or from the whole archive if that is "". Parts' names ignore case."""
    names = {name.replace("\\", "/").lower(): name for name in archive.namelist()}
    folder, file = posixpath.split(part.replace("\\", "/").lower())
    links = []
    listing = archive.read(names[posixpath.join(folder, "_rels", f"{file}.rels")])
    for link in ElementTree.fromstring(listing):
        target = posixpath.normpath(posixpath.join(folder, link.attrib["Target"].lower()))
        kind = link.attrib["Type"].rpartition("/")[2]
        if name := names.get(target.lstrip("/")):
            links.append(_Link(link.attrib["Id"], kind, name))
        elif kind == "worksheet":
            raise ValueError("a sheet is missing")
    return links


def _grid(path: Path, name: str, height: int, width: int) -> list[list[object]]:
    # Given a path, calamine would go by its extension, which a piped file lacks.
    with path.open("rb") as file, CalamineWorkbook.from_filelike(file) as book:
        sheet = book.get_sheet_by_name(name, load_merged_cells=False)
    rows: list[Any] = sheet.to_python(skip_empty_area=False, preserve_errors=True)
    # Calamine leaves off the last rows and columns if their values are empty.
    for row in rows:
        row.extend([""] * (width - len(row)))
    return rows + [[""] * width for _ in range(height - len(rows))]
