"""Findings as an Excel workbook."""

import re
from collections.abc import Iterable, Sequence
from itertools import islice
from pathlib import Path
from textwrap import wrap
from typing import Any

from ssr_panel.report import grids, tidy, trust, wording
from ssr_panel.report.grids import PERCENT, POINTS, Figure, Grid
from ssr_panel.report.headline import headline
from ssr_panel.report.palette import BLUE, SOFT
from ssr_panel.report.report_data import ReportData
from ssr_panel.study.outcomes import Outcome
from ssr_panel.tables.write import SHEET_ROWS, new_workbook

_FIRST_COLUMNS = ("concept", "price", "question", "text", "ssr_mean")
_WRAPPED = ("concept", "quote", "text", "theme")
_WIDTHS = {
    "concept": 28,
    "theme": 40,
    "quote": 90,
    "text": 90,
    "wording": 30,
    "model": 26,
    "question": 17,
}


def write_workbook(path: Path, account: ReportData, outcomes: Iterable[Outcome]) -> None:
    with new_workbook(path) as book:
        book.set_properties(
            {"title": account.findings.design.title[:250], "comments": wording.SYNTHETIC}
        )
        writer = _Writer(book)
        writer.summary(account)
        cards: list[Grid] = []
        banners: list[Grid] = []
        for insight, rankings in zip(account.insights, account.findings.rankings, strict=True):
            cards.append(grids.scorecard(account, insight, with_points=True))
            cards += [grids.variants(rankings)] * (len(rankings) > 1)
            cards += [grids.calibrated(insight.lead)] if insight.lead.correction else []
            for banner in insight.banners:
                banners += grids.banner_grids(account, insight, banner)
        writer.grids("Scorecard", cards)
        writer.grids("Banners", banners)
        writer.grids(
            "Validation", list(trust.grids(account.validation)) if account.validation else []
        )
        sheets = {
            "Themes": "themes" * any(each.themes for each in account.themes or ()),
            "Prices": "prices" * any(each.prices for each in account.insights),
            "All results": "results",
            "Verbatims": "answers",
        }
        for title, name in (each for each in sheets.items() if each[1]):
            header, rows = tidy.table(name, account, outcomes)
            for part in range(
                1 + (account.findings.tally.asked // SHEET_ROWS) * (name == "answers")
            ):
                writer.flat(
                    f"{title} {part + 1}" if part else title,
                    header,
                    tidy.types(header, account),
                    islice(rows, SHEET_ROWS),
                )


class _Writer:
    def __init__(self, book: Any) -> None:
        self._book = book
        self._formats: dict[str, Any] = {}

    def _style(self, **options: object) -> Any:
        if (key := repr(options)) not in self._formats:
            self._formats[key] = self._book.add_format({"valign": "top", **options})
        return self._formats[key]

    def _heading(self, align: str = "left") -> Any:
        return self._style(
            bold=True, font_color="white", bg_color=BLUE, text_wrap=True, align=align
        )

    def _sheet(self, name: str) -> Any:
        sheet = self._book.add_worksheet(name)
        sheet.set_landscape()
        sheet.fit_to_pages(1, 0)
        sheet.set_footer("&LSynthetic respondents: no people were surveyed.&R&P")
        return sheet

    def summary(self, account: ReportData) -> None:
        sheet, design = self._sheet("Summary"), account.findings.design
        sheet.hide_gridlines(2)
        sheet.set_column(0, 0, 100)
        sheet.write_string(0, 0, design.title, self._style(bold=True, font_size=18, text_wrap=True))
        lines = [
            *(
                (each, self._style(text_wrap=True, font_size=13))
                for each in ("", *headline(account), "")
            ),
            *(
                (each, self._style(text_wrap=True, bold=each == wording.SYNTHETIC))
                for each in wording.notices(account)
            ),
            *(
                (each, self._style(text_wrap=True, font_color=SOFT))
                for each in ("", *wording.method(account))
            ),
        ]
        for row, (text, style) in enumerate(lines, start=1):
            _fit(sheet, row, [(text, 90)], 18)
            sheet.write_string(row, 0, text, style)

    def grids(self, name: str, tables: Sequence[Grid]) -> None:
        if not tables:
            return
        sheet, row = self._sheet(name), 2
        sheet.hide_gridlines(2)
        sheet.set_column(0, 0, 40)
        sheet.set_column(1, 30, 14)
        sheet.freeze_panes(0, 1)
        sheet.write_string(0, 0, wording.SYNTHETIC, self._style(italic=True, font_color=SOFT))
        for grid in tables:
            sheet.write_string(row, 0, grid.title, self._style(bold=True, font_size=13))
            _fit(sheet, row + 1, ((each, 12) for each in grid.header))
            for column, text in enumerate(grid.header):
                sheet.write_string(
                    row + 1, column, text, self._heading("right" if column else "left")
                )
            for line, cells in enumerate(grid.rows, start=row + 2):
                _fit(sheet, line, zip(map(str, cells), [38, *[14] * len(cells)], strict=False))
                for column, cell in enumerate(cells):
                    self._cell(sheet, line, column, cell)
            row += len(grid.rows) + 2
            for text in [*wrap(grid.note, 130), ""]:
                sheet.write_string(row, 0, text, self._style(font_size=9, font_color=SOFT))
                row += 1

    def _cell(self, sheet: Any, row: int, column: int, cell: str | Figure) -> None:
        line = {"bottom": 1, "bottom_color": "#dde1e6"}
        if isinstance(cell, Figure) and cell.value is not None:
            # Letters go in the format, so that the cell stays a number.
            form = f'{cell.form}" {cell.letters[:200]}"' if cell.letters else cell.form
            sheet.write_number(row, column, cell.value, self._style(num_format=form, **line))
        else:
            style = self._style(text_wrap=True, align="right" if column else "left", **line)
            sheet.write_string(row, column, str(cell), style)

    def flat(
        self, name: str, header: Sequence[str], kinds: Sequence[type], rows: Iterable[Sequence[Any]]
    ) -> None:
        sheet, last = self._sheet(name), 0
        sheet.freeze_panes(1, 1)
        # What a reader came for stands beside the concept.
        order = sorted(range(len(header)), key=lambda at: header[at] not in _FIRST_COLUMNS)
        widths, styles = [_WIDTHS.get(each, max(13, len(each) + 4)) for each in header], {}
        for column, at in enumerate(order):
            align = "left" if kinds[at] is str else "center"
            sheet.set_column(column, column, widths[at])
            sheet.write_string(0, column, header[at], self._heading(align))
            is_share = re.fullmatch(r"(ssr_)?p\d+|top\d.*|share|place_kept", header[at])
            form = {"num_format": PERCENT if is_share else POINTS} if kinds[at] is float else {}
            styles[at] = self._style(text_wrap=header[at] in _WRAPPED, align=align, **form)
        wrapped = [at for at in order if header[at] in _WRAPPED]
        for last, cells in enumerate(rows, start=1):
            _fit(sheet, last, ((cells[at] or "", widths[at] - 4) for at in wrapped))
            for column, at in enumerate(order):
                if isinstance(cell := cells[at], str):
                    sheet.write_string(last, column, cell, styles[at])
                elif cell is not None:
                    sheet.write(last, column, cell, styles[at])
        sheet.autofilter(0, 0, last, len(header) - 1)


def _fit(sheet: Any, row: int, cells: Iterable[tuple[str, int]], line: int = 15) -> None:
    """From each cell's text and width. Not every program makes room for wrapped text."""
    if (lines := max(len(text) // width + 1 + text.count("\n") for text, width in cells)) > 1:
        sheet.set_row(row, min(lines * line, 400))
