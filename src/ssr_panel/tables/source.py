"""Any table that a user has, as named columns and a stream of rows."""

import sys
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from ssr_panel.errors import InputError, suggest
from ssr_panel.tables import formats, workbooks
from ssr_panel.tables.cells import Rows, column_key, tidy
from ssr_panel.tables.encodings import find_encoding
from ssr_panel.tables.files import check_inside, read_bytes
from ssr_panel.tables.formats import LONGEST_CELL, NO_SEPARATOR, Reader, Records, TextFile
from ssr_panel.tables.header import Grid, Header

STANDARD_INPUT = Path("-")
IN_MEMORY_MB, STREAMED_MB = 200, 2_000

_SEPARATORS = (NO_SEPARATOR, ",", ";", "\t", "|")
_WORKBOOKS = (".xlsx", ".xlsm", ".xls", ".ods")
_NOT_TABLES = (b"%PDF-", b"\x89PNG", b"\xff\xd8\xff", b"\x1f\x8b", b"SQLite format 3\0")


@dataclass(frozen=True, kw_only=True)
class Source:
    name: str
    """The file, as messages call it."""
    header: Sequence[str]
    read: Reader
    aliases: Sequence[Sequence[str]] = ()
    """What else each column answers to, such as its question's wording."""
    codes: Mapping[int, Mapping[str, float]] = field(default_factory=dict)
    arrow_types: Sequence[Any] = ()
    unit: str = "line"

    def _matching(self, name: str) -> list[int]:
        key = column_key(name)
        return (
            [at for at, each in enumerate(self.header) if each == name]
            or [at for at, each in enumerate(self.header) if column_key(each) == key]
            or [at for at, each in enumerate(self.aliases) if key in map(column_key, each)]
        )

    def headings(self, column: int) -> list[str]:
        return [self.header[column], *(self.aliases[column] if self.aliases else ())]

    def has(self, name: str) -> bool:
        return bool(self._matching(name))

    def index(self, name: str) -> int:
        found = self._matching(name)
        if not found:
            hint = suggest(name, filter(None, self.header))
            raise InputError(f"{self.name} has no column '{name}'. {hint}")
        if len(found) > 1:
            raise InputError(f"{self.name} has {len(found)} columns '{name}'. Rename all but one.")
        return found[0]

    def at(self, line: int) -> str:
        return f"{self.name}, {self.unit} {line}"

    def rows(self) -> Rows:
        """Each as wide as the header."""
        width, line = len(self.header), 0
        for line, cells in self.read():
            if cells is formats.UNREADABLE:
                raise InputError(
                    f"{self.at(line)}: a double quote is never closed, text follows it, or a cell "
                    f"is over {LONGEST_CELL:,} characters. Quote the whole cell, and write a quote "
                    'inside it as "".'
                )
            if len(cells) == width:
                yield line, cells
            elif any(map(tidy, cells[width:])):
                raise InputError(
                    f"{self.at(line)}: the row has {len(cells)} cells, but the header has {width}. "
                    "Put double quotes around a cell that holds the separator."
                )
            else:
                yield line, [*cells, *[""] * width][:width]
        if not line:
            raise InputError(f"{self.name} has a header but no rows. Add at least one.")


@contextmanager
def open_table(
    path: Path,
    *,
    expected: Collection[str] = (),
    encoding: str | None = None,
    limit_mb: int = STREAMED_MB,
) -> Iterator[Source]:
    """The header is the row that names most `expected` columns, or else the first full one."""
    check_inside(path)
    if path != STANDARD_INPUT and not path.is_fifo():
        yield _source(path, str(path), expected, encoding, limit_mb)
        return
    # A pipe can be read only once.
    name = "standard input" if path == STANDARD_INPUT else str(path)
    with TemporaryDirectory() as folder:
        copy = Path(folder, "piped")
        pipe = sys.stdin.buffer if path == STANDARD_INPUT else path.open("rb")
        with copy.open("wb") as file:
            while block := pipe.read(1 << 20):
                if file.write(block) and file.tell() > limit_mb * 1_000_000:
                    raise InputError(f"{name} is over the limit of {limit_mb:,} MB. Split it.")
        yield _source(copy, name, expected, encoding, limit_mb)


