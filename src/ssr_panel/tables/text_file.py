"""Text files as rows of cells. Every reader streams, and can be called again."""

import csv
import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any, TextIO

from ssr_panel.errors import InputError, Message, Setting
from ssr_panel.tables.cells import Rows
from ssr_panel.tables.limits import LONGEST_CELL, LONGEST_ROW, long_cell_error

NO_SEPARATOR = "\0"
"""No text holds this, so splitting at it gives a single column."""
UNREADABLE: list[object] = ["\uffff"]
"""Stands for a row that can't be read, which is an error only under the file's real separator."""

_OPENING_CHARACTERS = 65_536


class RunOnRow(list[object]):
    """One row by its quotes, though each of its lines would make a whole row without them."""


def unreadable_error(place: str) -> InputError:
    return InputError(
        "a double quote is never closed, text follows it, or a cell is over "
        f"{LONGEST_CELL:,} characters.",
        'Quote the whole cell, and write a quote inside it as "".',
        place=place,
    )


@dataclass(frozen=True)
class TextFile:
    path: Path
    name: str
    encoding: str

    @contextmanager
    def _opened(self) -> Iterator[TextIO]:
        try:
            with self.path.open(encoding=self.encoding, newline="") as file:
                yield file
        except UnicodeError:
            raise InputError(
                f"{self.name} is not a text file in {self.encoding}.",
                Message("Save it as UTF-8 text, or give its ", Setting("encoding"), "."),
            ) from None

    def opening(self) -> str:
        """Enough of the text to tell its format by."""
        with self._opened() as file:
            return file.read(_OPENING_CHARACTERS)

    def place(self, line: int) -> str:
        return f"{self.name}, line {line}"

    def _long_row_error(self, line: int) -> InputError:
        return InputError(
            f"the row is over the limit of {LONGEST_ROW:,} characters, or {LONGEST_CELL:,} in a "
            "cell.",
            "Check that each row ends with a line break.",
            place=self.place(line),
        )

    def split(self, separator: str) -> Rows:
        """The rows as CSV. Bad quoting gives `UNREADABLE` or a `RunOnRow`, and no error."""
        csv.field_size_limit(max(csv.field_size_limit(), LONGEST_CELL))
        opening = self.opening()
        # Skipping spaces changes cells, so it is done only where they stand before a quote.
        has_spaced_quotes = f'{separator} "' in opening.replace('""', "")
        may_have_stray_quotes = _may_have_stray_quotes(opening, separator)
        # The lines of the row that is being read. A quoted cell can span several.
        row_lines: list[str] = []

        def recorded_lines(file: TextIO) -> Iterator[str]:
            row_length = 0
            for text in _bounded_lines(file):
                row_length = row_length + len(text) if row_lines else len(text)
                if row_length > LONGEST_ROW:
                    raise self._long_row_error(line)
                row_lines.append(text)
                yield text

        with self._opened() as file:
            reader = csv.reader(
                recorded_lines(file),
                delimiter=separator,
                skipinitialspace=has_spaced_quotes,
                strict=True,
            )
            while True:
                line = reader.line_num + 1
                above = row_lines[-1] if row_lines else ""
                row_lines.clear()
                try:
                    cells: list[Any] = next(reader)
                except csv.Error as error:
                    cells = _salvaged(row_lines, separator, error)
                except StopIteration:
                    return
                spans_lines = len(row_lines) > 1
                if spans_lines and may_have_stray_quotes and _runs_on(cells, row_lines, separator):
                    cells = RunOnRow(cells)
                if cells or not _is_rest_of_line_end(above, row_lines[0]):
                    yield line, cells

    def lines(self, longest: int = LONGEST_CELL) -> Rows:
        """Each line as a row of one cell, even if it is blank."""
        with self._opened() as file:
            above = ""
            for line, text in enumerate(_bounded_lines(file), start=1):
                if len(text) > LONGEST_ROW:
                    raise self._long_row_error(line)
                cell = text.rstrip("\r\n")
                if len(cell) > longest:
                    raise long_cell_error(self.place(line))
                if cell or not _is_rest_of_line_end(above, text):
                    yield line, [cell]
                above = text


def _bounded_lines(file: TextIO) -> Iterator[str]:
    """An endless line is cut just past the limit, so that it is never in memory."""
    return iter(partial(file.readline, LONGEST_ROW + 1), "")


def _salvaged(row_lines: list[str], separator: str, error: csv.Error) -> list[Any]:
    """Between tabs, or in a single column, quotes are often just part of the text."""
    has_text_after_quote = "expected after" in str(error)
    if has_text_after_quote and separator in (NO_SEPARATOR, "\t") and len(row_lines) == 1:
        return row_lines[0].rstrip("\r\n").split(separator)
    return UNREADABLE


def _runs_on(cells: list[object], row_lines: list[str], separator: str) -> bool:
    widths = {_width_without_quotes(text, separator) for text in row_lines}
    return len(cells) > 1 and widths == {len(cells)}


def _is_rest_of_line_end(above: str, text: str) -> bool:
    """Some programs on Windows end each line with CR CR LF, which makes no blank line."""
    return text == "\r\n" and above.endswith("\r")


def _may_have_stray_quotes(opening: str, separator: str) -> bool:
    """A program that quotes one cell properly quotes them all. Between tabs, few cells need it."""
    if separator == "\t":
        return True
    within_cell = rf"[^\r\n{re.escape(separator)}]"
    properly_quoted_cell = rf'(?<!{within_cell})"[^"\r\n]*"(?!{within_cell})'
    return not re.search(properly_quoted_cell, opening)


def _width_without_quotes(line: str, separator: str) -> int:
    """How many cells it has, if quotes mean nothing."""
    # A comma that a space follows is part of a sentence.
    in_sentences = 0 if separator == "\t" else line.count(f"{separator} ")
    return line.count(separator) - in_sentences + 1
