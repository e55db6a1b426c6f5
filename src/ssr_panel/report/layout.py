"""Where things go in plots."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from ssr_panel.analysis.validation import Agreement
from ssr_panel.report.table import (
    Column,
    Distribution,
    Estimate,
    Figure,
    Interval,
    Points,
    Row,
    ScaleTable,
)


@dataclass(frozen=True)
class Axis:
    low: float
    high: float

    def fraction(self, value: float) -> float:
        """How far along it a value lies, from 0 to 1."""
        return (value - self.low) / (self.high - self.low)

    def y(self, value: float, height: float) -> float:
        """In a drawing, whose coordinates run from the top down."""
        return round((self.high - value) / (self.high - self.low) * height, 1)

    @property
    def ticks(self) -> list[float]:
        length = self.high - self.low
        step = 0.5 if length <= 3 else 1
        return [self.low + number * step for number in range(int(length / step) + 1)]


def axis_around(values: Iterable[float | None], points: Points) -> Axis:
    """With its ends on half points. It is at least a point long, so that noise looks small."""
    known = [value for value in values if value is not None]
    low = math.floor(2 * min(known, default=points.start)) / 2
    high = math.ceil(2 * max(known, default=points.end)) / 2
    high = min(max(high, low + 1), points.end)
    return Axis(min(low, high - 1), high)


def interval_axis(table: ScaleTable) -> Axis:
    """For a table's means and their intervals."""
    values = []
    for row in table.rows:
        values.append(row.cell("mean", Figure).value)
        values += row.cell("interval", Interval).ends or ()
    return axis_around(values, table.points)


def share_below_middle(shares: Sequence[float]) -> float:
    """A scale's middle point, if it has one, counts half to each side."""
    half, has_middle_point = divmod(len(shares), 2)
    below = sum(shares[:half])
    return below + shares[half] / 2 if has_middle_point else below


def reach(table: ScaleTable) -> tuple[float, float]:
    """How far a table's diverging bars go to the left and to the right of the scale's middle."""
    distributions = [row.cell("distribution", Distribution).shares for row in table.rows]
    below = [share_below_middle(shares) for shares in distributions if shares]
    return max(below, default=0.5), 1 - min(below, default=0.5)


def curve(row: Row, columns: Sequence[Column]) -> list[float | None]:
    """A row of a price table, as the values of a line."""
    return [row.cell(column.key, Estimate).figure.value for column in columns]


def band(row: Row, columns: Sequence[Column]) -> list[float]:
    """Around a line: along its intervals' low ends, and back along their high ends.

    Empty if any of its values has no interval.
    """
    lows, highs = [], []
    for column in columns:
        ends = row.cell(column.key, Estimate).interval.ends
        if not ends:
            return []
        lows.append(ends[0])
        highs.append(ends[1])
    return [*lows, *reversed(highs)]


def curve_axis(table: ScaleTable, columns: Sequence[Column], *, with_intervals: bool) -> Axis:
    values = []
    for row in table.rows:
        if row.role == "index":
            continue
        values += curve(row, columns)
        if with_intervals:
            for column in columns:
                values += row.cell(column.key, Estimate).interval.ends or ()
    return axis_around(values, table.points)


def spaced(count: int, width: float) -> list[float]:
    """The middles of `count` equal parts."""
    return [round((part + 0.5) * width / count, 1) for part in range(count)]


def path(xs: Iterable[float], values: Iterable[float | None], axis: Axis, height: float) -> str:
    """The `points` of an SVG line. A missing value is skipped."""
    pairs = zip(xs, values, strict=True)
    return " ".join(f"{x},{axis.y(value, height)}" for x, value in pairs if value is not None)


@dataclass(frozen=True)
class ScatterGrid:
    """Along one axis."""

    low: float
    step: float
    steps: int

    @property
    def ticks(self) -> list[float]:
        return [self.low + line * self.step for line in range(self.steps + 1)]

    def place(self, value: float, length: float) -> float:
        return round((value - self.low) / (self.steps * self.step) * length, 1)


def scatter_grids(result: Agreement, points: int) -> tuple[ScatterGrid, ScatterGrid]:
    """For people and for the panel.

    On one scale they are the same, so that equal results lie on the diagonal.
    """
    human = [pair.human for pair in result.concepts]
    synthetic = [pair.synthetic for pair in result.concepts]
    if result.human_points:
        return (
            _scatter_grid(human, result.measure, result.human_points),
            _scatter_grid(synthetic, result.measure, points),
        )
    shared = _scatter_grid([*human, *synthetic], result.measure, points)
    return shared, shared


def _scatter_grid(values: Sequence[float], measure: str, points: int) -> ScatterGrid:
    if measure != "mean" or points == 2:
        step = 0.1
    elif points < 8:
        step = 0.5
    else:
        step = 1
    low = math.floor(min(values) / step) * step
    return ScatterGrid(low, step, steps=max(math.ceil((max(values) - low) / step), 1))
