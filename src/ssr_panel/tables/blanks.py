"""Empty rows: a missing answer in a single column, and mere spacing elsewhere."""

from itertools import islice

from ssr_panel.tables.cells import Rows, tidy
from ssr_panel.tables.formats import Reader

# Stands for a row that is written as "", which is a row wherever it stands.
QUOTED_BLANK: list[object] = [""]

_LINES_TO_JUDGE_BY = 1000


def with_gaps(sheet: Reader) -> Rows:
    """A sheet's rows, with the empty ones that lie between them."""
    above = None
    for line, cells in sheet():
        for empty in range(line if above is None else above + 1, line):
            yield empty, []
        yield line, cells
        above = line


def filled_rows(rows: Rows, skipped: dict[str, int], *, keep_blanks: bool) -> Rows:
    """Empty rows at the end are no rows. Others are kept, or else counted in `skipped`."""
    waiting = dropped = 0
    for line, cells in rows:
        if not (cells is QUOTED_BLANK or any(map(tidy, cells))):
            waiting += 1
            continue
        if waiting and keep_blanks:
            for empty in range(line - waiting, line):
                yield empty, [""]
        else:
            dropped += waiting
        waiting = 0
        yield line, cells
    skipped["empty row"] = dropped


def is_double_spaced(lines: Rows) -> bool:
    """Whether one blank line parts every two texts, as it does paragraphs."""
    marks = "".join(
        "t" if tidy(cells[0]) else " " for _, cells in islice(lines, _LINES_TO_JUDGE_BY)
    )
    return set(marks.strip().split(" ")) == {"t"}
