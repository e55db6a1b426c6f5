"""Findings as a PowerPoint deck: which slides it has, and what is on them."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import datetime
from typing import Any, TypeVar

from ssr_panel.analysis.findings import Ranking
from ssr_panel.report import grids, layout, phrases, trust, wording
from ssr_panel.report.builders.prices import price_table
from ssr_panel.report.builders.rankings import calibrated, scorecard, variants
from ssr_panel.report.builders.segments import banner_table
from ssr_panel.report.builders.themes import breakdown_table, theme_tables
from ssr_panel.report.grids import Grid
from ssr_panel.report.headline import headline
from ssr_panel.report.palette import BLUE, INK, LINE_COLOURS, ORANGE, SOFT, scale_colours
from ssr_panel.report.report_data import ReportData
from ssr_panel.report.slides import HEIGHT, LEFT, TOP, WIDTH, Paragraph, Slides, clip
from ssr_panel.report.table import Distribution, Estimate, Figure, Kind, Row, ScaleTable, Table
from ssr_panel.study.concepts import Stimulus
from ssr_panel.themes.results import Themes

_Entry = TypeVar("_Entry")
_ROWS_ON_A_SLIDE = 12
_CONCEPTS_ON_A_SLIDE = 4
_MOST_CONCEPTS_WITH_THEMES, _MOST_THEMES_OF_A_KIND = 10, 4


def build_deck(report: ReportData) -> Any:
    """A python-pptx presentation. Themes, banners and prices are those of the first question."""
    design, first = report.findings.design, report.insights[0]
    slides = Slides(design.title)
    _cover(slides, report)
    _answer(slides, headline(report))
    _concepts(slides, design.stimuli)
    for rankings in report.findings.rankings:
        _question(slides, report, rankings)
    if report.themes:
        for index in first.lead.contest[:_MOST_CONCEPTS_WITH_THEMES]:
            _why(slides, report.themes[index])
    for breakdown in report.codes.breakdowns[:1] if report.codes else ():
        if breakdown.title == "concept" and breakdown.shares:
            _codes(slides, breakdown_table(breakdown))
    for banner in first.banners:
        means = grids.banner(banner_table(report, first.lead, banner), "mean")
        _grid(slides, means, repeated_rows=1)
    for curve in first.prices:
        _prices(slides, price_table(first.lead, curve), first.lead.item.name)
    if report.validation:
        for grid in trust.grids(report.validation):
            _grid(slides, grid)
    _method(slides, report)
    return slides.deck


def _pages(
    entries: Sequence[_Entry], size: int = _ROWS_ON_A_SLIDE
) -> Iterator[tuple[str, Sequence[_Entry]]]:
    """For each slide, the end of its title, such as " (1 of 2)", and its entries."""
    starts = range(0, len(entries), size)
    for page, start in enumerate(starts, start=1):
        suffix = f" ({page} of {len(starts)})" if len(starts) > 1 else ""
        yield suffix, entries[start : start + size]


def _grid(slides: Slides, grid: Grid, repeated_rows: int = 0) -> None:
    repeated, others = grid.rows[:repeated_rows], grid.rows[repeated_rows:]
    for suffix, rows in _pages(others, _ROWS_ON_A_SLIDE - repeated_rows):
        slides.new(grid.title + suffix, grid.note)
        slides.table(replace(grid, rows=[*repeated, *rows]))


def _cover(slides: Slides, report: ReportData) -> None:
    date = datetime.fromisoformat(report.started)
    about = f"{wording.describe_size(report.findings)} · {date.day} {date:%B %Y}"
    slides.new(report.findings.design.title, top=2.0, size=40)
    lines = [Paragraph("Synthetic concept test", 20, BLUE, bold=True), Paragraph(about, 16, SOFT)]
    slides.text(lines, top=3.8, height=1.5)


def _answer(slides: Slides, sentences: Sequence[str]) -> None:
    first, *others = sentences
    size = 20 if sum(map(len, others)) < 600 else 16
    lines = [Paragraph(first, size + 4, BLUE, bold=True)]
    lines += [Paragraph(sentence, size) for sentence in others]
    slides.new("The answer")
    slides.text(lines)


def _concepts(slides: Slides, stimuli: Sequence[Stimulus]) -> None:
    """Each at its first price."""
    first_prices: dict[str, Stimulus] = {}
    for stimulus in stimuli:
        first_prices.setdefault(stimulus.concept, stimulus)
    for suffix, shown in _pages(list(first_prices.values()), _CONCEPTS_ON_A_SLIDE):
        slides.new(f"What the personas saw{suffix}")
        width = WIDTH / max(len(shown), 2)
        for column, stimulus in enumerate(shown):
            _concept(slides, stimulus, LEFT + column * width, width)


def _concept(slides: Slides, stimulus: Stimulus, left: float, width: float) -> None:
    most_characters, height = (200, 2.2) if stimulus.image else (700, HEIGHT)
    text = clip(stimulus.text or "", most_characters)
    lines = [Paragraph(clip(stimulus.label, 60), 16, BLUE, bold=True), Paragraph(text, 14)]
    slides.text(lines, left=left, width=width - 0.2, height=height)
    if stimulus.image:
        top = TOP + (2.3 if text else 0.8)
        slides.picture(stimulus.image, left + 0.1, top, width - 0.4)


def _question(slides: Slides, report: ReportData, rankings: Sequence[Ranking]) -> None:
    lead = rankings[0]
    table = scorecard(report, lead)
    title = f"{phrases.heading(lead.item.name)}: {wording.answer(rankings)}"
    _distributions(slides, table, title, note=f"“{lead.item.text}” {wording.NO_NORMS}")
    _grid(slides, grids.scorecard(table, with_points=False))
    if len(rankings) > 1:
        _grid(slides, grids.flatten(variants(rankings)))
    if lead.correction:
        _grid(slides, grids.calibrated(calibrated(lead)))


def _distributions(slides: Slides, table: ScaleTable, title: str, note: str) -> None:
    bars = [(row.name, row.cell("distribution", Distribution).shares or ()) for row in table.rows]
    points = table.points.names
    for suffix, shown in _pages([(name, shares) for name, shares in bars if shares]):
        names, distributions = zip(*shown, strict=True)
        by_point = dict(zip(points, zip(*distributions, strict=True), strict=True))
        slides.new(title + suffix, note)
        slides.stacked_bars(names, by_point, scale_colours(len(points)))


def _why(slides: Slides, themes: Themes) -> None:
    if not themes.themes:
        return
    slides.new(
        f"Why: {themes.group}",
        f"Shares of {phrases.count(themes.base, 'persona')}. In brackets, how much higher or lower "
        "they rate than the others. Quotes are word for word.",
    )
    tables, width = theme_tables(themes), WIDTH / 2 - 0.3
    slides.text(_theme_lines(tables["like"], BLUE), width=width)
    slides.text(_theme_lines(tables["objection"], ORANGE), left=LEFT + WIDTH / 2, width=width)


def _codes(slides: Slides, table: Table) -> None:
    """One slide, with the rows that reach the highest shares. The workbook has them all."""
    base, *rows, other = table.rows
    columns = table.columns[:_MOST_CONCEPTS_WITH_THEMES]

    def highest(row: Row) -> float:
        return max(row.cell(column.key, Figure).value or 0 for column in columns)

    main = sorted(rows, key=highest, reverse=True)[: _ROWS_ON_A_SLIDE - 2]
    shown = [base, *(row for row in rows if row in main), other]
    _grid(slides, grids.flatten(replace(table, title="The main codes", rows=shown), columns))


def _theme_lines(table: Table, colour: str) -> list[Paragraph]:
    lines = [Paragraph(table.title, 18, colour, bold=True)]
    for row in table.rows[:_MOST_THEMES_OF_A_KIND]:
        theme, link = f"{row.cells['share']} {row.name}", row.cell("link", Figure)
        if link.value is not None:
            theme += f" ({link})"
        lines.append(Paragraph(theme, 15, bold=True))
        lines.append(Paragraph(f"“{clip(str(row.cells['quote']), 200)}”", 12, SOFT))
    if table.note:
        lines.append(Paragraph(table.note, 15, SOFT))
    return lines


def _prices(slides: Slides, table: ScaleTable, question: str) -> None:
    prices = table.of_kind(Kind.ESTIMATE)
    note = f"Mean {question.replace('_', ' ')}, overall and by income."
    series = {}
    for row in table.rows:
        if row.role == "index":
            index = [
                f"{row.cell(price.key, Estimate).figure} at {price.heading}" for price in prices
            ]
            note += f" {row.name}: {', '.join(index)}. {wording.REVENUE}"
        elif row.role == "total":
            series[row.name] = layout.curve(row, prices)
        else:
            series[f"{row.name} (base {row.cell('base', Figure).value})"] = layout.curve(
                row, prices
            )
    axis = layout.curve_axis(table, prices, with_intervals=False)
    colours = [INK, *LINE_COLOURS, *LINE_COLOURS]
    slides.new(table.note, note)
    slides.lines([price.heading for price in prices], series, colours, (axis.low, axis.high))


def _method(slides: Slides, report: ReportData) -> None:
    method = [Paragraph(text, 15) for text in wording.describe_method(report)]
    notices = [
        Paragraph(text, 15, bold=text == wording.SYNTHETIC) for text in wording.notices(report)
    ]
    slides.new("How this was made, and how far to trust it")
    slides.text(method, width=WIDTH / 2 - 0.2)
    slides.text(notices, left=LEFT + WIDTH / 2, width=WIDTH / 2)
