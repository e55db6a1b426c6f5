"""A user's table in memory, with every cell as text."""

import math
import re
from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from ssr_panel.errors import InputError
from ssr_panel.tables.cells import column_key, shown, stored
from ssr_panel.tables.footers import NEIGHBOURS, has_footer_label, is_footer
from ssr_panel.tables.limits import IN_MEMORY_MB
from ssr_panel.tables.opening import open_table
from ssr_panel.tables.source import Source

# A comma that can't mark thousands, as in 1,5 or 1,2345 or 0,125 or 1234,567 or 1.234,567.
_DECIMAL_COMMA = re.compile(r",(\d{1,2}|\d{4,})$|^0,|\d{4},|\.\d{3},")
_DOT_FOR_THOUSANDS = re.compile(r"[1-9]\d{0,2}\.\d{3}")
# A comma that can't mark decimals, as in 1,234,567 or 1,234.5.
_THOUSANDS_COMMA = re.compile(r",\d{3}[,.]")


@dataclass(frozen=True)
class RowLimit:
    """The most rows that a caller takes, and the words for refusing more."""

    rows: int
    of: str
    """What a row is, in the plural."""
    fix: str


@dataclass(frozen=True)
class Table:
    source: Source
    rows: Sequence[Sequence[str]]
    lines: Sequence[int]
    """Where each row stands in the file."""

    @property
    def name(self) -> str:
        return self.source.name

    def has(self, name: str) -> bool:
        return self.source.has(name)

    def column(self, name: str | int) -> list[str]:
        column = self.source.index(name) if isinstance(name, str) else name
        return [row[column] for row in self.rows]

    def place(self, row: int) -> str:
        return self.source.at(self.lines[row])

    def refuse_footer(self, row: int) -> None:
        if has_footer_label(self.rows[row]):
            above = self.rows[max(0, row - NEIGHBOURS) : row]
            below = self.rows[row + 1 : row + 1 + NEIGHBOURS - len(above)]
            refuse_footer(self.rows[row], self.place(row), [*above, *below])

    def weights(self, name: str) -> list[float]:
        return amounts(self.column(name), name, self.place)


def refuse_footer(cells: Iterable[str], place: str, others: Sequence[Sequence[str]] = ()) -> None:
    """`others` are the rows beside it, up to `NEIGHBOURS` of them."""
    if is_footer(list(cells), others):
        raise InputError("this row is a total or a source.", "Remove it.", place=place)


def amounts(column: Sequence[str], name: str, place: Callable[[int], str]) -> list[float]:
    """A column of numbers of 0 or more, of which only the ratios matter."""
    cells = [re.sub(r"[\s%'’]", "", column_key(stored(cell))) for cell in column]
    numbers = []
    for row, cell in enumerate(_with_decimal_points(cells, name, place)):
        try:
            number = float(cell)
        except ValueError:
            number = math.nan
        if not math.isfinite(number) or number < 0:
            raise InputError(
                f"'{cell}' is not a valid {name}.", "Use a number of 0 or more.", place=place(row)
            )
        numbers.append(number)
    return numbers


def _with_decimal_points(cells: list[str], name: str, place: Callable[[int], str]) -> list[str]:
    """The cells as `float` reads them. The whole column tells what its commas and points mean."""
    rows_with_comma = [row for row, cell in enumerate(cells) if "," in cell]
    if not rows_with_comma:
        _refuse_doubtful_points(cells, name, place)
        return cells
    if any(map(_DECIMAL_COMMA.search, cells)):
        without_thousands = [re.sub(r"\.(?=\d{3}\b.*,)", "", cell) for cell in cells]
        return [cell.replace(",", ".") for cell in without_thousands]
    # If every cell has the comma, both readings give the same ratios.
    if len(rows_with_comma) == len(cells) or any(map(_THOUSANDS_COMMA.search, cells)):
        return [cell.replace(",", "") for cell in cells]
    row = rows_with_comma[0]
    raise InputError(
        f"the comma in '{cells[row]}' could mark decimals or thousands.",
        f"Write the column '{name}' like 1234.5.",
        place=place(row),
    )


def _refuse_doubtful_points(cells: list[str], name: str, place: Callable[[int], str]) -> None:
    """Beside 950, the cell 1.250 may well mean 1250."""
    rows_with_point = [row for row, cell in enumerate(cells) if "." in cell]
    if not rows_with_point:
        return
    may_be_thousands = all(_DOT_FOR_THOUSANDS.fullmatch(cells[row]) for row in rows_with_point)
    if may_be_thousands and any(re.fullmatch(r"\d{3}", cell) for cell in cells):
        row = rows_with_point[0]
        raise InputError(
            f"the point in '{cells[row]}' could mark decimals or thousands.",
            f"Write the column '{name}' without separators for thousands.",
            place=place(row),
        )


def read_table(
    path: Path,
    *,
    expected: Collection[str],
    encoding: str | None = None,
    language: str | None = None,
    sheet: str | None = None,
    strict: bool = True,
    limit: RowLimit | None = None,
) -> Table:
    """Unless `strict` is off, the header must name at least one `expected` column."""
    with open_table(
        path,
        expected=expected,
        encoding=encoding,
        language=language,
        sheet=sheet,
        limit_mb=IN_MEMORY_MB,
        keep_blank_answers=False,
    ) as source:
        if strict and not any(map(source.has, expected)):
            raise InputError(
                f"{source.name} has no header row with any of the columns {', '.join(expected)}.",
                "Add one, or rename the columns.",
            )
        lines: list[int] = []
        rows: list[tuple[str, ...]] = []
        for line, cells in source.rows():
            if limit and len(rows) == limit.rows:
                raise InputError(
                    f"{source.name} is over the limit of {limit.rows:,} {limit.of}.", limit.fix
                )
            lines.append(line)
            rows.append(tuple(map(shown, cells)))
    return Table(source, tuple(rows), tuple(lines))
