"""Which column holds the texts, and whether the row that names it is a header at all."""

import re
from itertools import islice

from ssr_panel.errors import InputError
from ssr_panel.tables.cells import column_key, tidy
from ssr_panel.tables.source import Source

USUAL_NAMES = tuple(
    f"{name}{plural}"
    for name in ("text", "comment", "review", "feedback", "response", "answer", "verbatim")
    for plural in ("", "s")
)
# Such as Q4, OE12 or open_end, which no respondent writes.
_CODE_NAME = re.compile(r"[QqVv]\d[\w.]*|(?:[A-Z]+|[A-Za-z]{4,})\d+[a-z]?|[^\W\d]\w*_\w+")
_FIGURES = re.compile(r"\d[\d .,:/-]*")
_ROWS_TO_JUDGE_BY = 30


def text_column(source: Source, column: str | None) -> int:
    if not column and source.has("text"):
        return source.index("text")
    name, *others = source.header
    if others and _header_may_be_data(source):
        raise InputError(
            f"The first row of {source.name}, '{', '.join(source.header)[:60]}', looks like the "
            "rows below it. If it is a respondent's, put a row of column names above it. If it is "
            "the header, rename the column of texts to text."
        )
    if column:
        return source.index(column)
    if others:
        names = ", ".join(source.distinct_names()[:30])
        raise InputError(
            f"Which column of {source.name} holds the texts? Give --column: {names}. If those are "
            "a respondent's answers, first put a row of column names above them."
        )
    if not _is_plainly_a_name(source, 0):
        raise InputError(
            f"The first row of {source.name}, '{name[:60]}', could be a header, a title or a text. "
            "Give the header as --column, or put a row with the word text above the texts."
        )
    return 0


def _is_plainly_a_name(source: Source, at: int) -> bool:
    name, *wordings = source.headings(at)
    if source.is_header_certain:
        return True
    return bool(wordings or column_key(name) in USUAL_NAMES or _CODE_NAME.fullmatch(name))


def _header_may_be_data(source: Source) -> bool:
    """Whether a heading recurs in its column, or is a number in a column of numbers."""
    if source.is_header_certain:
        return False
    top = [list(map(tidy, cells)) for _, cells in islice(source.rows(), _ROWS_TO_JUDGE_BY)]
    # pandas numbers the columns of a frame that has no names.
    if list(source.header) == list(map(str, range(len(source.header)))):
        return False
    signs = 0
    for at, (name, *cells) in enumerate(zip(source.header, *top, strict=True)):
        is_number = bool(_FIGURES.fullmatch(name)) and any(map(_FIGURES.fullmatch, cells))
        if name and (is_number or name in cells):
            signs += 1
        elif _is_plainly_a_name(source, at) and not any(map(_CODE_NAME.fullmatch, cells)):
            return False
    # In a wide table, a few headings may be years, or options that their ticks repeat.
    return signs * 3 >= len(source.header)