def _source(
    path: Path, name: str, expected: Collection[str], encoding: str | None, limit_mb: int
) -> Source:
    mark, suffix = read_bytes(path, limit_mb=limit_mb, first=16), path.suffix.lower()
    if mark.startswith(_NOT_TABLES):
        raise InputError(f"{name} is not a table or a text file. Save or unpack it as CSV.")
    if mark.startswith(b"PAR1") or suffix == ".parquet":
        return _of_records(name, formats.parquet(path, name), "row")
    if mark.startswith((b"$FL2", b"$FL3")) or suffix in (".sav", ".zsav"):
        read_bytes(path, limit_mb=IN_MEMORY_MB, first=0)
        return _of_records(name, formats.spss(path, name), "case")
    # Many tools save separated text under the name .xls.
    if mark.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")) or suffix in {*_WORKBOOKS} - {".xls"}:
        read_bytes(path, limit_mb=IN_MEMORY_MB, first=0)
        return _of_sheets(name, list(workbooks.sheets(path, name).values()), expected)
    text = TextFile(path, name, find_encoding(path, name, stated=encoding))
    opening = text.opening()
    if "\0" in opening:
        raise InputError(f"{name} is not a text file. Save it as UTF-8 text, or give --encoding.")
    if opening.strip() and (
        suffix in (".jsonl", ".ndjson", ".json") or opening.lstrip().startswith('{"')
    ):
        return _of_records(name, text.json_lines(), "line")
    return _of_text(text, expected, has_header=suffix in (".csv", ".tsv", ".xls"))


def _of_records(name: str, records: Records, unit: str) -> Source:
    return Source(
        name=name,
        header=records.header,
        read=records.rows,
        aliases=[(words,) for words in records.wordings],
        codes=records.codes,
        arrow_types=records.arrow_types,
        unit=unit,
    )


def _grids(name: str, readers: Sequence[Reader]) -> list[Grid]:
    if grids := [grid for grid in map(Grid, readers) if grid.cells]:
        return grids
    raise InputError(f"{name} is empty. It needs a header row, then at least one row.")


def _of_sheets(name: str, sheets: Sequence[Reader], expected: Collection[str]) -> Source:
    grids = _grids(name, sheets)
    named = [grid.naming(expected)[0][0] for grid in grids]
    if named.count(max(named)) > 1:
        which = " with these columns" if max(named) else ""
        raise InputError(f"{name} has several sheets{which}. Hide all but one.")
    grid = grids[named.index(max(named))]
    at = grid.naming(expected)[1] if max(named) else grid.likely_header()
    return _below(name, grid, grid.header(at))


def _of_text(text: TextFile, expected: Collection[str], *, has_header: bool) -> Source:
    grids = _grids(text.name, [partial(text.split, each) for each in _SEPARATORS])
    grid = max(grids, key=lambda each: each.naming(expected)[0])
    (named, filled), at = grid.naming(expected)
    # Among plain lines, one that happens to be a column's name makes no title of those above.
    if not named or (at and filled == 1 and not has_header):
        grid = max(grids, key=Grid.evenness)
        if grid.evenness() >= (0.5 if has_header else 1):
            at = grid.likely_header()
        elif has_header:
            grid, at = grids[0], 0
        else:
            return Source(name=text.name, header=["text"], read=text.lines)
    header = grid.header(at)
    # Separators that trail every line make no column, but a column of notes may lack a name.
    if not header.names[-1]:
        full = [len(cells) == len(header.names) for _, cells in grid.rows() if cells]
        used = all(full) and any(tidy(cells[-1]) for _, cells in grid.rows() if cells)
        while not (used or header.names[-1]):
            header.names.pop()
    return _below(text.name, grid, header)


def _below(name: str, grid: Grid, header: Header) -> Source:
    names = header.names

    def read() -> Rows:
        for line, cells in grid.rows():
            if line <= header.last_line:
                continue
            # In a single column, a written "" is a missing text, and a text may equal the name.
            if len(names) == 1:
                if cells == [""] or any(map(tidy, cells)):
                    yield line, cells
            elif any(map(tidy, cells)) and not (
                tidy(cells[0]) == names[0] and list(map(tidy, cells[: len(names)])) == names
            ):
                yield line, cells

    return Source(name=name, header=names, read=read, aliases=header.aliases[: len(names)])
