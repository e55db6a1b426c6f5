"""Telling a row of totals, or a note on the source, from a row of data that is named Total."""

import math
import re
from collections.abc import Sequence

NEIGHBOURS = 200
"""How many of the other rows are enough to judge by."""

_LABEL = re.compile(r"(grand |sub)?totals?:?$|source:", re.I)
_HIGHEST_RATING = 10


def has_footer_label(cells: Sequence[str]) -> bool:
    first_filled = next(filter(None, cells), "")
    return bool(_LABEL.match(first_filled))


def is_footer(cells: Sequence[str], others: Sequence[Sequence[str]]) -> bool:
    """A total has figures and gaps where the other rows have words, or it adds them up."""
    if not has_footer_label(cells):
        return False
    label_column, *filled = (column for column, cell in enumerate(cells) if cell)
    worded = [column for column in filled if _has_words(cells[column])]
    # A brand may be called Total, but hardly "Grand total" or "Total:".
    if cells[label_column].casefold() != "total" and not worded:
        return True

    data_rows = [row for row in others if not has_footer_label(row)]
    if not data_rows:
        return len(cells) > 1 and not worded
    # Words that another row has too, such as a category, make it a row like that one.
    for row in data_rows:
        if any(row[column] == cells[column] for column in worded):
            return False
    columns = list(zip(*data_rows, strict=True))
    beside_label = columns[label_column]
    is_label_among_numbers = any(beside_label) and not any(map(_has_letters, beside_label))
    if is_label_among_numbers:
        return True

    has_all_rows = len(others) < NEIGHBOURS
    is_sum = any(_adds_up(cells[column], columns[column], has_all_rows) for column in filled)
    if worded:
        # Beside words of its own, a small number is more likely a rating than a sum.
        has_large_number = any(_number(cells[column]) > _HIGHEST_RATING for column in filled)
        return is_sum and len(others) > 1 and has_large_number
    rest = [column for column in range(len(cells)) if column != label_column]
    is_like_others = all(_shape(cells[column]) in map(_shape, columns[column]) for column in rest)
    is_label_alone = bool(rest) and not filled
    return is_sum or is_label_alone or not is_like_others


def _has_letters(cell: str) -> bool:
    return any(map(str.isalpha, cell))


def _has_words(cell: str) -> bool:
    """Unlike `41.5`, `n = 40` or `12 responses`."""
    is_figure = any(map(str.isdigit, cell)) and len(re.findall(r"[^\W\d]+", cell)) < 2
    return _has_letters(cell) and not is_figure


def _shape(cell: str) -> str:
    """The same for cells that differ only in their numbers."""
    return re.sub(r"\d+", "0", cell)


def _number(cell: str) -> float:
    try:
        return float(re.sub(r"[,%\s]", "", cell))
    except ValueError:
        return math.nan


def _adds_up(cell: str, column: Sequence[str], is_whole_column: bool) -> bool:
    numbers = [number for number in map(_number, column) if number > 0]
    if len(numbers) < 2:
        return False
    # Rounded shares don't add up exactly.
    is_equal = math.isclose(_number(cell), sum(numbers), rel_tol=0.01)
    may_include_unseen_rows = not is_whole_column and _number(cell) > sum(numbers)
    return is_equal or may_include_unseen_rows
