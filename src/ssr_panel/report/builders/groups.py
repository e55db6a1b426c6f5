"""Rated texts, with a row for each group."""

from collections.abc import Sequence

from ssr_panel.analysis.groups import Group
from ssr_panel.report.table import (
    MEAN,
    Cell,
    Column,
    Distribution,
    Figure,
    Form,
    Interval,
    Kind,
    Points,
    Row,
    ScaleTable,
)
from ssr_panel.study.scales import Scale


def group_table(groups: Sequence[Group], scale: Scale, *, most_rows: int) -> ScaleTable:
    """A column is left out if none of the groups, shown or not, has its figure."""
    columns = [Column("rated", "Rated"), Column("unrated", "Unrated"), Column("mean", MEAN)]
    if any(group.adjusted for group in groups):
        columns.append(Column("adjusted", "Adjusted"))
    if any(group.interval for group in groups):
        columns.append(Column("interval", "95% interval", Kind.INTERVAL))
    if any(group.nps is not None for group in groups):
        columns.append(Column("nps", "NPS"))
    columns.append(Column("distribution", "Distribution", Kind.DISTRIBUTION))
    rows = [_row(group) for group in groups[:most_rows]]
    points = Points(scale.start, scale.point_labels)
    return ScaleTable("Rated texts", "Group", columns, rows, points=points)


def _row(group: Group) -> Row:
    cells: dict[str, Cell] = {
        "rated": Figure(group.n, Form.COUNT),
        "unrated": Figure(group.unrated, Form.PERCENT),
        "mean": Figure(group.mean),
        "adjusted": Figure(group.adjusted_mean),
        "interval": Interval(group.interval),
        "nps": Figure(group.nps, Form.NET_SCORE),
        "distribution": Distribution(group.distribution),
    }
    if group.group is None:
        return Row("All", cells, role="total")
    return Row(group.group or "(blank)", cells)
