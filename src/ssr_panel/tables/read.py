"""A user's table in memory, with every cell as text."""

import math
import re
from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from ssr_panel.errors import InputError
from ssr_panel.tables.cells import column_key, shown, stored
from ssr_panel.tables.footers import NEIGHBOURS, has_footer_label, is_footer
from ssr_panel.tables.source import IN_MEMORY_MB, Source, open_table

_DECIMAL_COMMA = re.compile(r",(\d{1,2}|\d{4,})$|^0,|\d{4},|\.\d{3},")
_DOT_FOR_THOUSANDS = re.compile(r"[1-9]\d{0,2}\.\d{3}")
_THOUSANDS_COMMA = re.compile(r",\d{3}[,.]")


@dataclass(frozen=True)
class RowLimit:
    rows: int
    of: str
    """What a row is, in the plural."""
    fix: str


@dataclass(frozen=True)
class Table:
    source: Source
    rows: Sequence[Sequence[str]]
    lines: Sequence[int]

    @property
    def name(self) -> str:
        return self.source.name

    def has(self, name: str) -> bool:
        return self.source.has(name)

    def column(self, name: str | int) -> list[str]:
        at = self.source.index(name) if isinstance(name, str) else name
        return [row[at] for row in self.rows]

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
        raise InputError(f"{place}: this row is a total or a source. Remove it.")


def amounts(column: Sequence[str], name: str, place: Callable[[int], str]) -> list[float]:
    """A column of numbers of 0 or more, of which only the ratios matter."""
    cells = [re.sub(r"[\s%'’]", "", column_key(stored(cell))) for cell in column]
    with_comma = [row for row, cell in enumerate(cells) if "," in cell]
    dotted = [row for row, cell in enumerate(cells) if "." in cell]
    if dotted and not with_comma and all(_DOT_FOR_THOUSANDS.fullmatch(cells[it]) for it in dotted):
        if any(re.fullmatch(r"\d{3}", cell) for cell in cells):
            raise InputError(
                f"{place(dotted[0])}: the point in '{cells[dotted[0]]}' could mark decimals or "
                f"thousands. Write the column '{name}' without separators for thousands."
            )
    elif any(map(_DECIMAL_COMMA.search, cells)):
        cells = [re.sub(r"\.(?=\d{3}\b.*,)", "", cell).replace(",", ".") for cell in cells]
    # If every cell has the comma, both readings give the same ratios.
    elif len(with_comma) in (0, len(cells)) or any(map(_THOUSANDS_COMMA.search, cells)):
        cells = [cell.replace(",", "") for cell in cells]
    else:
        raise InputError(
            f"{place(with_comma[0])}: the comma in '{cells[with_comma[0]]}' could mark "
            f"decimals or thousands. Write the column '{name}' like 1234.5."
        )

    def amount(row: int) -> float:
        try:
            if 0 <= (number := float(cells[row])) < math.inf:
                return number
        except ValueError:
            pass
        raise InputError(
            f"{place(row)}: '{cells[row]}' is not a valid {name}. Use a number of 0 or more."
        )

    return list(map(amount, range(len(cells))))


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
                f"{source.name} has no header row with any of the columns {', '.join(expected)}. "
                "Add one, or rename the columns."
            )
        lines: list[int] = []
        rows: list[tuple[str, ...]] = []
        for line, cells in source.rows():
            if limit and len(rows) == limit.rows:
                raise InputError(
                    f"{source.name} is over the limit of {limit.rows:,} {limit.of}. {limit.fix}"
                )
            lines.append(line)
            rows.append(tuple(map(shown, cells)))
    return Table(source, tuple(rows), tuple(lines))
