"""The limits on a table in any format, so that no file can fill the memory."""

from ssr_panel.errors import InputError

IN_MEMORY_MB = 200
"""The largest file that is read whole."""
STREAMED_MB = 2_000
"""The largest file that is read a row at a time."""

# In characters.
LONGEST_CELL = 1_000_000
LONGEST_ROW = 5_000_000

MOST_COLUMNS = 20_000


def check_width(columns: int, name: str) -> None:
    if columns > MOST_COLUMNS:
        raise InputError(
            f"{name} is over the limit of {MOST_COLUMNS:,} columns.",
            "Keep only those that you need.",
        )


def long_cell_error(place: str) -> InputError:
    return InputError(f"a cell is over the limit of {LONGEST_CELL:,} characters.", place=place)
