"""Any table that a user has, as named columns and a stream of rows."""

import logging
import re
import sys
from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import dropwhile
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from ssr_panel.errors import InputError, suggest
from ssr_panel.files import check_inside, read_bytes
from ssr_panel.tables import formats, workbooks
from ssr_panel.tables.blanks import QUOTED_BLANK, filled_rows, is_double_spaced, with_gaps
from ssr_panel.tables.cells import Rows, column_key, tidy
from ssr_panel.tables.encodings import find_encoding
from ssr_panel.tables.formats import NO_SEPARATOR, Reader, Records, TextFile
from ssr_panel.tables.header import Grid, Header
from ssr_panel.tables.parquet import read_parquet
from ssr_panel.tables.spss import read_spss

STANDARD_INPUT = Path("-")
IN_MEMORY_MB, STREAMED_MB = 200, 2_000

_SEPARATORS = (NO_SEPARATOR, ",", ";", "\t", "|")
_WORKBOOKS = (".xlsx", ".xlsm", ".xls", ".ods")
_NUMBERED = re.compile(r"(.+) \(([1-9]\d{0,4})\)", re.S)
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
    is_header_certain: bool = False
    """Whether the format keeps its columns' names apart from its rows."""
    sheet: str | None = None
    """The one that is read, of a workbook that has several."""
    skipped: dict[str, int] = field(default_factory=dict)
    """By kind, how many rows a whole pass has found to hold no data."""

    def _matching(self, name: str) -> list[int]:
        key = column_key(name)
        found = (
            [at for at, each in enumerate(self.header) if each == name]
            or [at for at, each in enumerate(self.header) if column_key(each) == key]
            or [at for at, each in enumerate(self.aliases) if key in map(column_key, each)]
        )
        if not found and (numbered := _NUMBERED.fullmatch(name)):
            namesakes, number = self._matching(numbered[1]), int(numbered[2])
            if len(namesakes) > 1:
                return namesakes[number - 1 : number]
        return found

    def distinct_names(self) -> list[str]:
        """What to call each named column: `Why? (2)` is the second of those headed `Why?`."""
        totals, seen = Counter(self.header), Counter[str]()
        names = []
        for name in filter(None, self.header):
            seen[name] += 1
            names.append(f"{name} ({seen[name]})" if totals[name] > 1 else name)
        return names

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
            raise InputError(
                f"{self.name} has {len(found)} columns '{name}'. Name one by its place, from "
                f"'{name} (1)' to '{name} ({len(found)})', or rename all but one."
            )
        return found[0]

    def at(self, line: int) -> str:
        return f"{self.name}, {self.unit} {line}"

    def rows(self) -> Rows:
        """Each as wide as the header."""
        width, line = len(self.header), 0
        for line, cells in self.read():
            if cells is formats.UNREADABLE:
                raise formats.unreadable(self.at(line))
            if type(cells) is formats.RunOnRow:
                raise InputError(
                    f"{self.at(line)}: a double quote joins this line to the next ones, which look "
                    "like rows of their own. If they are, remove the quote that opens the cell. If "
                    "they are one cell, save the table as a workbook."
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


@dataclass(frozen=True, kw_only=True)
class _Wanted:
    expected: Collection[str]
    encoding: str | None
    language: str | None
    sheet: str | None
    limit_mb: int
    keep_blank_answers: bool


@contextmanager
def open_table(
    path: Path,
    *,
    expected: Collection[str] = (),
    encoding: str | None = None,
    language: str | None = None,
    sheet: str | None = None,
    limit_mb: int = STREAMED_MB,
    keep_blank_answers: bool = True,
) -> Iterator[Source]:
    """The header is the row that names most `expected` columns, or else the first full one.

    Args:
        path: The file, or `-` for standard input.
        expected: Columns that the caller will look for.
        encoding: That of a text file, if it is known.
        language: The code of the texts' language, as evidence of the encoding.
        sheet: A workbook's sheet. By default, the one with most `expected` columns.
        limit_mb: The largest file to take.
        keep_blank_answers: Whether an empty row within a single column is a row.
    """
    check_inside(path)
    bare_names = [found[1] for found in map(_NUMBERED.fullmatch, expected) if found]
    wanted = _Wanted(
        expected=[*expected, *bare_names],
        encoding=encoding,
        language=language,
        sheet=sheet,
        limit_mb=limit_mb,
        keep_blank_answers=keep_blank_answers,
    )
    if path != STANDARD_INPUT and not path.is_fifo():
        yield _source(path, str(path), wanted)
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
        yield _source(copy, name, wanted)


def _source(path: Path, name: str, wanted: _Wanted) -> Source:
    mark, suffix = read_bytes(path, limit_mb=wanted.limit_mb, first=16), path.suffix.lower()
    if mark.startswith(_NOT_TABLES):
        raise InputError(f"{name} is not a table or a text file. Save or unpack it as CSV.")
    is_parquet = mark.startswith(b"PAR1") or suffix == ".parquet"
    is_spss = mark.startswith((b"$FL2", b"$FL3")) or suffix in (".sav", ".zsav")
    # Many tools save separated text under the name .xls.
    is_workbook = not (is_parquet or is_spss) and (
        mark.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")) or suffix in {*_WORKBOOKS} - {".xls"}
    )
    if is_workbook:
        read_bytes(path, limit_mb=IN_MEMORY_MB, first=0)
        return _of_sheets(name, workbooks.sheets(path, name), wanted)
    if wanted.sheet is not None:
        raise InputError(f"{name} is not a workbook, so it has no sheets. Leave out --sheet.")
    if is_parquet:
        return _of_records(name, read_parquet(path, name, wanted.limit_mb), "row")
    if is_spss:
        read_bytes(path, limit_mb=IN_MEMORY_MB, first=0)
        return _of_records(name, read_spss(path, name, IN_MEMORY_MB), "case")
    encoding = find_encoding(path, name, stated=wanted.encoding, language=wanted.language)
    text = TextFile(path, name, encoding)
    opening = text.opening()
    if "\0" in opening:
        raise InputError(f"{name} is not a text file. Save it as UTF-8 text, or give --encoding.")
    if opening.strip() and (
        suffix in (".jsonl", ".ndjson", ".json") or opening.lstrip().startswith('{"')
    ):
        return _of_records(name, text.json_lines(), "line")
    return _of_text(text, wanted, has_header=suffix in (".csv", ".tsv", ".xls"))


def _of_records(name: str, records: Records, unit: str) -> Source:
    return Source(
        name=name,
        header=records.header,
        read=records.rows,
        aliases=[(words,) for words in records.wordings],
        codes=records.codes,
        arrow_types=records.arrow_types,
        unit=unit,
        is_header_certain=True,
    )


def _grids(name: str, readers: Mapping[str, Reader]) -> dict[str, Grid]:
    """Those that hold anything."""
    grids = {key: Grid(reader, name) for key, reader in readers.items()}
    if filled := {key: grid for key, grid in grids.items() if grid.cells}:
        return filled
    raise InputError(f"{name} is empty. It needs a header row, then at least one row.")


def _of_sheets(name: str, sheets: Mapping[str, Reader], wanted: _Wanted) -> Source:
    grids = _grids(name, {title: partial(with_gaps, rows) for title, rows in sheets.items()})
    title = _choose_sheet(name, grids, wanted)
    grid = grids[title]
    (named, _), at = grid.naming(wanted.expected)
    source = _below(name, grid, grid.header(at if named else grid.likely_header()), wanted)
    if len(grids) == 1:
        return source
    others = ", ".join(f"'{each}'" for each in grids if each != title)
    message = "Reading the sheet '%s' of %s, and not %s."
    logging.getLogger("ssr_panel").warning(message, title, name, others)
    return replace(source, sheet=title)


def _choose_sheet(name: str, grids: Mapping[str, Grid], wanted: _Wanted) -> str:
    if wanted.sheet is not None:
        alike = [title for title in grids if column_key(title) == column_key(wanted.sheet)]
        if not alike:
            hint = suggest(wanted.sheet, grids)
            raise InputError(f"{name} has no visible sheet '{wanted.sheet}' with content. {hint}")
        return wanted.sheet if wanted.sheet in alike else alike[0]
    named = {title: grid.naming(wanted.expected)[0][0] for title, grid in grids.items()}
    most = max(named.values())
    best = [title for title, count in named.items() if count == most]
    if len(best) > 1:
        which = " with these columns" if most else ""
        raise InputError(
            f"{name} has several sheets{which}: {', '.join(best)}. Hide all but one, or name one "
            "with --sheet."
        )
    return best[0]


def _of_text(text: TextFile, wanted: _Wanted, *, has_header: bool) -> Source:
    readers: dict[str, Reader] = {each: partial(text.split, each) for each in _SEPARATORS}
    grids, expected = list(_grids(text.name, readers).values()), wanted.expected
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
            return _of_lines(text, wanted)
    header = grid.header(at)
    # Separators that trail every line make no column, but a column of notes may lack a name.
    if not header.names[-1]:
        full = [len(cells) == len(header.names) for _, cells in grid.rows() if cells]
        used = all(full) and any(tidy(cells[-1]) for _, cells in grid.rows() if cells)
        while not (used or header.names[-1]):
            header.names.pop()
    return _below(text.name, grid, header, wanted)


def _of_lines(text: TextFile, wanted: _Wanted) -> Source:
    skipped: dict[str, int] = {}
    keep_blanks = wanted.keep_blank_answers and not is_double_spaced(text.lines())

    def read() -> Rows:
        from_first_text = dropwhile(lambda row: not tidy(row[1][0]), text.lines())
        return filled_rows(from_first_text, skipped, keep_blanks=keep_blanks)

    return Source(name=text.name, header=["text"], read=read, skipped=skipped)


def _below(name: str, grid: Grid, header: Header, wanted: _Wanted) -> Source:
    names = header.names
    skipped: dict[str, int] = {}

    def read() -> Rows:
        body = dropwhile(lambda row: row[0] <= header.last_line, grid.rows())
        if len(names) == 1:
            # A written "" is a missing text for every caller, and a text may equal the name.
            written = ((line, QUOTED_BLANK if cells == [""] else cells) for line, cells in body)
            return filled_rows(written, skipped, keep_blanks=wanted.keep_blank_answers)
        return (
            (line, cells)
            for line, cells in filled_rows(body, skipped, keep_blanks=False)
            if tidy(cells[0]) != names[0] or list(map(tidy, cells[: len(names)])) != names
        )

    aliases = header.aliases[: len(names)]
    return Source(name=name, header=names, read=read, aliases=aliases, skipped=skipped)
