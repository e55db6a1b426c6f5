"""Anchor sets from a table: a row for each statement, for each set, or for each point."""

import re
from pathlib import Path

from ssr_panel.errors import InputError
from ssr_panel.study.respondents import first_column
from ssr_panel.tables.read import RowLimit, Table, read_table

# A hundred sets of eleven statements.
_LIMIT = RowLimit(1_100, "statements", "Keep at most 100 sets.")
_SETS = ("id", "set", "set_id")
_POINTS = ("int_response", "point")
_NOT_SETS = ("label", "index", "row", "note", "notes", "comment", "comments")
_STATEMENTS = ("sentence", "sentences", "statement", "anchor", "text")


def read_scale_table(path: Path) -> dict[str, object]:
    """The keys of a scale file."""
    table = read_table(path, expected=(*_SETS, *_POINTS, *_STATEMENTS), strict=False, limit=_LIMIT)
    name, point, statement = (first_column(table, names) for names in (_SETS, _POINTS, _STATEMENTS))
    header, rows = table.source.header, range(len(table.rows))
    numbers = _points(table, point) if point else []
    if point and statement:
        names = table.column(name) if name else ["1"] * len(rows)
        cells = list(zip(rows, names, numbers, table.column(statement), strict=True))
    elif point:
        skipped = [table.source.index(each) for each in (point, *_NOT_SETS) if table.has(each)]
        columns = [at for at in range(len(header)) if at not in skipped and header[at]]
        cells = [(r, header[at], numbers[r], table.rows[r][at]) for at in columns for r in rows]
    else:
        columns = [at for at, each in enumerate(header) if each.isdecimal()]
        cells = [
            (r, str(r + 1), int(header[at]), table.rows[r][at]) for r in rows for at in columns
        ]
    if not cells:
        raise InputError(f"{path} needs the columns id, int_response and sentence.")

    sets: dict[str, dict[int, str]] = {}
    for row, which, number, text in cells:
        if not any(map(str.isalpha, text)) or number in sets.setdefault(which, {}):
            fault = "a second statement" if number in sets.get(which, ()) else "no statement"
            raise InputError(
                f"{table.place(row)}: set '{which}' has {fault} for point {number}. Give it one, "
                "in the columns id, int_response and sentence."
            )
        sets[which][number] = text
    start, end = min(cell[2] for cell in cells), max(cell[2] for cell in cells)
    for which, statements in sets.items():
        for number in set(range(start, end + 1)).difference(statements):
            raise InputError(f"{path}: set '{which}' has no statement for point {number}. Add one.")
    labels = dict(zip(numbers, table.column("label"), strict=False)) if table.has("label") else {}
    return {
        "anchors": [[each[number] for number in sorted(each)] for each in sets.values()],
        "labels": [labels[number] for number in sorted(labels)] or None,
        "start": start,
    }


def _points(table: Table, name: str) -> list[int]:
    cells = table.column(name)
    for row, cell in enumerate(cells):
        if not re.fullmatch(r"-?\d\d?([.,]0+)?", cell):
            raise InputError(f"{table.place(row)}: '{cell}' is not a point. Use a whole number.")
    return [int(re.split("[.,]", cell)[0]) for cell in cells]
