"""Tables laid out flat, with one text or number in each cell, for the workbook and the deck."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from ssr_panel.analysis.codes import CodeFindings
from ssr_panel.analysis.findings import Ranking
from ssr_panel.report.builders.rankings import points_of
from ssr_panel.report.builders.themes import breakdown_table, frame_table
from ssr_panel.report.table import (
    BASE,
    TOP_2,
    Cell,
    Column,
    Distribution,
    Estimate,
    Figure,
    Form,
    Kind,
    Mark,
    Rating,
    Row,
    ScaleTable,
    Table,
)

Measure = Literal["mean", "top2"]
"""Which figure of a rating a grid shows."""


@dataclass(frozen=True)
class Grid:
    title: str
    header: Sequence[str]
    rows: Sequence[Sequence[str | Figure]]
    note: str = ""


def flatten(
    table: Table, columns: Sequence[Column] | None = None, measure: Measure = "mean"
) -> Grid:
    """By default, with all of its columns."""
    if columns is None:
        columns = table.columns
    header = [table.stub, *map(_heading, columns)]
    rows = [
        [_name(row), *(_flat(row.cells[column.key], measure) for column in columns)]
        for row in table.rows
    ]
    return Grid(table.title, header, rows, table.note)


def _heading(column: Column) -> str:
    heading = column.heading
    if column.letter:
        heading += f" ({column.letter})"
    if column.base and column.base.is_small:
        heading += "*"
    return heading


def _name(row: Row) -> str:
    asides = [f"({aside})" for aside in (row.letter, row.remark) if aside]
    return " ".join([row.name, *asides])


def _flat(cell: Cell, measure: Measure) -> str | Figure:
    if isinstance(cell, Figure):
        return cell
    if isinstance(cell, Rating):
        return cell.mean if measure == "mean" else cell.top2
    if isinstance(cell, Estimate):
        number = cell.figure.number("-")
        return f"{number} ({cell.interval})" if cell.interval.ends else number
    return str(cell)


def scorecard(table: ScaleTable, *, with_points: bool) -> Grid:
    """`with_points` adds a column for the share on each point of the scale."""
    columns = table.pick("base", "mean", "top1", "top2", "place_kept")
    if table.has("benchmark") and any(row.cell("benchmark", Mark).verdict for row in table.rows):
        columns.append(table.column("benchmark"))
    return with_shares(table, columns) if with_points else flatten(table, columns)


def with_shares(table: ScaleTable, columns: Sequence[Column]) -> Grid:
    """These columns, and one for the share on each point of the scale."""
    grid = flatten(table, columns)
    rows = []
    for cells, row in zip(grid.rows, table.rows, strict=True):
        shares = row.cell("distribution", Distribution).shares or [None] * len(table.points.labels)
        rows.append([*cells, *(Figure(share, Form.PERCENT) for share in shares)])
    return Grid(grid.title, [*grid.header, *table.points.names], rows, grid.note)


def calibrated(table: ScaleTable) -> Grid:
    columns = [column for column in table.columns if column.kind is not Kind.DISTRIBUTION]
    return flatten(table, columns)


def banner(table: ScaleTable, measure: Measure) -> Grid:
    """The columns' bases come first, as rows."""
    bases = [column.base for column in table.columns if column.base]
    rows: list[Sequence[str | Figure]] = []
    rows.append([BASE, *(Figure(base.size, Form.COUNT) for base in bases)])
    if any(base.is_reduced for base in bases):
        rows.append(["Effective base", *(Figure(base.effective, Form.COUNT) for base in bases)])
    grid = flatten(table, measure=measure)
    title = f"{table.title}: {'mean' if measure == 'mean' else TOP_2}"
    return Grid(title, grid.header, [*rows, *grid.rows], grid.note)


def point_names(ranking: Ranking) -> list[str]:
    return points_of(ranking).names


def code_grids(codes: CodeFindings) -> list[Grid]:
    tables = [*map(breakdown_table, codes.breakdowns), frame_table(codes.frame)]
    return [flatten(table) for table in tables]
