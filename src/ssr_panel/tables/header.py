"""Finding a grid's header among titles, and among the extra rows of survey tools."""

import logging
from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from itertools import zip_longest
from typing import NamedTuple

from ssr_panel.errors import InputError
from ssr_panel.tables.cells import Reader, Row, as_text, column_key, tidy
from ssr_panel.tables.limits import check_width
from ssr_panel.tables.survey_headers import (
    has_import_ids,
    is_qualtrics,
    is_surveymonkey,
    may_be_wording,
    surveymonkey_names,
)
from ssr_panel.tables.text_file import UNREADABLE, unreadable_error

_HEADER_WITHIN_ROWS = 30
# Qualtrics can follow its names with a row of wordings and a row of ids.
_MOST_EXTRA_HEADER_ROWS = 2
_MOST_CELLS_IN_TITLE = 2


@dataclass(frozen=True)
class Header:
    names: list[str]
    aliases: Sequence[tuple[str, ...]]
    last_line: int
    """In the file. The data start below it."""


class Fit(NamedTuple):
    """How well a row would do as the header. The greater of two fits is the better."""

    named: int
    """How many of the expected columns it names."""
    filled: int
    """How many of its cells hold something."""


_NO_FIT = Fit(named=0, filled=0)


class Grid:
    """One way to cut a file into rows: a sheet, or the text under one separator.

    Attributes:
        rows: The reader of all its rows.
        top_rows: The first rows that hold something, as text. A `row` is an index into these.
    """

    def __init__(self, rows: Reader, name: str) -> None:
        self.rows, self._name = rows, name
        self._as_read: list[Row] = []
        for line, cells in rows():
            if any(map(tidy, cells)):
                check_width(len(cells), name)
                self._as_read.append((line, cells))
            if len(self._as_read) == _HEADER_WITHIN_ROWS + _MOST_EXTRA_HEADER_ROWS:
                break
        self._lines = [line for line, _ in self._as_read]
        self.top_rows = [list(map(tidy, cells)) for _, cells in self._as_read]

    def best_fit(self, expected: Collection[str]) -> tuple[Fit, int]:
        """The fit of the first row that names most `expected` columns, and that row."""
        keys = set(map(column_key, expected))
        candidates = range(min(len(self.top_rows), _HEADER_WITHIN_ROWS))
        fits = [self._fit(row, keys) for row in candidates]
        best = max(fits)
        return best, fits.index(best)

    def _fit(self, row: int, keys: set[str]) -> Fit:
        named = len(keys.intersection(map(column_key, self.top_rows[row])))
        if not named or (named == 1 and self._is_data(row)):
            return _NO_FIT
        return Fit(named, self._filled(row))

    def _is_data(self, row: int) -> bool:
        """Whether a row just goes on from those above, and names a column only by chance."""
        if row == 0 or self._is_second_header_row(row):
            return False
        follows_gap = self._lines[row] > self._lines[row - 1] + 1
        is_fuller_than_above = self._filled(row) > self._filled(row - 1)
        if follows_gap or is_fuller_than_above:
            return False
        # A few lines such as "Exported,May" can stand above a narrow header.
        is_narrow_and_early = self._filled(row) <= _MOST_CELLS_IN_TITLE and row <= 3
        has_number = any(map(str.isdigit, self.top_rows[row]))
        return has_number or not is_narrow_and_early

    def _is_second_header_row(self, row: int) -> bool:
        if row == 0:
            return False
        first, second, third = self._three_rows_from(row - 1)
        return (
            is_qualtrics(first, second, third)
            or may_be_wording(first, second)
            or is_surveymonkey(first, second)
        )

    def likely_header(self) -> int:
        """The first row that is too full to be a title, or else the first of the fullest."""
        counts = [self._filled(row) for row in range(len(self.top_rows))]
        enough = min(_MOST_CELLS_IN_TITLE + 1, max(counts))
        return next(row for row, count in enumerate(counts) if count >= enough)

    def evenness(self) -> float:
        """How surely its separator is the real one: the share of rows that match the header."""
        table = [cells for _, cells in self._as_read[self.likely_header() :]]
        header = table[0]
        # In a sentence, a space follows the comma.
        is_sentence = all(as_text(cell)[:1] in ("", " ") for cell in header[1:])
        if len(header) < 2 or is_sentence:
            return 0.0
        widths = Counter(len(cells) for cells in table if cells is not UNREADABLE)
        return widths[len(header)] / len(table)

    def header(self, row: int) -> Header:
        """The header that `row` belongs to, with any further rows that a survey tool gave it."""
        # The user may have named a column by the words in a survey tool's second row.
        is_named_by_wording = self._is_second_header_row(row)
        if is_named_by_wording:
            row -= 1
        line, cells = self._as_read[row]
        if cells is UNREADABLE:
            raise unreadable_error(self._place(row))
        first, second, third = self._three_rows_from(row)
        has_wordings = is_qualtrics(first, second, third)
        if not has_wordings and may_be_wording(first, second):
            if not is_named_by_wording:
                self._confirm_wording(row + 1)
            has_wordings = True
        if has_wordings:
            wordings = [(words,) for _, words in zip_longest(first, second, fillvalue="")]
            last_row = row + 2 if has_import_ids(third) else row + 1
            return Header(first, wordings, self._lines[last_row])
        if is_surveymonkey(first, second):
            names, aliases = surveymonkey_names(first, second)
            return Header(names, aliases, self._lines[row + 1])
        return Header(first, [()] * len(first), line)

    def _confirm_wording(self, row: int) -> None:
        """Respondents ask questions too, so one question mark doesn't make a row a header."""
        cells, place = self.top_rows[row], self._place(row)
        columns_below = zip_longest(*self.top_rows[row + 1 :], fillvalue="")
        is_above_codes = any("".join(column).isdigit() for column in columns_below)
        questions = sum(cell.endswith("?") for cell in cells)
        has_many_questions = questions >= min(3, len(cells))
        if not (is_above_codes or has_many_questions):
            raise InputError(
                f"'{cells[0][:60]}' could be a question's wording or a respondent's answer.",
                "If the row is wording, delete it. If it is answers, rename a column, such as "
                f"{self.top_rows[row - 1][0]} to text.",
                place=place,
            )
        logging.getLogger("ssr_panel").warning("Reading %s as the questions' wording.", place)

    def _three_rows_from(self, row: int) -> list[list[str]]:
        """Past the end of the grid, a row has no cells."""
        return [*self.top_rows, [], []][row : row + 3]

    def _filled(self, row: int) -> int:
        return sum(map(bool, self.top_rows[row]))

    def _place(self, row: int) -> str:
        return f"{self._name}, line {self._lines[row]}"
