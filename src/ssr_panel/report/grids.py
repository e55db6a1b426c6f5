"""The scorecard and the banners as researchers lay them out, for the workbook and the deck."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from ssr_panel.analysis.comparisons import letter
from ssr_panel.analysis.findings import Ranking, Score
from ssr_panel.analysis.insights import Insight
from ssr_panel.analysis.segments import Banner, SegmentScore
from ssr_panel.analysis.summary import effective_base
from ssr_panel.report import phrases, wording
from ssr_panel.report.report_data import ReportData

PERCENT, POINTS, COUNT = "0%", "0.00", "#,##0"


class Figure(NamedTuple):
    value: float | None
    form: str = POINTS
    """As Excel writes a number's format."""
    letters: str = ""

    def __str__(self) -> str:
        if self.value is None:
            return "–"
        shown = format(self.value, {PERCENT: ".0%", POINTS: ".2f", COUNT: ",.0f"}[self.form])
        return f"{shown} {self.letters}".strip()


@dataclass(frozen=True)
class Grid:
    title: str
    header: Sequence[str]
    rows: Sequence[Sequence[str | Figure]]
    note: str = ""


def row_name(account: ReportData, at: int) -> str:
    label = account.findings.design.stimuli[at].label
    return f"{label} ({letter(at)})" if account.letters else label


def scorecard(account: ReportData, insight: Insight, *, with_points: bool) -> Grid:
    lead, rows = insight.lead, []
    has_benchmark, steady = any(each.standing for each in lead.scores), insight.stability
    for at in lead.order:
        score = lead.scores[at]
        row: list[str | Figure] = [
            row_name(account, at),
            Figure(score.n, COUNT),
            Figure(score.mean.value if score.mean else None, POINTS, score.beats * account.letters),
            Figure(score.top1, PERCENT),
            Figure(score.top2, PERCENT),
        ]
        if steady:
            its = steady.get(score.stimulus.concept) if at in lead.contest else None
            row.append(Figure(its.share if its else None, PERCENT))
        row += [wording.standing(score, account.findings.design)] * has_benchmark
        shares = score.distribution or [None] * len(lead.item.labels)
        rows.append([*row, *(Figure(each, PERCENT) for each in shares if with_points)])
    header = ["Concept", "Base", "Mean", "Top box", "Top two", *["Keeps its place"] * bool(steady)]
    header += ["Benchmark"] * has_benchmark + point_names(lead) * with_points
    note = " ".join(
        [
            wording.NO_NORMS,
            *[wording.PLACE_KEPT] * bool(steady),
            *[wording.LETTERS] * account.letters,
        ]
    )
    return Grid(f"{phrases.heading(lead.item.name)}: {lead.item.text}", header, rows, note)


def calibrated(lead: Ranking) -> Grid:
    rows: list[list[str | Figure]] = [
        [
            lead.scores[at].stimulus.label + " (extrapolated)" * each.extrapolated,
            Figure(each.mean),
            phrases.span(each.prediction_interval, ".2f"),
            Figure(each.top2, PERCENT),
            phrases.span(each.top2_prediction_interval, ".0%"),
            *[Figure(each.nps, COUNT)] * (each.nps is not None),
        ]
        for at in lead.order
        if (each := lead.forecasts[at])
    ]
    header = ["Concept", "Mean", "Range", "Top two", "Range", "NPS"][
        : max(map(len, rows), default=5)
    ]
    title = f"{phrases.heading(lead.item.name)}, calibrated"
    return Grid(title, header, rows, wording.describe_calibration(lead))


def variants(rankings: Sequence[Ranking]) -> Grid:
    lead = rankings[0]
    rows: list[list[str | Figure]] = [
        [
            lead.scores[at].stimulus.label,
            *(Figure(it.value if (it := each.scores[at].mean) else None) for each in rankings),
        ]
        for at in lead.order
    ]
    texts = dict.fromkeys(each.wording for each in rankings if each.wording)
    note = " ".join(f"Wording {number}: “{text}”" for number, text in enumerate(texts, start=1))
    title = f"{phrases.heading(lead.item.name)}: the mean in each variant"
    return Grid(title, ["Concept", *(each.name for each in rankings)], rows, note)


def point_names(ranking: Ranking) -> list[str]:
    points = enumerate(ranking.item.labels, start=ranking.item.start)
    return [label if label == str(number) else f"{number} {label}" for number, label in points]


def banner_grids(account: ReportData, insight: Insight, banner: Banner) -> Iterator[Grid]:
    """The means, then the top-two shares."""
    lead, letters = insight.lead, account.letters
    header = [
        name + f" ({letter(at)})" * letters + "*" * banner.is_small(name)
        for at, name in enumerate(banner.bases)
    ]
    sample = account.findings.design.panel
    counts = [(len(sample.personas), effective_base(sample.weights)), *banner.bases.values()]
    sizes, effective = ([Figure(it, COUNT) for it in each] for each in zip(*counts, strict=True))
    bases: list[list[str | Figure]] = [["Base", *sizes]]
    bases += [["Effective base", *effective]] * (list(map(str, sizes)) != list(map(str, effective)))
    note = wording.describe_banner(banner, letters)
    for measure in ("mean", "top two")[: 1 + (len(lead.item.labels) > 2)]:
        rows: list[list[str | Figure]] = []
        for at in lead.order:
            cells: list[Score | SegmentScore] = [
                replace(lead.scores[at], beats=""),
                *banner.rows[at],
            ]
            means = [
                Figure(it.mean.value if it.mean else None, POINTS, it.beats * letters)
                for it in cells
            ]
            boxes = [Figure(it.top2, PERCENT) for it in cells]
            rows.append([lead.scores[at].stimulus.label, *(means if measure == "mean" else boxes)])
        title = f"{phrases.heading(lead.item.name)} by {banner.attribute}: {measure}"
        yield Grid(title, ["Concept", "All", *header], [*bases, *rows], note)
