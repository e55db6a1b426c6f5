"""Empty rows: a missing answer in a single column, and mere spacing elsewhere."""

from itertools import islice, pairwise

from ssr_panel.tables.cells import Reader, Rows, tidy

QUOTED_BLANK: list[object] = [""]
"""Stands for a row that is written as "". That is a missing text on purpose, so it is kept."""

_LINES_TO_JUDGE_BY = 1000


def with_gaps(sheet: Reader) -> Rows:
    """A sheet's rows, with the empty ones that lie between them."""
    above = None
    for line, cells in sheet():
        if above is not None:
            for empty_line in range(above + 1, line):
                yield empty_line, []
        yield line, cells
        above = line


def filled_rows(rows: Rows, skipped: dict[str, int], *, keep_blanks: bool) -> Rows:
    """Empty rows at the end are ignored. Others are kept, or else counted in `skipped`."""
    # Empty rows wait until a filled one shows that they aren't at the end.
    waiting = dropped = 0
    for line, cells in rows:
        if not (cells is QUOTED_BLANK or any(map(tidy, cells))):
            waiting += 1
            continue
        if waiting and keep_blanks:
            for empty_line in range(line - waiting, line):
                yield empty_line, [""]
        else:
            dropped += waiting
        waiting = 0
        yield line, cells
    skipped["empty row"] = dropped


def is_double_spaced(lines: Rows) -> bool:
    """Whether one blank line parts every two texts, as it does paragraphs."""
    top = islice(lines, _LINES_TO_JUDGE_BY)
    filled = [position for position, (_, cells) in enumerate(top) if tidy(cells[0])]
    return bool(filled) and all(below - above == 2 for above, below in pairwise(filled))
