"""Findings as an Excel workbook: which sheets it has, and what is on them."""

from collections.abc import Iterable
from itertools import islice
from pathlib import Path

from ssr_panel.report import grids, tidy, trust, wording
from ssr_panel.report.builders.rankings import calibrated, scorecard, variants
from ssr_panel.report.builders.segments import banner_table
from ssr_panel.report.grids import Grid, code_grids
from ssr_panel.report.headline import headline
from ssr_panel.report.report_data import ReportData
from ssr_panel.report.sheets import Sheets
from ssr_panel.study.outcomes import Outcome
from ssr_panel.tables.write import SHEET_ROWS, new_workbook


def write_workbook(path: Path, report: ReportData, outcomes: Iterable[Outcome]) -> None:
    title = report.findings.design.title
    with new_workbook(path) as book:
        book.set_properties({"title": title[:250], "comments": wording.SYNTHETIC})
        sheets = Sheets(book)
        sheets.summary(
            title, headline(report), wording.notices(report), wording.describe_method(report)
        )
        sheets.grids("Scorecard", _scorecards(report))
        sheets.grids("Banners", _banners(report))
        if report.codes and report.codes.frame.codes:
            sheets.grids("Codes", code_grids(report.codes))
        if report.validation:
            sheets.grids("Validation", list(trust.grids(report.validation)))
        _add_tidy_tables(sheets, report, outcomes)


def _scorecards(report: ReportData) -> list[Grid]:
    found = []
    for rankings in report.findings.rankings:
        lead = rankings[0]
        found.append(grids.scorecard(scorecard(report, lead), with_points=True))
        if len(rankings) > 1:
            found.append(grids.flatten(variants(rankings)))
        if lead.correction:
            found.append(grids.calibrated(calibrated(lead)))
    return found


def _banners(report: ReportData) -> list[Grid]:
    found = []
    for insight in report.insights:
        for banner in insight.banners:
            table = banner_table(report, insight.lead, banner)
            found.append(grids.banner(table, "mean"))
            # A scale of two points has no Top 2.
            if len(table.points.labels) > 2:
                found.append(grids.banner(table, "top2"))
    return found


def _add_tidy_tables(sheets: Sheets, report: ReportData, outcomes: Iterable[Outcome]) -> None:
    def add(title: str, name: str, sheet_count: int = 1) -> None:
        header, rows = tidy.table(name, report, outcomes)
        types = tidy.types(header, report)
        for number in range(1, sheet_count + 1):
            numbered = title if number == 1 else f"{title} {number}"
            sheets.flat(numbered, header, types, islice(rows, SHEET_ROWS))

    if any(group.themes for group in report.themes or ()):
        add("Themes", "themes")
    if any(insight.prices for insight in report.insights):
        add("Prices", "prices")
    add("All results", "results")
    add("Verbatims", "answers", sheet_count=1 + report.findings.tally.asked // SHEET_ROWS)
