"""Text files as rows of cells. Every reader streams, and can be called again."""

import csv
import json
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Any, TextIO

from ssr_panel.errors import InputError
from ssr_panel.tables.cells import Rows

NO_SEPARATOR = "\0"
LONGEST_CELL = 1_000_000
LONGEST_ROW = 5_000_000
MOST_COLUMNS = 20_000
# Stands for a row that can't be read, which is an error only under the file's real separator.
UNREADABLE: list[object] = ["\uffff"]

Reader = Callable[[], Rows]


class RunOnRow(list[object]):
    """One row by its quotes, though each of its lines would make a whole row without them."""


def check_width(columns: int, name: str) -> None:
    if columns > MOST_COLUMNS:
        raise InputError(
            f"{name} is over the limit of {MOST_COLUMNS:,} columns. Keep only those that you need."
        )


def unreadable(place: str) -> InputError:
    return InputError(
        f"{place}: a double quote is never closed, text follows it, or a cell is over "
        f'{LONGEST_CELL:,} characters. Quote the whole cell, and write a quote inside it as "".'
    )


def long_cell(place: str) -> InputError:
    return InputError(f"{place}: a cell is over the limit of {LONGEST_CELL:,} characters.")


@dataclass(frozen=True)
class Records:
    """A table from a format that names its columns itself."""

    header: Sequence[str]
    rows: Reader
    wordings: Sequence[str] = ()
    """The question behind each column."""
    codes: Mapping[int, Mapping[str, float]] = field(default_factory=dict)
    """By column, the number that each label stands for."""
    arrow_types: Sequence[Any] = ()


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
                f"{self.name} is not a text file in {self.encoding}. Save it as UTF-8 text, or "
                "give its --encoding."
            ) from None

    def opening(self) -> str:
        with self._opened() as file:
            return file.read(65_536)

    def _long_row(self, line: int) -> InputError:
        return InputError(
            f"{self.name}, line {line}: the row is over the limit of {LONGEST_ROW:,} characters, "
            f"or {LONGEST_CELL:,} in a cell. Check that each row ends with a line break."
        )

    def split(self, separator: str) -> Rows:
        csv.field_size_limit(max(csv.field_size_limit(), LONGEST_CELL))
        opening = self.opening()
        # Skipping spaces changes cells, so it is done only where they stand before a quote.
        spaced = f'{separator} "' in opening.replace('""', "")
        may_have_stray_quotes = _may_have_stray_quotes(opening, separator)
        row_lines: list[str] = []

        def lines(file: TextIO) -> Iterator[str]:
            length = 0
            for text in _bounded_lines(file):
                length = length + len(text) if row_lines else len(text)
                if length > LONGEST_ROW:
                    raise self._long_row(line)
                row_lines.append(text)
                yield text

        with self._opened() as file:
            reader = csv.reader(
                lines(file), delimiter=separator, skipinitialspace=spaced, strict=True
            )
            while True:
                line = reader.line_num + 1
                above = row_lines[-1] if row_lines else ""
                row_lines.clear()
                try:
                    cells: list[Any] = next(reader)
                except csv.Error as error:
                    # Between tabs, or in a single column, quotes are often just part of the text.
                    is_text = separator in (NO_SEPARATOR, "\t") and "expected after" in str(error)
                    if is_text and len(row_lines) == 1:
                        cells = row_lines[0].rstrip("\r\n").split(separator)
                    else:
                        cells = UNREADABLE
                except StopIteration:
                    return
                if len(row_lines) > 1 and may_have_stray_quotes:
                    widths = {_width(each, separator) for each in row_lines}
                    if len(cells) > 1 and widths == {len(cells)}:
                        cells = RunOnRow(cells)
                if cells or not _is_rest_of_line_end(above, row_lines[0]):
                    yield line, cells

    def lines(self, longest: int = LONGEST_CELL) -> Rows:
        """Blank ones too."""
        with self._opened() as file:
            above = ""
            for line, text in enumerate(_bounded_lines(file), start=1):
                if len(text) > LONGEST_ROW:
                    raise self._long_row(line)
                if len(cell := text.rstrip("\r\n")) > longest:
                    raise long_cell(f"{self.name}, line {line}")
                if cell or not _is_rest_of_line_end(above, text):
                    yield line, [cell]
                above = text

    def json_lines(self) -> Records:
        def objects() -> Iterator[tuple[int, dict[str, object]]]:
            for line, cells in self.lines(LONGEST_ROW):
                if not (text := str(cells[0])).strip():
                    continue
                try:
                    value = json.loads(text)
                except (ValueError, RecursionError):
                    value = None
                if not isinstance(value, dict | str):
                    raise InputError(
                        f"{self.name}, line {line}: this is not a JSON object. Write one whole "
                        'object on each line, like {"text": "Loved it"}.'
                    )
                record = {"text": value} if isinstance(value, str) else value
                if len(text) > LONGEST_CELL and any(map(_is_too_long, record.values())):
                    raise long_cell(f"{self.name}, line {line}")
                yield line, record

        keys: dict[str, object] = {}
        for _, each in objects():
            keys.update(each)
            check_width(len(keys), self.name)
        return Records(
            list(keys), lambda: ((line, list(map(each.get, keys))) for line, each in objects())
        )


def _bounded_lines(file: TextIO) -> Iterator[str]:
    """An endless line is cut just past the limit, so that it is never in memory."""
    return iter(partial(file.readline, LONGEST_ROW + 1), "")


def _is_too_long(cell: object) -> bool:
    return isinstance(cell, str) and len(cell) > LONGEST_CELL


def _is_rest_of_line_end(above: str, text: str) -> bool:
    """Some programs on Windows end each line with CR CR LF, which makes no blank line."""
    return text == "\r\n" and above.endswith("\r")


def _may_have_stray_quotes(opening: str, separator: str) -> bool:
    """A program that quotes one cell properly quotes them all. Between tabs, few cells need it."""
    if separator == "\t":
        return True
    edge = rf"[^\r\n{re.escape(separator)}]"
    return not re.search(rf'(?<!{edge})"[^"\r\n]*"(?!{edge})', opening)


def _width(line: str, separator: str) -> int:
    """Its cells, if quotes mean nothing. In a sentence, a space follows the comma."""
    in_sentences = 0 if separator == "\t" else line.count(f"{separator} ")
    return line.count(separator) - in_sentences + 1
