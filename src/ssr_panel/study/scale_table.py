"""Anchor sets from a table: a row for each statement, for each set, or for each point."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from ssr_panel.errors import InputError
from ssr_panel.study.respondents import first_column
from ssr_panel.tables.read import RowLimit, Table, read_table

# A hundred sets of eleven statements.
_LIMIT = RowLimit(1_100, "statements", "Keep at most 100 sets.")
_SETS = ("id", "set", "set_id")
_POINTS = ("int_response", "point")
_NOT_SETS = ("label", "index", "row", "note", "notes", "comment", "comments")
_STATEMENTS = ("sentence", "sentences", "statement", "anchor", "text")


class _Statement(NamedTuple):
    row: int
    set_name: str
    point: int
    text: str


def read_scale_table(path: Path) -> dict[str, object]:
    """The keys of a scale file."""
    table = read_table(path, expected=(*_SETS, *_POINTS, *_STATEMENTS), strict=False, limit=_LIMIT)
    point_column = first_column(table, _POINTS)
    text_column = first_column(table, _STATEMENTS)
    point_of_row = _points(table, point_column) if point_column else []
    if point_column and text_column:
        statements = _a_row_for_each_statement(table, point_of_row, text_column)
    elif point_column:
        statements = _a_row_for_each_point(table, point_of_row, point_column)
    else:
        statements = _a_row_for_each_set(table)
    if not statements:
        raise InputError(f"{path} needs the columns id, int_response and sentence.")

    sets = _by_set_and_point(table, statements)
    used_points = [statement.point for statement in statements]
    points = range(min(used_points), max(used_points) + 1)
    anchors = []
    for set_name, text_of_point in sets.items():
        missing = set(points).difference(text_of_point)
        if missing:
            raise InputError(
                f"set '{set_name}' has no statement for point {missing.pop()}.",
                "Add one.",
                place=str(path),
            )
        anchors.append([text_of_point[point] for point in points])
    return {"anchors": anchors, "labels": _labels(table, point_of_row), "start": points.start}


def _a_row_for_each_statement(
    table: Table, point_of_row: Sequence[int], text_column: str
) -> list[_Statement]:
    set_column = first_column(table, _SETS)
    set_of_row = table.column(set_column) if set_column else ["1"] * len(table.rows)
    return [
        _Statement(row, set_of_row[row], point_of_row[row], text)
        for row, text in enumerate(table.column(text_column))
    ]


def _a_row_for_each_point(
    table: Table, point_of_row: Sequence[int], point_column: str
) -> list[_Statement]:
    """Every other column with a heading is a set."""
    skipped = [table.source.index(name) for name in (point_column, *_NOT_SETS) if table.has(name)]
    statements = []
    for column, heading in enumerate(table.source.header):
        if not heading or column in skipped:
            continue
        for row, text in enumerate(table.column(column)):
            statements.append(_Statement(row, heading, point_of_row[row], text))
    return statements


def _a_row_for_each_set(table: Table) -> list[_Statement]:
    """Every column that is headed by a number is a point."""
    statements = []
    for row, cells in enumerate(table.rows):
        for column, heading in enumerate(table.source.header):
            if heading.isdecimal():
                statements.append(_Statement(row, str(row + 1), int(heading), cells[column]))
    return statements


def _by_set_and_point(table: Table, statements: Sequence[_Statement]) -> dict[str, dict[int, str]]:
    sets: dict[str, dict[int, str]] = {}
    for row, set_name, point, text in statements:
        text_of_point = sets.setdefault(set_name, {})
        is_second = point in text_of_point
        has_words = any(character.isalpha() for character in text)
        if is_second or not has_words:
            fault = "a second statement" if is_second else "no statement"
            raise InputError(
                f"set '{set_name}' has {fault} for point {point}.",
                "Give it one, in the columns id, int_response and sentence.",
                place=table.place(row),
            )
        text_of_point[point] = text
    return sets


def _labels(table: Table, point_of_row: Sequence[int]) -> list[str] | None:
    if not table.has("label"):
        return None
    # Where each row is a set, no row has a point, and so no point has a label.
    label_of_point = dict(zip(point_of_row, table.column("label"), strict=False))
    return [label_of_point[point] for point in sorted(label_of_point)] or None


def _points(table: Table, name: str) -> list[int]:
    points = []
    for row, cell in enumerate(table.column(name)):
        number = re.fullmatch(r"(-?\d\d?)([.,]0+)?", cell)
        if not number:
            raise InputError(
                f"'{cell}' is not a point.", "Use a whole number.", place=table.place(row)
            )
        points.append(int(number[1]))
    return points
