"""Drawing a workbook's sheets: text, laid-out tables, and flat tables to filter."""

import re
from collections.abc import Iterable, Sequence
from textwrap import wrap
from typing import Any

from ssr_panel.report.grids import Grid
from ssr_panel.report.palette import BLUE, RULE, SOFT
from ssr_panel.report.table import Figure, Form
from ssr_panel.report.wording import SYNTHETIC

_SYNTHETIC_FOOTER = "Synthetic respondents: no people were surveyed."
_NUMBER_FORMATS = {
    Form.POINTS: "0.00",
    Form.PERCENT: "0%",
    Form.COUNT: "#,##0",
    Form.GAP: "+0.00;-0.00",
    Form.NET_SCORE: "+0;-0",
    Form.PRECISE: "0.000",
}
# Both stay within Excel's limits, on a number format's length and on a row's height in points.
_MOST_LETTERS, _TALLEST_ROW = 200, 400

# The rest is for flat tables, by the names of their columns. Widths are in characters.
_FIRST_COLUMNS = ("concept", "price", "question", "text", "ssr_mean")
_WRAPPED = ("concept", "quote", "text", "theme")
_SHARES = re.compile(r"(ssr_)?p\d+|top\d.*|share|place_kept")
_WIDTHS = {
    "concept": 28,
    "theme": 40,
    "quote": 90,
    "text": 90,
    "wording": 30,
    "model": 26,
    "question": 17,
}


class Sheets:
    """Each public method adds a sheet to an XlsxWriter workbook."""

    def __init__(self, book: Any, notice: str = SYNTHETIC) -> None:
        """`notice` heads each sheet of tables."""
        self._book, self._notice = book, notice
        self._styles: dict[str, Any] = {}

    def summary(
        self, title: str, headline: Sequence[str], notices: Sequence[str], method: Sequence[str]
    ) -> None:
        sheet = self._new_sheet("Summary")
        sheet.hide_gridlines(2)
        sheet.set_column(0, 0, 100)
        sheet.write_string(0, 0, title, self._style(bold=True, font_size=18, text_wrap=True))
        large = self._style(text_wrap=True, font_size=13)
        soft = self._style(text_wrap=True, font_color=SOFT)
        lines = [(text, large) for text in ("", *headline, "")]
        lines += [
            (text, self._style(text_wrap=True, bold=text == self._notice)) for text in notices
        ]
        lines += [(text, soft) for text in ("", *method)]
        for row, (text, style) in enumerate(lines, start=1):
            _fit_row(sheet, row, [(text, 90)], line_height=18)
            sheet.write_string(row, 0, text, style)

    def grids(self, name: str, grids: Sequence[Grid]) -> None:
        """One under another. Without any, there is no sheet."""
        if not grids:
            return
        sheet = self._new_sheet(name)
        sheet.hide_gridlines(2)
        sheet.set_column(0, 0, 40)
        sheet.set_column(1, 30, 14)
        sheet.freeze_panes(0, 1)
        sheet.write_string(0, 0, self._notice, self._style(italic=True, font_color=SOFT))
        row = 2
        for grid in grids:
            row = self._write_grid(sheet, row, grid)

    def flat(
        self, name: str, header: Sequence[str], types: Sequence[type], rows: Iterable[Sequence[Any]]
    ) -> None:
        sheet = self._new_sheet(name)
        sheet.freeze_panes(1, 1)
        # The most useful fields go first, and the others keep their order.
        fields = sorted(range(len(header)), key=lambda field: header[field] not in _FIRST_COLUMNS)
        widths = [_WIDTHS.get(heading, max(13, len(heading) + 4)) for heading in header]
        styles = {}
        for column, field in enumerate(fields):
            align = "left" if types[field] is str else "center"
            sheet.set_column(column, column, widths[field])
            sheet.write_string(0, column, header[field], self._heading_style(align))
            styles[field] = self._field_style(header[field], types[field], align)

        wrapped = [field for field in fields if header[field] in _WRAPPED]
        row = 0
        for row, values in enumerate(rows, start=1):
            _fit_row(sheet, row, ((values[field] or "", widths[field] - 4) for field in wrapped))
            for column, field in enumerate(fields):
                value = values[field]
                # `write` would take some texts for formulas or links.
                if isinstance(value, str):
                    sheet.write_string(row, column, value, styles[field])
                elif value is not None:
                    sheet.write(row, column, value, styles[field])
        sheet.autofilter(0, 0, row, len(header) - 1)

    def _new_sheet(self, name: str) -> Any:
        sheet = self._book.add_worksheet(name)
        sheet.set_landscape()
        sheet.fit_to_pages(1, 0)
        footer = _SYNTHETIC_FOOTER if self._notice == SYNTHETIC else self._notice
        sheet.set_footer(f"&L{footer}&R&P")
        return sheet

    def _write_grid(self, sheet: Any, row: int, grid: Grid) -> int:
        """Returns the next free row."""
        sheet.write_string(row, 0, grid.title, self._style(bold=True, font_size=13))
        row += 1
        _fit_row(sheet, row, [(heading, 12) for heading in grid.header])
        for column, heading in enumerate(grid.header):
            sheet.write_string(row, column, heading, self._heading_style(_alignment(column)))
        row += 1
        for cells in grid.rows:
            name, *others = map(str, cells)
            _fit_row(sheet, row, [(name, 38), *((text, 14) for text in others)])
            for column, cell in enumerate(cells):
                self._write_cell(sheet, row, column, cell)
            row += 1
        for line in [*wrap(grid.note, 130), ""]:
            sheet.write_string(row, 0, line, self._style(font_size=9, font_color=SOFT))
            row += 1
        return row

    def _write_cell(self, sheet: Any, row: int, column: int, cell: str | Figure) -> None:
        rule = {"bottom": 1, "bottom_color": RULE}
        if isinstance(cell, Figure) and cell.value is not None:
            number_format = _NUMBER_FORMATS[cell.form]
            # Letters go in the format, so that the cell stays a number.
            if cell.letters:
                number_format += f'" {cell.letters[:_MOST_LETTERS]}"'
            sheet.write_number(
                row, column, cell.value, self._style(num_format=number_format, **rule)
            )
        else:
            style = self._style(text_wrap=True, align=_alignment(column), **rule)
            sheet.write_string(row, column, str(cell), style)

    def _style(self, **options: object) -> Any:
        key = repr(options)
        if key not in self._styles:
            self._styles[key] = self._book.add_format({"valign": "top", **options})
        return self._styles[key]

    def _heading_style(self, align: str) -> Any:
        return self._style(
            bold=True, font_color="white", bg_color=BLUE, text_wrap=True, align=align
        )

    def _field_style(self, name: str, value_type: type, align: str) -> Any:
        options: dict[str, object] = {"text_wrap": name in _WRAPPED, "align": align}
        if value_type is float:
            form = Form.PERCENT if _SHARES.fullmatch(name) else Form.POINTS
            options["num_format"] = _NUMBER_FORMATS[form]
        return self._style(**options)


def _alignment(column: int) -> str:
    return "left" if column == 0 else "right"


def _fit_row(sheet: Any, row: int, cells: Iterable[tuple[str, int]], line_height: int = 15) -> None:
    """Set its height from each cell's text and width, as some programs don't for wrapped text."""
    lines = max(len(text) // width + 1 + text.count("\n") for text, width in cells)
    if lines > 1:
        sheet.set_row(row, min(lines * line_height, _TALLEST_ROW))
