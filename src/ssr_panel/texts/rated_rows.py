"""A file's rows on their way through a rater: checked first, then written with their ratings."""

import re
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any

import numpy as np

from ssr_panel.analysis.groups import Grouping
from ssr_panel.analysis.summary import Floats
from ssr_panel.errors import InputError
from ssr_panel.tables.cells import SheetError, as_text, stored, tidy
from ssr_panel.tables.column_types import as_number, as_type, column_types, number_columns
from ssr_panel.tables.footers import NEIGHBOURS
from ssr_panel.tables.formats import LONGEST_CELL
from ssr_panel.tables.read import amounts, refuse_footer
from ssr_panel.tables.source import STANDARD_INPUT, Source
from ssr_panel.tables.write import check_format, print_table, write_table
from ssr_panel.texts.ratings import Ratings, rating_columns

Cells = list[object]

_OUR_COLUMN = re.compile(r"(earlier_)*ssr_(p\d+|mean|flag|answer)")


class RowsToRate:
    """A first pass finds the file's faults before any work is done. It keeps no row."""

    def __init__(self, source: Source, by: str | None, weight: str | None) -> None:
        self.source, self.count, self.longest = source, 0, 0
        self._by_at, self._weight_at = (source.index(it) if it else None for it in (by, weight))
        names: dict[str | None, None] = {} if by else {None: None}
        first_lines: dict[str, int] = {}
        latest: deque[Cells] = deque(maxlen=NEIGHBOURS + 1)
        for line, cells in source.rows():
            self.count += 1
            latest.append(cells)
            for cell in cells:
                if isinstance(cell, str) and len(cell) > self.longest:
                    self.longest = len(cell)
            if self.longest > LONGEST_CELL:
                raise InputError(
                    f"{source.at(line)}: a cell is over the limit of {LONGEST_CELL:,} characters."
                )
            if self._by_at is not None:
                names[tidy(cells[self._by_at])] = None
            if self._weight_at is not None:
                first_lines.setdefault(stored(cells[self._weight_at]), line)
        if len(cells) > 1:
            *others, last = (list(map(tidy, each)) for each in latest)
            refuse_footer(last, source.at(line), others)
        typed = list(first_lines)
        numbers = amounts(typed, weight or "", lambda at: source.at(first_lines[typed[at]]))
        if weight and not any(numbers):
            raise InputError(f"Every '{weight}' in {source.name} is 0. Give some row a weight.")
        self.grouping, self._weights = Grouping(names), dict(zip(typed, numbers, strict=True))

    def cells(self) -> Iterator[Cells]:
        return (cells for _, cells in self.source.rows())

    def texts_of(self, rows: Iterable[Cells], at: int) -> list[str]:
        """A formula's error is nobody's words."""
        return ["" if isinstance(cells[at], SheetError) else as_text(cells[at]) for cells in rows]

    def groups_of(self, rows: Iterable[Cells]) -> list[Any]:
        at = self._by_at
        return [None if at is None else tidy(cells[at]) for cells in rows]

    def weights_of(self, rows: Iterable[Cells]) -> Floats:
        at = self._weight_at
        return np.array([1.0 if at is None else self._weights[stored(cells[at])] for cells in rows])


class RatedFile:
    def __init__(
        self, rows: RowsToRate, target: Path | None, points: int, *, with_answers: bool
    ) -> None:
        self._target, self._with_answers = target, with_answers
        added = [*["ssr_answer"] * with_answers, *rating_columns(points)]
        # A file that was rated before keeps those ratings, under other names.
        own = list(rows.source.header)
        if not set(own).isdisjoint(added):
            own = [f"earlier_{name}" if _OUR_COLUMN.fullmatch(name) else name for name in own]
        self._header = [*own, *added]
        if target and target != STANDARD_INPUT:
            check_format(target, rows=rows.count, columns=len(self._header), longest=rows.longest)
        own_types, self._typed = _typing(rows, target.suffix.lower() if target else "")
        self._types = [*own_types, *[str] * with_answers, *[float] * (points + 1), str]

    def write(self, batches: Iterable[tuple[Iterable[Cells], Ratings]]) -> None:
        """Each batch as it comes. Without a target, they are only taken."""

        def rows() -> Iterator[Cells]:
            for own, ratings in batches:
                answers = ratings.texts or ()
                for cells, answer, added in zip(
                    map(self._typed, own), answers, ratings.cells(), strict=True
                ):
                    yield [*cells, answer, *added] if self._with_answers else [*cells, *added]

        if self._target is None:
            deque(batches, maxlen=0)
        elif self._target == STANDARD_INPUT:
            print_table(self._header, rows())
        else:
            write_table(self._target, self._header, rows(), types=self._types)


def _typing(rows: RowsToRate, suffix: str) -> tuple[Sequence[Any], Callable[[Cells], Cells]]:
    """The types of the file's own columns in an output, and what gives a row those types."""
    source, width = rows.source, len(rows.source.header)
    if source.arrow_types:
        return source.arrow_types, list
    if suffix in (".parquet", ".jsonl"):
        kinds = column_types(rows.cells(), width)
        return kinds, lambda cells: list(map(as_type, cells, kinds))
    if suffix == ".xlsx":
        numeric = number_columns(rows.cells(), width)
        return [str] * width, lambda cells: [
            as_number(cell) if is_numeric else cell
            for cell, is_numeric in zip(cells, numeric, strict=True)
        ]
    return [str] * width, list
