"""A file with a JSON object on each line, as a table with a column for each key."""

import json
from collections.abc import Iterator

from ssr_panel.errors import InputError
from ssr_panel.tables.cells import Rows
from ssr_panel.tables.limits import LONGEST_CELL, LONGEST_ROW, check_width, long_cell_error
from ssr_panel.tables.source import Source
from ssr_panel.tables.text_file import TextFile


def read_json_lines(file: TextFile) -> Source:
    # Only the keys matter, in the order in which they first appear.
    merged: dict[str, object] = {}
    for _, record in _records(file):
        merged.update(record)
        check_width(len(merged), file.name)
    header = list(merged)

    def rows() -> Rows:
        for line, record in _records(file):
            yield line, list(map(record.get, header))

    return Source(name=file.name, header=header, read=rows, is_header_certain=True)


def _records(file: TextFile) -> Iterator[tuple[int, dict[str, object]]]:
    """Each line's number and object. A bare string counts as an object with that `text`."""
    for line, cells in file.lines(longest=LONGEST_ROW):
        text = str(cells[0])
        if not text.strip():
            continue
        try:
            value = json.loads(text)
        except (ValueError, RecursionError):
            value = None
        if not isinstance(value, dict | str):
            raise InputError(
                "this is not a JSON object.",
                'Write one whole object on each line, like {"text": "Loved it"}.',
                place=file.place(line),
            )
        record = {"text": value} if isinstance(value, str) else value
        if len(text) > LONGEST_CELL and any(map(_is_too_long, record.values())):
            raise long_cell_error(file.place(line))
        yield line, record


def _is_too_long(cell: object) -> bool:
    return isinstance(cell, str) and len(cell) > LONGEST_CELL
