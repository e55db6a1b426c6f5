"""A workbook's sheets as rows of cells."""

import zipfile
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import Any

from ssr_panel.errors import InputError
from ssr_panel.tables.cells import Rows, tidy
from ssr_panel.tables.formats import Reader

_MOST_UNPACKED_MB = 2_000


def sheets(path: Path, name: str) -> dict[str, Reader]:
    """The visible sheets, by name."""
    from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

    def rows(cells: Sequence[Sequence[object]]) -> Rows:
        used = [at for at, column in enumerate(zip(*cells, strict=True)) if any(map(tidy, column))]
        for line, row in enumerate(cells, start=1):
            if any(map(tidy, row)):
                yield line, [row[at] for at in used]

    # Calamine reads merged cells in every format but OpenDocument.
    merges = True
    try:
        if zipfile.is_zipfile(path):
            with zipfile.ZipFile(path) as parts:
                merges = "content.xml" not in parts.namelist()
                if sum(part.file_size for part in parts.infolist()) > _MOST_UNPACKED_MB * 1e6:
                    raise InputError(
                        f"{name} unpacks to over {_MOST_UNPACKED_MB:,} MB. Save it as CSV."
                    )
        with path.open("rb") as file:
            book = CalamineWorkbook.from_filelike(file)
        found = [
            book.get_sheet_by_name(sheet.name, load_merged_cells=merges)
            for sheet in book.sheets_metadata
            if sheet.visible == SheetVisibleEnum.Visible
        ]
    except (CalamineError, zipfile.BadZipFile) as error:
        raise InputError(f"{name} is not a workbook ({error}). Save it again, or as CSV.") from None
    return {
        sheet.name: partial(
            rows, _unmerged(sheet) if merges else sheet.to_python(skip_empty_area=False)
        )
        for sheet in found
    }


def _unmerged(sheet: Any) -> list[list[object]]:
    """A cell that is merged down several rows, as a group's name often is, belongs to each."""
    cells: list[list[object]] = sheet.to_python(skip_empty_area=False)
    for (top, left), (bottom, right) in sheet.merged_cell_ranges or ():
        for row in cells[top + 1 : bottom + 1] if left == right else ():
            row[left : left + 1] = cells[top][left : left + 1]
    return cells
