"""Each file format as rows of cells. Every reader can be called again, and most of them stream."""

import csv
import json
import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, TextIO

from ssr_panel.errors import InputError
from ssr_panel.tables.cells import Rows, as_text

NO_SEPARATOR = "\0"
LONGEST_CELL = 1_000_000
# Stands for a row that can't be read, which is an error only under the file's real separator.
UNREADABLE: list[object] = ["\uffff"]

_MOST_JSON_KEYS = 20_000

Reader = Callable[[], Rows]


@dataclass(frozen=True)
class Records:
    """A table from a format that names its columns itself."""

    header: Sequence[str]
    rows: Reader
    wordings: Sequence[str] = ()
    """The question behind each column."""
    codes: Mapping[int, Mapping[str, float]] = field(default_factory=dict)
    """By column, the number that each label stands for, or NaN for a missing value."""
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

    def split(self, separator: str) -> Rows:
        csv.field_size_limit(max(csv.field_size_limit(), LONGEST_CELL))
        # Skipping spaces changes cells, so it is done only where they stand before a quote.
        spaced = f'{separator} "' in self.opening().replace('""', "")
        with self._opened() as file:
            latest = ""
            lines = (latest := each for each in file)
            reader = csv.reader(lines, delimiter=separator, skipinitialspace=spaced, strict=True)
            while True:
                line = reader.line_num + 1
                try:
                    yield line, list(next(reader))
                except csv.Error as error:
                    # Between tabs, or in a single column, quotes are often just part of the text.
                    is_text = separator in (NO_SEPARATOR, "\t") and "expected after" in str(error)
                    if is_text and reader.line_num == line:
                        yield line, list(latest.rstrip("\r\n").split(separator))
                    else:
                        yield line, UNREADABLE
                except StopIteration:
                    return

    def lines(self) -> Rows:
        with self._opened() as file:
            for line, text in enumerate(file, start=1):
                if text.strip():
                    yield line, [text.rstrip("\r\n")]

    def json_lines(self) -> Records:
        def objects() -> Iterator[tuple[int, dict[str, object]]]:
            for line, (text,) in self.lines():
                try:
                    value = json.loads(str(text))
                except (ValueError, RecursionError):
                    value = None
                if not isinstance(value, dict | str):
                    raise InputError(
                        f"{self.name}, line {line}: this is not a JSON object. Write one whole "
                        'object on each line, like {"text": "Loved it"}.'
                    )
                yield line, {"text": value} if isinstance(value, str) else value

        keys: dict[str, object] = {}
        for _, each in objects():
            keys.update(each)
            if len(keys) > _MOST_JSON_KEYS:
                raise InputError(f"{self.name} is over the limit of {_MOST_JSON_KEYS:,} columns.")
        return Records(
            list(keys), lambda: ((line, list(map(each.get, keys))) for line, each in objects())
        )


def parquet(path: Path, name: str) -> Records:
    import pyarrow
    from pyarrow.parquet import ParquetFile

    @contextmanager
    def opened() -> Iterator[Any]:
        try:
            with ParquetFile(path) as file:
                yield file
        except (pyarrow.ArrowException, OSError, ValueError) as error:
            raise InputError(f"{name} can't be read as Parquet ({error}). Save it again.") from None

    def rows() -> Rows:
        with opened() as file:
            cells = (
                row
                for batch in file.iter_batches(4096)
                for row in zip(*(column.to_pylist() for column in batch.columns), strict=True)
            )
            yield from enumerate(map(list, cells), start=1)

    with opened() as file:
        return Records(file.schema_arrow.names, rows, arrow_types=file.schema_arrow.types)


def spss(path: Path, name: str) -> Records:
    """A value that has a label is read as its label."""
    import pyreadstat

    try:
        read: Any = pyreadstat.read_sav(str(path), output_format="dict", user_missing=True)
    except (pyreadstat.ReadstatError, pyreadstat.PyreadstatError, UnicodeError) as error:
        raise InputError(f"{name} can't be read as SPSS data ({error}). Save it again.") from None
    columns, about = read
    labels = [about.variable_value_labels.get(column, {}) for column in columns]
    codes: dict[int, dict[str, float]] = {}
    for at, (column, values) in enumerate(columns.items()):
        spans = about.missing_ranges.get(column, ())
        given = {*values, *labels[at]} - {None} if spans else set()
        gone = {it for it in given if any(span["lo"] <= it <= span["hi"] for span in spans)}
        numbered = {label: it for it, label in labels[at].items() if not isinstance(it, str)}
        codes[at] = {label: math.nan if it in gone else it for label, it in numbered.items()}
        labels[at] = dict.fromkeys(gone) | labels[at]

    def rows() -> Rows:
        for line, row in enumerate(zip(*columns.values(), strict=True), start=1):
            yield line, [named.get(cell, cell) for named, cell in zip(labels, row, strict=True)]

    return Records(list(columns), rows, list(map(as_text, about.column_labels)), codes)
