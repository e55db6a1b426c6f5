"""Findings as a PowerPoint deck."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import datetime
from typing import Any, TypeVar

from ssr_panel.analysis.insights import Insight
from ssr_panel.report import grids, layout, phrases, trust, wording
from ssr_panel.report.grids import Grid
from ssr_panel.report.headline import headline, price_reading
from ssr_panel.report.palette import BLUE, INK, LINE_COLOURS, SOFT, scale_colours
from ssr_panel.report.report_data import ReportData
from ssr_panel.report.slides import (
    HEIGHT,
    LEFT,
    TOP,
    WIDTH,
    Paragraph,
    Slides,
    clip,
)
from ssr_panel.study.concepts import Stimulus
from ssr_panel.themes.results import Themes

_Row = TypeVar("_Row")
_ROWS_ON_A_SLIDE = 12
_CONCEPTS_ON_A_SLIDE = 4
_MOST_WITH_THEMES = 10


def build_deck(account: ReportData) -> Any:
    design, first = account.findings.design, account.insights[0]
    slides = Slides(design.title)
    slides.new(design.title, top=2.0, size=40)
    date = datetime.fromisoformat(account.started)
    size = f"{wording.size_of(account.findings)} · {date.day} {date:%B %Y}"
    slides.text(
        [("Synthetic concept test", 20, True, BLUE), (size, 16, False, SOFT)], top=3.8, height=1.5
    )

    slides.new("The answer")
    lead, *rest = headline(account)
    points = 20 if len("".join(rest)) < 600 else 16
    slides.text([(lead, points + 4, True, BLUE), *((each, points, False, INK) for each in rest)])
    _concepts(slides, design.stimuli)
    for insight, rankings in zip(account.insights, account.findings.rankings, strict=True):
        _distributions(slides, insight, wording.answer(rankings))
        _tables(slides, grids.scorecard(account, insight, with_points=False))
        if len(rankings) > 1:
            _tables(slides, grids.variants(rankings))
        if insight.lead.correction:
            _tables(slides, grids.calibrated(insight.lead))
    for at in first.lead.contest[:_MOST_WITH_THEMES] if account.themes else ():
        _why(slides, (account.themes or ())[at])
    for banner in first.banners:
        _tables(slides, next(grids.banner_grids(account, first, banner)), repeated=1)
    _prices(slides, first)
    for grid in trust.grids(account.validation) if account.validation else ():
        _tables(slides, grid)

    slides.new("How this was made, and how far to trust it")
    slides.text([(each, 15, False, INK) for each in wording.method(account)], width=WIDTH / 2 - 0.2)
    notices = [(each, 15, each == wording.SYNTHETIC, INK) for each in wording.notices(account)]
    slides.text(notices, left=LEFT + WIDTH / 2, width=WIDTH / 2)
    return slides.deck


def _pages(
    rows: Sequence[_Row], size: int = _ROWS_ON_A_SLIDE
) -> Iterator[tuple[str, Sequence[_Row]]]:
    starts = range(0, len(rows), size)
    for page, start in enumerate(starts, start=1):
        yield f" ({page} of {len(starts)})" * (len(starts) > 1), rows[start : start + size]


def _tables(slides: Slides, grid: Grid, repeated: int = 0) -> None:
    """The first `repeated` rows stand on every page."""
    for page, rows in _pages(grid.rows[repeated:], _ROWS_ON_A_SLIDE - repeated):
        slides.new(grid.title + page, grid.note)
        slides.table(replace(grid, rows=[*grid.rows[:repeated], *rows]))


def _concepts(slides: Slides, stimuli: Sequence[Stimulus]) -> None:
    first = list({each.concept: each for each in reversed(stimuli)}.values())[::-1]
    for page, some in _pages(first, _CONCEPTS_ON_A_SLIDE):
        slides.new(f"What the personas saw{page}")
        width = WIDTH / max(len(some), 2)
        for at, each in enumerate(some):
            text = clip(each.text or "", 200 if each.image else 700)
            lines = [(clip(each.label, 60), 16, True, BLUE), (text, 14, False, INK)]
            left, height = LEFT + at * width, 2.2 if each.image else HEIGHT
            slides.text(lines, left=left, width=width - 0.2, height=height)
            if each.image:
                slides.picture(each.image, left + 0.1, TOP + (2.3 if text else 0.8), width - 0.4)


def _distributions(slides: Slides, insight: Insight, verdict: str) -> None:
    lead, points = insight.lead, grids.point_names(insight.lead)
    for page, scores in _pages([each for each in lead.ranked if each.distribution]):
        slides.new(
            f"{phrases.heading(lead.item.name)}: {verdict}{page}",
            f"“{lead.item.text}” {wording.NO_NORMS}",
        )
        shares = zip(*(each.distribution or () for each in scores), strict=True)
        names = [each.stimulus.label for each in scores]
        slides.stacked_bars(
            names, dict(zip(points, shares, strict=True)), scale_colours(len(points))
        )


def _why(slides: Slides, found: Themes) -> None:
    if not found.themes:
        return
    slides.new(
        f"Why: {found.group}",
        f"Shares of {phrases.count(found.base, 'persona')}. In brackets, how much higher or lower "
        "they rate than the others. Quotes are word for word.",
    )
    for side, (kind, colour) in enumerate((("like", BLUE), ("objection", "#b34e12"))):
        lines: list[Paragraph] = [(f"{kind.capitalize()}s", 18, True, colour)]
        for theme in found.of_kind(kind)[:4]:
            link = "" if theme.link is None else f" ({theme.link:+.2f})"
            lines.append((f"{theme.share:.0%} {theme.label}{link}", 15, True, INK))
            lines.append((f"“{clip(theme.quotes[0].excerpt, 200)}”", 12, False, SOFT))
        lines += [("None recurs.", 15, False, SOFT)] * (len(lines) == 1)
        slides.text(lines, left=LEFT + side * WIDTH / 2, width=WIDTH / 2 - 0.3)


def _prices(slides: Slides, insight: Insight) -> None:
    item = insight.lead.item
    for curve in insight.prices:
        prices = [each.stimulus.price or "" for each in curve.scores]
        note = f"Mean {item.name.replace('_', ' ')}, overall and by income."
        if curve.revenue_index:
            index = (
                f"{it:.0f} at {price}"
                for it, price in zip(curve.revenue_index, prices, strict=True)
            )
            note += f" Revenue index: {', '.join(index)}. {wording.REVENUE}"
        slides.new(price_reading(curve), note)
        series: dict[str, Sequence[float | None]] = {
            "Everyone": [each.mean.value if each.mean else None for each in curve.scores]
        }
        series |= {
            f"{name} (base {curve.income_bases[name]})": it for name, it in curve.by_income.items()
        }
        slides.lines(prices, series, [INK, *LINE_COLOURS * 2], layout.axis(series.values(), item))
