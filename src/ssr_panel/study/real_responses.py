"""A survey tool's export without the rows that no person gave."""

from collections.abc import Sequence
from dataclasses import replace

from ssr_panel.errors import InputError
from ssr_panel.tables.qualtrics import not_a_person
from ssr_panel.tables.read import Table


def real_responses(table: Table) -> tuple[Table, str | None]:
    """The rows that people gave, and how many others there were, in words."""
    is_unreal = not_a_person(table.source)
    real = [row for row, cells in enumerate(table.rows) if not is_unreal(cells)]
    if not real:
        raise InputError(
            f"Every row of {table.name} is a preview, a test or spam.",
            "Export it again once people have answered.",
        )
    left_out = len(table.rows) - len(real)
    if not left_out:
        return table, None
    rows = "1 row" if left_out == 1 else f"{left_out:,} rows"
    return only_rows(table, real), f"{rows} that Qualtrics marks as a preview, a test or spam"


def only_rows(table: Table, rows: Sequence[int]) -> Table:
    return replace(
        table, rows=[table.rows[row] for row in rows], lines=[table.lines[row] for row in rows]
    )
