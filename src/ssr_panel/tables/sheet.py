"""What the readers of workbooks share: a sheet's cells, and the limits on them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import IO
from xml.parsers.expat import XMLParserType

from ssr_panel.tables.cells import Formatted
from ssr_panel.tables.limits import LONGEST_CELL
from ssr_panel.tables.number_formats import GENERAL, TEXT

MOST_UNPACKED_MB = 2_000
MOST_CELLS = 50_000_000
MOST_ROWS, MOST_COLUMNS = 1_048_576, 16_384


class LimitError(Exception):
    """A workbook can't be taken. The code that finds that out doesn't know the file's name."""

    def __init__(self, predicate: str, fix: str) -> None:
        """`predicate` completes a sentence that starts with the file's name."""
        super().__init__(predicate)
        self.predicate, self.fix = predicate, fix


@dataclass(frozen=True)
class Sheet:
    """Only the rows and columns that hold something, so that the space between costs nothing."""

    rows: dict[int, list[object]]
    """By the row's number, from 1."""
    columns: Sequence[int]
    """Where each cell of a row stands in the sheet, from 0."""
    merged_down: Sequence[tuple[int, int, int]]
    """The column, first row and last row of each cell that is merged down one column."""

    @classmethod
    def of_scattered(
        cls, rows: Mapping[int, Mapping[int, object]], merged_down: Sequence[tuple[int, int, int]]
    ) -> "Sheet":
        """From each row's filled cells, by column."""
        columns = sorted({column for cells in rows.values() for column in cells})
        check_size(len(rows), len(columns))
        even_rows = {}
        for line, cells in rows.items():
            even_rows[line] = [cells.get(column, "") for column in columns]
        return cls(even_rows, columns, merged_down)


def unformatted(value: object) -> object:
    """The cell for a value that has no number format of its own."""
    if isinstance(value, str):
        # This tells a number that was stored as text from one in a CSV file, which has no types.
        return Formatted(value, TEXT, value) if value[-1:].isdigit() else value
    if isinstance(value, bool) or (isinstance(value, float) and not value.is_integer()):
        return Formatted(value, GENERAL)
    return value


def check_size(rows: int, columns: int) -> None:
    if rows > MOST_ROWS or columns > MOST_COLUMNS or rows * columns > MOST_CELLS:
        raise LimitError(
            f"has a sheet over the limit of {MOST_ROWS:,} rows, {MOST_COLUMNS:,} columns or "
            f"{MOST_CELLS:,} cells.",
            "Save it as CSV.",
        )


def check_text(*, in_cell: int = 0, in_all: int = 0) -> None:
    """Refuse too many characters in one cell, or in all of them together."""
    if in_cell > LONGEST_CELL:
        raise LimitError(
            f"has a cell over the limit of {LONGEST_CELL:,} characters.", "Shorten it."
        )
    if in_all > MOST_UNPACKED_MB * 1_000_000:
        raise LimitError(f"unpacks to over {MOST_UNPACKED_MB:,} MB.", "Split it.")


def parse(parser: XMLParserType, part: IO[bytes]) -> None:
    """A block at a time, so that a handler can refuse a part before it is all unpacked."""
    parser.buffer_text = True
    with part:
        while block := part.read(1 << 20):
            parser.Parse(block)
    parser.Parse(b"", True)
