"""What a table is made of. It says what each cell is, and leaves how it looks to the renderers."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import Enum, StrEnum, auto
from typing import Literal, TypeVar

from ssr_panel.report.phrases import span

BASE, MEAN, TOP_BOX, TOP_2 = "Base", "Mean", "Top box", "Top 2"
"""The headings that several tables share."""


class Form(StrEnum):
    """How a number is written, as a format specification."""

    POINTS = ".2f"
    PERCENT = ".0%"
    COUNT = ",.0f"
    GAP = "+.2f"
    NET_SCORE = "+.0f"
    PRECISE = ".3f"


@dataclass(frozen=True)
class Figure:
    value: float | None
    form: Form = Form.POINTS
    letters: str = ""
    """Those of what it is clearly above. Empty unless letters were asked for."""

    def number(self, missing: str = "–") -> str:
        """Without its letters."""
        return missing if self.value is None else format(self.value, self.form)

    def __str__(self) -> str:
        if self.letters and self.value is not None:
            return f"{self.number()} {self.letters}"
        return self.number()


@dataclass(frozen=True)
class Interval:
    ends: tuple[float, float] | None
    form: Form = Form.POINTS
    margin: float | None = None
    """Half its width, before it was cut off at the ends of the scale."""

    def __str__(self) -> str:
        return span(self.ends, self.form)


@dataclass(frozen=True)
class Estimate:
    """A figure and its interval in one cell."""

    figure: Figure
    interval: Interval


@dataclass(frozen=True)
class Distribution:
    shares: tuple[float, ...] | None


@dataclass(frozen=True)
class Mark:
    """How a concept stands against the benchmark."""

    text: str
    verdict: str = ""
    """above, level or below. Empty for the benchmark itself, and where there is no verdict."""
    gap: float | None = None

    def __str__(self) -> str:
        return self.text


@dataclass(frozen=True)
class Note:
    text: str
    source: str = ""
    """For an excerpt, the whole text."""

    def __str__(self) -> str:
        return self.text


@dataclass(frozen=True)
class Rating:
    """A concept's figures in one cell, where each column is a variant, a question or a segment."""

    mean: Figure
    top2: Figure
    base: int
    top1: Figure = Figure(None, Form.PERCENT)
    place: int | None = None
    """Its rank in the column, from 1."""
    verdict: str = ""
    """As a `Mark` has it."""


Cell = Figure | Interval | Estimate | Distribution | Mark | Note | Rating
_CellType = TypeVar("_CellType", bound=Cell)


class Kind(Enum):
    """The type of a column's cells."""

    FIGURE = auto()
    INTERVAL = auto()
    ESTIMATE = auto()
    DISTRIBUTION = auto()
    MARK = auto()
    NOTE = auto()
    RATING = auto()


@dataclass(frozen=True)
class Base:
    """The personas that a column rests on."""

    size: int
    effective: float
    is_small: bool = False
    """Too small for its means to be tested."""

    @property
    def is_reduced(self) -> bool:
        """Whether the weights leave a smaller effective base, in whole personas."""
        return round(self.effective) < self.size


@dataclass(frozen=True)
class Column:
    key: str
    heading: str
    kind: Kind = Kind.FIGURE
    detail: str = ""
    """Small print under the heading."""
    letter: str = ""
    base: Base | None = None
    reference: float | None = None
    """A value to compare the column's with, such as the benchmark's mean."""


@dataclass(frozen=True)
class Row:
    name: str
    cells: Mapping[str, Cell]
    """By the key of their column."""
    place: int | None = None
    letter: str = ""
    remark: str = ""
    """A word of caution that belongs beside the name."""
    role: Literal["plain", "total", "index", "yardstick"] = "plain"
    """A yardstick is what the row above it is to be compared with."""

    def cell(self, key: str, expected: type[_CellType]) -> _CellType:
        """For a renderer that needs the parts of a cell."""
        cell = self.cells[key]
        if not isinstance(cell, expected):
            raise TypeError(f"The column '{key}' holds no {expected.__name__}.")
        return cell


@dataclass(frozen=True)
class Points:
    """The points of a scale."""

    start: int
    labels: Sequence[str]

    @property
    def end(self) -> int:
        return self.start + len(self.labels) - 1

    @property
    def extent(self) -> str:
        return f"{self.start} to {self.end}"

    @property
    def names(self) -> list[str]:
        """Each point's number and label, or just the number if that is its label."""
        return [
            label if label == str(number) else f"{number} {label}"
            for number, label in enumerate(self.labels, start=self.start)
        ]


@dataclass(frozen=True)
class Table:
    title: str
    stub: str
    """The heading over the rows' names."""
    columns: Sequence[Column]
    rows: Sequence[Row]
    note: str = ""

    def has(self, key: str) -> bool:
        return any(column.key == key for column in self.columns)

    def column(self, key: str) -> Column:
        return {column.key: column for column in self.columns}[key]

    def pick(self, *keys: str) -> list[Column]:
        """Those of these columns that the table has, in the order given."""
        return [self.column(key) for key in keys if self.has(key)]

    def of_kind(self, kind: Kind) -> list[Column]:
        return [column for column in self.columns if column.kind is kind]


@dataclass(frozen=True, kw_only=True)
class ScaleTable(Table):
    """A table whose figures are all on one scale."""

    points: Points
