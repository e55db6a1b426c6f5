"""A study's findings as compact tables for a terminal."""

from collections.abc import Iterator, Sequence

from rich.console import RenderableType
from rich.text import Text

from ssr_panel.analysis.findings import Ranking
from ssr_panel.report import grids, wording
from ssr_panel.report.builders.rankings import calibrated, scorecard
from ssr_panel.report.console import draw_cell, legend, new_table, plain, render_themes
from ssr_panel.report.headline import headline
from ssr_panel.report.report_data import ReportData
from ssr_panel.report.table import Figure, Interval, Mark, Note, Row, ScaleTable


def render(report: ReportData) -> Iterator[RenderableType]:
    findings = report.findings
    yield plain(findings.design.title, "bold")
    yield plain("\n".join(headline(report)))
    for number, rankings in enumerate(findings.rankings):
        yield plain(f"\n{rankings[0].item.text}", "bold")
        # The headline has given the verdict on the first question.
        if number > 0:
            yield plain(wording.answer(rankings))
        yield from _question(report, rankings)
    if report.themes:
        yield from render_themes(
            [report.themes[index] for index in report.insights[0].lead.contest]
        )
    yield plain(f"\n{wording.describe_answers(findings)} {wording.describe_cost(report)}")
    yield plain(" ".join(wording.notices(report)), "dim")


def _question(report: ReportData, rankings: Sequence[Ranking]) -> Iterator[RenderableType]:
    for ranking in rankings:
        if len(rankings) > 1:
            yield plain(f"\n{ranking.name}", "italic")
        yield _scorecard(scorecard(report, ranking))
        if ranking.correction:
            yield from _calibrated(calibrated(ranking))
    yield legend(rankings[0].item.labels)


def _scorecard(table: ScaleTable) -> RenderableType:
    headings = [column.heading for column in table.pick("base", "mean", "top2")]
    drawn = new_table(table.stub, headings, bars=table.points.extent)
    for row in table.rows:
        drawn.add_row(
            _name(row),
            str(row.cell("base", Figure).value),
            _mean(row),
            draw_cell(row.cells["top2"]),
            draw_cell(row.cells["distribution"]),
        )
    return drawn


def _name(row: Row) -> Text:
    """With the cells that have no room for a column of their own."""
    name = plain(row.name)
    if row.letter:
        name = plain(f"{row.letter} ", "dim") + name
    mark = row.cells.get("benchmark")
    if isinstance(mark, Mark) and mark.verdict:
        name.append(f" [{mark}]", "dim")
    shortfall = row.cell("shortfall", Note).text
    if shortfall:
        name.append(f" ({shortfall})", "dim")
    return name


def _mean(row: Row) -> str:
    mean, margin = row.cell("mean", Figure), row.cell("interval", Interval).margin
    text = mean.number("-")
    if margin is not None:
        text += f" ±{margin:.2f}"
    if row.letter:
        text += f" {mean.letters}"
    return text


def _calibrated(table: ScaleTable) -> Iterator[RenderableType]:
    grid = grids.calibrated(table)
    drawn = new_table("Calibrated", grid.header[1:])
    for cells in grid.rows:
        drawn.add_row(*(plain(str(cell)) for cell in cells))
    yield plain(f"\n{grid.note}")
    yield drawn
