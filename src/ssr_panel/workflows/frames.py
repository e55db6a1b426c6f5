"""Results as pandas or polars data frames, without depending on either."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from importlib import import_module
from typing import Any

from ssr_panel.errors import InputError

Columns = dict[str, list[Any]]


class Tabular(ABC):
    @abstractmethod
    def _columns(self) -> Columns: ...

    def to_pandas(self) -> Any:
        return _frame("pandas", self._columns())

    def to_polars(self) -> Any:
        return _frame("polars", self._columns())


def share_columns(prefix: str, rows: Sequence[Sequence[float] | None]) -> Columns:
    """A column for each point. A row without a rating, or from a shorter scale, has None."""
    return {
        f"{prefix}{point + 1}": [row[point] if row and point < len(row) else None for row in rows]
        for point in range(max((len(row or ()) for row in rows), default=0))
    }


def _frame(library: str, columns: Columns) -> Any:
    try:
        return import_module(library).DataFrame(columns)
    except ModuleNotFoundError:
        raise InputError(f"{library} is not installed. Run: pip install {library}") from None
