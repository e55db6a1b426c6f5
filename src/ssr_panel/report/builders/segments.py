"""A banner: each concept's rating in each segment of one attribute."""

from ssr_panel.analysis.comparisons import letter
from ssr_panel.analysis.findings import Ranking, Score
from ssr_panel.analysis.insights import panel_base
from ssr_panel.analysis.segments import Banner, SegmentScore
from ssr_panel.report import phrases, wording
from ssr_panel.report.builders.rankings import points_of
from ssr_panel.report.report_data import ReportData
from ssr_panel.report.table import Base, Column, Figure, Form, Kind, Rating, Row, ScaleTable


def banner_table(report: ReportData, ranking: Ranking, banner: Banner) -> ScaleTable:
    """The first column is the whole panel."""
    panel = report.findings.design.panel
    everyone = Column("all", "All", Kind.RATING, base=Base(len(panel.personas), panel_base(panel)))
    segments = [
        Column(
            f"segment {index}",
            name,
            Kind.RATING,
            letter=letter(index) if report.letters else "",
            base=Base(size, effective, banner.is_small(name)),
        )
        for index, (name, (size, effective)) in enumerate(banner.bases.items())
    ]
    rows = []
    for index in ranking.order:
        overall = ranking.scores[index]
        # The letters of the overall mean name concepts, but here a letter names a segment.
        cells = {everyone.key: _rating(overall, letters=False)}
        for column, score in zip(segments, banner.rows[index], strict=True):
            cells[column.key] = _rating(score, letters=report.letters)
        rows.append(Row(overall.stimulus.label, cells))
    title = f"{phrases.heading(ranking.item.name)} by {banner.attribute}"
    note = wording.describe_banner(banner, report.letters)
    columns = [everyone, *segments]
    return ScaleTable(title, "Concept", columns, rows, note, points=points_of(ranking))


def _rating(score: Score | SegmentScore, *, letters: bool) -> Rating:
    mean = Figure(score.mean.value if score.mean else None, letters=score.beats if letters else "")
    return Rating(mean, top2=Figure(score.top2, Form.PERCENT), base=score.n)
