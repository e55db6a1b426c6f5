"""The table in a workbook or a text file: which sheet or separator, and which header."""

import logging
from collections.abc import Collection, Mapping
from dataclasses import replace
from functools import partial
from itertools import dropwhile

from ssr_panel.errors import InputError, Message, Setting, suggest
from ssr_panel.tables.blanks import QUOTED_BLANK, filled_rows, is_double_spaced, with_gaps
from ssr_panel.tables.cells import Reader, Rows, column_key, tidy
from ssr_panel.tables.header import Grid, Header
from ssr_panel.tables.source import Source
from ssr_panel.tables.text_file import NO_SEPARATOR, TextFile

# Where several fit a file equally well, the earliest is taken.
_SEPARATORS = (NO_SEPARATOR, ",", ";", "\t", "|")


def source_of_sheets(
    name: str,
    sheets: Mapping[str, Reader],
    *,
    sheet: str | None,
    expected: Collection[str],
    keep_blank_answers: bool,
) -> Source:
    readers = {title: partial(with_gaps, rows) for title, rows in sheets.items()}
    grids = _filled_grids(name, readers)
    title = _best_sheet(name, grids, expected) if sheet is None else _find_sheet(name, grids, sheet)
    grid = grids[title]
    fit, header_row = grid.best_fit(expected)
    if not fit.named:
        header_row = grid.likely_header()
    source = _table_below(name, grid, grid.header(header_row), keep_blank_answers)
    if len(grids) == 1:
        return source
    others = ", ".join(f"'{other}'" for other in grids if other != title)
    note = "Reading the sheet '%s' of %s, and not %s."
    logging.getLogger("ssr_panel").warning(note, title, name, others)
    return replace(source, sheet=title)


def _find_sheet(name: str, titles: Collection[str], wanted: str) -> str:
    if wanted in titles:
        return wanted
    for title in titles:
        if column_key(title) == column_key(wanted):
            return title
    raise InputError(
        f"{name} has no visible sheet '{wanted}' with content.", suggest(wanted, titles)
    )


def _best_sheet(name: str, grids: Mapping[str, Grid], expected: Collection[str]) -> str:
    """The one that has most of the `expected` columns."""
    named = {}
    for title, grid in grids.items():
        fit, _ = grid.best_fit(expected)
        named[title] = fit.named
    most = max(named.values())
    best = [title for title, count in named.items() if count == most]
    if len(best) > 1:
        which = " with these columns" if most else ""
        raise InputError(
            f"{name} has several sheets{which}: {', '.join(best)}.",
            Message("Hide all but one, or name one with ", Setting("sheet"), "."),
        )
    return best[0]


def source_of_text(
    text: TextFile, *, has_header: bool, expected: Collection[str], keep_blank_answers: bool
) -> Source:
    """Unless it `has_header` for certain, the file may also be plain lines, with a text on each."""
    readers = {separator: partial(text.split, separator) for separator in _SEPARATORS}
    grids = list(_filled_grids(text.name, readers).values())
    found = _find_header(grids, expected, has_header)
    if found is None:
        return _plain_lines(text, keep_blank_answers)
    grid, header_row = found
    header = _without_trailing_separators(grid, grid.header(header_row))
    return _table_below(text.name, grid, header, keep_blank_answers)


def _find_header(
    grids: list[Grid], expected: Collection[str], has_header: bool
) -> tuple[Grid, int] | None:
    """The grid of the file's real separator, and its header's row. None for plain lines."""
    fits = {grid: grid.best_fit(expected) for grid in grids}
    best = max(grids, key=lambda grid: fits[grid][0])
    fit, row = fits[best]
    # One of a file's plain lines may happen to be a column's name, such as "Comment".
    is_chance = not has_header and row > 0 and fit.filled == 1
    if fit.named and not is_chance:
        return best, row

    evenest = max(grids, key=Grid.evenness)
    # Plain lines have commas too, so they count as a table only if every row is as wide.
    least_evenness = 0.5 if has_header else 1
    if evenest.evenness() >= least_evenness:
        return evenest, evenest.likely_header()
    if has_header:
        single_column = grids[0]
        return single_column, 0
    return None


def _without_trailing_separators(grid: Grid, header: Header) -> Header:
    """Separators that trail every line make no column, but a column of notes may lack a name."""
    if header.names[-1]:
        return header
    width = len(header.names)
    row_widths = {len(cells) for _, cells in grid.rows() if cells}
    if row_widths <= {width} and any(tidy(cells[-1]) for _, cells in grid.rows() if cells):
        return header
    while not header.names[width - 1]:
        width -= 1
    return replace(header, names=header.names[:width], aliases=header.aliases[:width])


def _filled_grids(name: str, readers: Mapping[str, Reader]) -> dict[str, Grid]:
    grids = {key: Grid(reader, name) for key, reader in readers.items()}
    filled = {key: grid for key, grid in grids.items() if grid.top_rows}
    if not filled:
        raise InputError(f"{name} is empty.", "It needs a header row, then at least one row.")
    return filled


def _plain_lines(text: TextFile, keep_blank_answers: bool) -> Source:
    skipped: dict[str, int] = {}
    keep_blanks = keep_blank_answers and not is_double_spaced(text.lines())

    def read() -> Rows:
        from_first_text = dropwhile(lambda row: not tidy(row[1][0]), text.lines())
        return filled_rows(from_first_text, skipped, keep_blanks=keep_blanks)

    return Source(name=text.name, header=["text"], read=read, skipped=skipped)


def _table_below(name: str, grid: Grid, header: Header, keep_blank_answers: bool) -> Source:
    names = header.names
    skipped: dict[str, int] = {}

    def body() -> Rows:
        return dropwhile(lambda row: row[0] <= header.last_line, grid.rows())

    def read_single_column() -> Rows:
        # A row that repeats the header is kept here, since a text may equal the column's name.
        rows = ((line, QUOTED_BLANK if cells == [""] else cells) for line, cells in body())
        return filled_rows(rows, skipped, keep_blanks=keep_blank_answers)

    def read_several_columns() -> Rows:
        for line, cells in filled_rows(body(), skipped, keep_blanks=False):
            # The first cell is compared alone because that is quick, and settles most rows.
            repeats_header = (
                tidy(cells[0]) == names[0] and list(map(tidy, cells[: len(names)])) == names
            )
            if not repeats_header:
                yield line, cells

    return Source(
        name=name,
        header=names,
        read=read_single_column if len(names) == 1 else read_several_columns,
        aliases=header.aliases[: len(names)],
        skipped=skipped,
    )
