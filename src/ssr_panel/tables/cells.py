"""Cells and column names, as text."""

import json
import math
import re
import unicodedata
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from ssr_panel.tables.hidden_parts import hides_a_part
from ssr_panel.tables.number_formats import display

# Digits with only the signs of a number. A leading zero makes a code, such as 02134.
_FIGURE = re.compile(r"(?!0\d)[-(]?[\d.,\s]*%?\)?")

Row = tuple[int, list[object]]
"""Where a row stands in its file, from 1, and its cells as the file typed them."""
Rows = Iterator[Row]
Reader = Callable[[], Rows]
"""Each call starts a new pass over the rows."""


@dataclass(slots=True)
class Formatted:
    """A workbook's cell that shows something other than its stored value."""

    value: object
    code: str = ""
    """Its Excel number format, if it has one."""
    text: str | None = None
    """What it shows, if the file says. Otherwise that is worked out on demand, which is slow."""

    def __str__(self) -> str:
        return display(self.value, self.code) if self.text is None else self.text


class SheetError(str):
    """A formula's error, such as #N/A."""


class _ShownText(str):
    """What a formatted cell shows, along with the value that is stored behind it."""

    stored: str


def column_key(name: str) -> str:
    """A column's name without the differences that people don't notice."""
    return " ".join(unicodedata.normalize("NFKC", name).replace("_", " ").casefold().split())


def as_text(cell: object) -> str:
    if isinstance(cell, str):
        return cell
    if cell is None or (isinstance(cell, float) and math.isnan(cell)):
        return ""
    if isinstance(cell, float) and cell.is_integer() and abs(cell) < 1e16:
        return str(int(cell))
    if isinstance(cell, list | dict):
        return json.dumps(cell, ensure_ascii=False, default=str)
    if isinstance(cell, bytes):
        return cell.decode(errors="replace")
    return str(cell)


def encodable(text: str) -> str:
    """Half of an emoji, which JSON can hold and UTF-8 can't, becomes "?"."""
    return text if text.isascii() else text.encode(errors="replace").decode()


def tidy(cell: object) -> str:
    """As text that can be written, without spaces around it."""
    text = as_text(cell).replace("\r\n", "\n").strip()
    return text if text.isascii() else encodable(text)


def shown(cell: object) -> str:
    """As `tidy`, but `stored` can still tell the value behind the text."""
    if not isinstance(cell, Formatted):
        return tidy(cell)
    text = _ShownText(tidy(cell))
    text.stored = stored(cell)
    return text


def stored(cell: object) -> str:
    """For a cell that is used as a number: all of its digits, whatever its format hides."""
    if isinstance(cell, _ShownText):
        return cell.stored
    return tidy(cell.value if isinstance(cell, Formatted) else cell)


def in_full(cell: object) -> object:
    """A formatted cell as shown, or as stored where its format hides digits or part of a date."""
    if not isinstance(cell, Formatted):
        return cell
    text = str(cell)
    return as_text(cell.value) if hides_a_part(text, cell.value) else text


def unrounded(text: str) -> str:
    """For a table of results: a `shown` figure as it is stored, and a price or a code as shown."""
    is_figure = isinstance(text, _ShownText) and _FIGURE.fullmatch(text)
    return stored(text) if is_figure else text


def bare(text: str) -> str:
    """Just its words, in lower case."""
    without_apostrophes = re.sub(r"['’]", "", column_key(text))
    words = re.sub(r"[\W_]", " ", without_apostrophes).split()
    return " ".join(words)
