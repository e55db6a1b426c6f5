"""Cells and column names, as text."""

import json
import math
import re
import unicodedata
from collections.abc import Iterator

Row = tuple[int, list[object]]
"""Where a row stands in its file, from 1, and its cells as the file typed them."""
Rows = Iterator[Row]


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
    return cell.decode(errors="replace") if isinstance(cell, bytes) else str(cell)


def tidy(cell: object) -> str:
    return as_text(cell).replace("\r\n", "\n").strip()


def bare(text: str) -> str:
    """Just its words, in lower case."""
    return " ".join(re.sub(r"[\W_]", " ", re.sub(r"['’]", "", column_key(text))).split())
