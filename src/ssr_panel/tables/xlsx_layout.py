"""Where an xlsx sheet's cells stand and how they are formatted.

Calamine reads the values. It tells no formats, and it allocates the whole rectangle around a
sheet's cells, so this cheap pass goes first.
"""

import re
from array import array
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import IO
from xml.parsers.expat import ParserCreate

from ssr_panel.tables.limits import LONGEST_CELL
from ssr_panel.tables.sheet import check_size, check_text, parse

_DIGITS = "0123456789"
# The start of a cell's or row's tag, then the letters and the number of its reference.
_REFERENCE = re.compile(rb"""(<(?:\w+:)?(?:c|row)\s[^>]*?\br=["'])([A-Za-z]*)(\d+)""")


@dataclass
class Layout:
    """`lines` and `columns` are those that hold a value. Lines count from 1, columns from 0."""

    lines: set[int] = field(default_factory=set)
    columns: set[int] = field(default_factory=set)
    formatted: dict[tuple[int, str], list[int]] = field(default_factory=lambda: defaultdict(list))
    """The rows that have each column and number format."""
    merged_down: list[tuple[int, int, int]] = field(default_factory=list)


def string_lengths(part: IO[bytes]) -> Sequence[int]:
    """The length of each text that a workbook stores once, for its cells to share."""
    lengths = array("L")

    def start(tag: str, _: object) -> None:
        if tag == "si" or tag.endswith(":si"):
            lengths.append(0)

    def text(data: str) -> None:
        if lengths:
            lengths[-1] += len(data)
            check_text(in_cell=lengths[-1])

    parser = ParserCreate()
    parser.StartElementHandler, parser.CharacterDataHandler = start, text
    parse(parser, part)
    return lengths


def read_layout(part: IO[bytes], codes: Mapping[str, str], lengths: Sequence[int]) -> Layout:
    """Scan a sheet's XML, and refuse the sheet as soon as it is past a limit.

    Args:
        part: The XML, in which `c` is a cell, `v` its value, and `is` a text within it.
        codes: The number format of each style that has one.
        lengths: Those of the shared texts.
    """
    layout = Layout()
    line, column = 0, -1
    # In characters: the open cell, and all the shared texts that cells have used so far.
    length = shared_length = 0
    cell: Mapping[str, str] = {}
    is_shared = False
    # A row or cell that doesn't state its place follows the one before it.
    counts_rows = counts_columns = False

    # These run for every cell, so they keep their state in local variables.
    def start(tag: str, attributes: dict[str, str]) -> None:
        nonlocal line, column, length, cell, is_shared, counts_rows, counts_columns
        if ":" in tag:
            tag = tag.partition(":")[2]
        if tag == "c":
            cell, length, is_shared = attributes, 0, False
            if reference := cell.get("r"):
                letters = reference.rstrip(_DIGITS)
                column, line = _column(letters), int(reference[len(letters) :])
            else:
                column, counts_columns = column + 1, True
        elif tag == "v" or tag == "is":
            layout.lines.add(line)
            layout.columns.add(column)
            is_shared = cell.get("t") == "s"
            if not is_shared and (code := codes.get(cell.get("s", "0"))):
                layout.formatted[column, code].append(line)
        elif tag == "row":
            line, column = int(attributes.get("r", line + 1)), -1
            counts_rows = counts_rows or "r" not in attributes
            check_size(len(layout.lines), len(layout.columns))
            check_text(in_all=shared_length)
        elif tag == "mergeCell":
            corners = re.findall(r"([A-Za-z]+)(\d+)", attributes["ref"])
            (left, top), (right, bottom) = corners[0], corners[-1]
            if left == right:
                layout.merged_down.append((_column(left), int(top), int(bottom)))

    def text(data: str) -> None:
        nonlocal length, shared_length, is_shared
        if is_shared and data.isdigit():
            shared_length += lengths[int(data)]
            is_shared = False
        else:
            length += len(data)
            if length > LONGEST_CELL:
                check_text(in_cell=length)

    parser = ParserCreate()
    parser.StartElementHandler, parser.CharacterDataHandler = start, text
    parse(parser, part)
    # Where places are counted, not stated, the gaps between them can't be closed.
    if counts_columns and layout.lines:
        height = max(layout.lines) if counts_rows else len(layout.lines)
        check_size(height, max(layout.columns) + 1)
        layout.columns.update(range(max(layout.columns)))
        if counts_rows:
            layout.lines.update(range(1, height))
    check_size(len(layout.lines), len(layout.columns))
    check_text(in_all=shared_length)
    return layout


def close_gaps(part: IO[bytes], target: IO[bytes], layout: Layout) -> None:
    """Copy a sheet with its filled rows and columns moved up against each other."""
    from xlsxwriter.utility import xl_col_to_name

    lines = {old: new for new, old in enumerate(sorted(layout.lines), start=1)}
    columns = {old: xl_col_to_name(new).encode() for new, old in enumerate(sorted(layout.columns))}

    def moved(found: re.Match[bytes]) -> bytes:
        opening, letters, line = found.groups()
        # A cell of any other row or column has no value, so its place doesn't matter.
        if letters:
            letters = columns.get(_column(letters.decode()), b"A")
        return b"%s%s%d" % (opening, letters, lines.get(int(line), 1))

    rest = b""
    while block := part.read(1 << 20):
        whole_tags, bracket, rest = (rest + block).rpartition(b">")
        target.write(_REFERENCE.sub(moved, whole_tags + bracket))
    target.write(rest)


@cache
def _column(letters: str) -> int:
    """0 for A, 25 for Z, 26 for AA."""
    number = 0
    for letter in letters.upper():
        number = number * 26 + ord(letter) - ord("A") + 1
    return number - 1
