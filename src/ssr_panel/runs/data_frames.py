"""To and from pandas and polars, without depending on either."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from importlib import import_module
from typing import Any

from ssr_panel.errors import InputError, Message, Setting
from ssr_panel.tables.cells import tidy

Columns = dict[str, list[Any]]


class Tabular(ABC):
    """A result that can be had as a data frame."""

    @abstractmethod
    def _columns(self) -> Columns: ...

    def to_pandas(self) -> Any:
        return _frame("pandas", self._columns())

    def to_polars(self) -> Any:
        return _frame("polars", self._columns())


def share_columns(prefix: str, rows: Sequence[Sequence[float] | None]) -> Columns:
    """A column for each point. A row without a rating, or from a shorter scale, has None."""
    shares = [row or () for row in rows]
    points = max(map(len, shares), default=0)
    columns: Columns = {}
    for point in range(points):
        columns[f"{prefix}{point + 1}"] = [
            row[point] if point < len(row) else None for row in shares
        ]
    return columns


def _frame(library: str, columns: Columns) -> Any:
    try:
        return import_module(library).DataFrame(columns)
    except ModuleNotFoundError:
        raise InputError(f"{library} is not installed.", f"Run: pip install {library}") from None


def cell_text(value: object) -> str:
    """A data frame's missing values are None, NaN, NA or NaT."""
    text = tidy(value)
    is_missing = text in ("nan", "<NA>", "NaT") and not isinstance(value, str)
    return "" if is_missing else text


def column_of(name: str, values: Iterable[object], count: int, index: Any) -> list[str]:
    """A list or column that goes with `count` texts, whose pandas index, if any, is `index`."""
    cells = [] if isinstance(values, str) else list(map(cell_text, values))
    if len(cells) != count:
        raise InputError(
            Message(Setting(name), f" must be a column with a value for each of {count:,} rows.")
        )
    # A list has an `index` too, but that is a method, without `equals`.
    own_index = getattr(values, "index", None)
    if index is not None and hasattr(own_index, "equals") and not index.equals(own_index):
        raise InputError(
            Message(Setting(name), " has another index than the texts."),
            "Take both from one frame.",
        )
    return cells
