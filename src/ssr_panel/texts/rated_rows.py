"""A file's rows on their way through a rater: checked first, then written with their ratings."""

import re
import sys
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import repeat
from pathlib import Path
from typing import Any

import numpy as np

from ssr_panel.analysis.groups import Grouping
from ssr_panel.analysis.summary import Floats
from ssr_panel.errors import InputError
from ssr_panel.tables.cells import SheetError, as_text, in_full, stored, tidy
from ssr_panel.tables.column_types import as_number, as_type, column_types, number_columns
from ssr_panel.tables.footers import NEIGHBOURS
from ssr_panel.tables.limits import LONGEST_CELL, long_cell_error
from ssr_panel.tables.opening import STANDARD_INPUT
from ssr_panel.tables.read import amounts, refuse_footer
from ssr_panel.tables.source import Source
from ssr_panel.tables.write import check_format, print_table, write_table
from ssr_panel.texts.ratings import Ratings, rating_columns
from ssr_panel.themes.results import CODE_COLUMNS, code_cells

Cells = list[object]
Batches = Iterable[tuple[Iterable[Cells], Ratings]]
"""A file in parts: some of its rows, and their ratings."""

_OUR_COLUMN = re.compile(r"(earlier_)*ssr_(p\d+|mean|flag|answer|codes|objections|code_words)")


class RowsToRate:
    """A first pass finds the file's faults before any work is done. It keeps no row.

    Attributes:
        source: The rows.
        count: How many there are.
        longest: The length of the longest text in any cell.
        grouping: The groups in the columns `by`, or else one group of all rows.
    """

    def __init__(self, source: Source, by: Sequence[str], weight: str | None) -> None:
        self.source, self.count, self.longest = source, 0, 0
        self._by_columns = [source.index(name) for name in by]
        self._weight_column = source.index(weight) if weight else None
        # As the keys of a dict, the names are distinct and stay in order.
        group_names: dict[str | None, None] = {} if by else {None: None}
        first_line_by_weight: dict[str, int] = {}
        last_rows: deque[Cells] = deque(maxlen=NEIGHBOURS + 1)
        for line, cells in source.rows():
            self.count += 1
            last_rows.append(cells)
            for cell in cells:
                if isinstance(cell, str) and len(cell) > self.longest:
                    self.longest = len(cell)
            if self.longest > LONGEST_CELL:
                raise long_cell_error(source.at(line))
            if by:
                group_names[self._group_of(cells)] = None
            if self._weight_column is not None:
                first_line_by_weight.setdefault(stored(cells[self._weight_column]), line)
        # In a single column, "Total" is just a text.
        if len(source.header) > 1:
            *others, last = (list(map(tidy, cells)) for cells in last_rows)
            refuse_footer(last, source.at(line), others)
        self._weights = _read_weights(source, weight, first_line_by_weight) if weight else {}
        self.grouping = Grouping(group_names)

    def cells(self) -> Iterator[Cells]:
        """A new pass over the rows."""
        return (cells for _, cells in self.source.rows())

    def texts_of(self, rows: Iterable[Cells], column: int) -> list[str]:
        """A formula's error, such as #N/A, counts as a blank."""
        return [
            "" if isinstance(cells[column], SheetError) else as_text(cells[column])
            for cells in rows
        ]

    def groups_of(self, rows: Iterable[Cells]) -> list[Any]:
        return [self._group_of(cells) if self._by_columns else None for cells in rows]

    def column(self, name: str) -> list[str]:
        column = self.source.index(name)
        return [sys.intern(_group_name(cells[column])) for cells in self.cells()]

    def _group_of(self, cells: Cells) -> str:
        names = [_group_name(cells[column]) for column in self._by_columns]
        return names[0] if len(names) == 1 else " / ".join(name or "(blank)" for name in names)

    def weights_of(self, rows: Iterable[Cells]) -> Floats:
        column = self._weight_column
        if column is None:
            return np.array([1.0 for _ in rows])
        return np.array([self._weights[stored(cells[column])] for cells in rows])


def _group_name(cell: object) -> str:
    return tidy(in_full(cell))


def _read_weights(source: Source, name: str, first_lines: dict[str, int]) -> dict[str, float]:
    """The number for each distinct cell of the weights, given the line where each first stands."""
    cells, lines = list(first_lines), list(first_lines.values())
    numbers = amounts(cells, name, lambda index: source.at(lines[index]))
    if not any(numbers):
        raise InputError(f"Every '{name}' in {source.name} is 0.", "Give some row a weight.")
    return dict(zip(cells, numbers, strict=True))


class RatedFile:
    """The output: the file's own columns, then any answer of a model, the rating and any codes."""

    def __init__(
        self,
        rows: RowsToRate,
        target: Path | None,
        points: int,
        *,
        with_answers: bool,
        with_codes: bool,
    ) -> None:
        self._target, self._with_answers, self._with_codes = target, with_answers, with_codes
        added: dict[str, type] = {"ssr_answer": str} if with_answers else {}
        *number_names, flag_name = rating_columns(points)
        added |= dict.fromkeys(number_names, float)
        added[flag_name] = str
        if with_codes:
            added |= dict.fromkeys(CODE_COLUMNS, str)
        # A file that was rated before keeps those ratings, under other names.
        own = list(rows.source.header)
        if not set(own).isdisjoint(added):
            own = [f"earlier_{name}" if _OUR_COLUMN.fullmatch(name) else name for name in own]
        self._header = [*own, *added]
        if target and target != STANDARD_INPUT:
            check_format(target, rows=rows.count, columns=len(self._header), longest=rows.longest)
        own_types, self._typed = _typing(rows, target.suffix.lower() if target else "")
        self._types = [*own_types, *added.values()]

    def leave_out_codes(self) -> None:
        if self._with_codes:
            self._with_codes = False
            del self._header[-len(CODE_COLUMNS) :], self._types[-len(CODE_COLUMNS) :]

    def write(self, batches: Batches) -> None:
        """Write each batch as it comes."""
        if self._target is None:
            # Batches are rated only as they are taken, and the summary needs them all.
            for _ in batches:
                pass
        elif self._target == STANDARD_INPUT:
            print_table(self._header, self._rows(batches))
        else:
            write_table(self._target, self._header, self._rows(batches), types=self._types)

    def _rows(self, batches: Batches) -> Iterator[Cells]:
        for own_rows, ratings in batches:
            typed_rows, answers = map(self._typed, own_rows), ratings.texts or ()
            mentions = iter(ratings.coded.mentions) if ratings.coded else repeat(())
            for cells, answer, rating in zip(typed_rows, answers, ratings.cells(), strict=True):
                row = [*cells, answer, *rating] if self._with_answers else [*cells, *rating]
                yield [*row, *code_cells(next(mentions))] if self._with_codes else row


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

        def with_numbers(cells: Cells) -> Cells:
            pairs = zip(cells, numeric, strict=True)
            return [as_number(cell) if is_numeric else cell for cell, is_numeric in pairs]

        return [str] * width, with_numbers
    return [str] * width, lambda cells: list(map(in_full, cells))
