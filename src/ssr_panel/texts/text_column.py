"""Which column holds the texts, and whether the row that names it is a header at all."""

import re
from itertools import islice

from ssr_panel.errors import InputError, Message, Setting
from ssr_panel.tables.cells import column_key, tidy
from ssr_panel.tables.source import Source

USUAL_NAMES = (
    "text",
    "texts",
    "comment",
    "comments",
    "review",
    "reviews",
    "feedback",
    "feedbacks",
    "response",
    "responses",
    "answer",
    "answers",
    "verbatim",
    "verbatims",
)
# Such as Q4, OE12 or open_end, which no respondent writes.
_CODE_NAME = re.compile(r"[QqVv]\d[\w.]*|(?:[A-Z]+|[A-Za-z]{4,})\d+[a-z]?|[^\W\d]\w*_\w+")
_FIGURES = re.compile(r"\d[\d .,:/-]*")
_ROWS_TO_JUDGE_BY = 30


def text_column(source: Source, column: str | None) -> int:
    """The index of `column`. Without one, that of the column `text`, or of the only column."""
    if column:
        return source.index(column)
    if source.has("text"):
        return source.index("text")
    if _header_may_be_data(source):
        raise InputError(
            _looks_like_data(source),
            Message(
                "If it is a respondent's, put a row of column names above it. If it is the header, "
                "give ",
                Setting("column"),
                ".",
            ),
        )
    if len(source.header) > 1:
        names = ", ".join(source.distinct_names()[:30])
        raise InputError(
            f"Which column of {source.name} holds the texts?",
            Message(
                "Give ",
                Setting("column"),
                f": {names}. If those are a respondent's answers, first put a row of column names "
                "above them.",
            ),
        )
    if not _is_plainly_a_name(source, 0):
        raise InputError(
            f"The first row of {source.name}, '{source.header[0][:60]}', could be a header, a "
            "title or a text.",
            Message(
                "Give the header as ",
                Setting("column"),
                ", or put a row with the word text above the texts.",
            ),
        )
    return 0


def header_notes(source: Source, column: str | None) -> list[str]:
    """Naming a column vouches for the header, so a doubt about it no longer stops the job."""
    if not (column and _header_may_be_data(source)):
        return []
    return [
        f"{_looks_like_data(source)} It was taken for the header. If it is a respondent's, put a "
        "row of column names above it."
    ]


def _looks_like_data(source: Source) -> str:
    first_row = ", ".join(source.header)[:60]
    return f"The first row of {source.name}, '{first_row}', looks like the rows below it."


def _is_plainly_a_name(source: Source, column: int) -> bool:
    name, *wordings = source.headings(column)
    if source.is_header_certain or wordings:
        return True
    return column_key(name) in USUAL_NAMES or bool(_CODE_NAME.fullmatch(name))


def _header_may_be_data(source: Source) -> bool:
    """Whether a heading recurs in its column, or is a number in a column of numbers."""
    if source.is_header_certain or len(source.header) == 1:
        return False
    top = [list(map(tidy, cells)) for _, cells in islice(source.rows(), _ROWS_TO_JUDGE_BY)]
    # pandas numbers the columns of a frame that has no names.
    if list(source.header) == [str(column) for column in range(len(source.header))]:
        return False
    headings_like_data = 0
    for column, name in enumerate(source.header):
        cells = [row[column] for row in top]
        is_among_numbers = bool(_FIGURES.fullmatch(name)) and any(map(_FIGURES.fullmatch, cells))
        if name and (is_among_numbers or name in cells):
            headings_like_data += 1
        elif _is_plainly_a_name(source, column) and not any(map(_CODE_NAME.fullmatch, cells)):
            return False
    # In a wide table, a few headings may be years, or options that their ticks repeat.
    return headings_like_data >= len(source.header) / 3
