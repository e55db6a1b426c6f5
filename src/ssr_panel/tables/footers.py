"""Telling a row of totals, or a note on the source, from a row of data that is named Total."""

import math
import re
from collections.abc import Sequence

NEIGHBOURS = 200
"""How many of the other rows are enough to judge by."""

_LABEL = re.compile(r"(grand |sub)?totals?:?$|source:", re.I)


def has_footer_label(cells: Sequence[str]) -> bool:
    return bool(_LABEL.match(next(filter(None, cells), "")))


def is_footer(cells: Sequence[str], others: Sequence[Sequence[str]]) -> bool:
    """A total has figures and gaps where the other rows have words, or it adds them up."""
    if not has_footer_label(cells):
        return False
    label_at, *filled = (at for at, cell in enumerate(cells) if cell)
    worded = [at for at in filled if _has_words(cells[at])]
    if cells[label_at].casefold() != "total" and not worded:
        return True
    if any(row[at] == cells[at] and not has_footer_label(row) for row in others for at in worded):
        return False
    columns = list(zip(*(row for row in others if not has_footer_label(row)), strict=True))
    if not columns:
        return len(cells) > 1 and not worded
    is_among_numbers = any(columns[label_at]) and not any(map(_has_letters, columns[label_at]))
    is_sum = any(_adds_up(cells[at], columns[at], len(others) < NEIGHBOURS) for at in filled)
    if is_among_numbers:
        return True
    if worded:
        # Beside words of its own, a small number is more likely a rating than a sum.
        return is_sum and len(others) > 1 and any(_number(cells[at]) > 10 for at in filled)
    rest = [at for at in range(len(cells)) if at != label_at]
    is_like_others = all(_shape(cells[at]) in map(_shape, columns[at]) for at in rest)
    return is_sum or not is_like_others or bool(rest and not filled)


def _has_letters(cell: str) -> bool:
    return any(map(str.isalpha, cell))


def _has_words(cell: str) -> bool:
    """Unlike `41.5`, `n = 40` or `12 responses`."""
    is_figure = any(map(str.isdigit, cell)) and len(re.findall(r"[^\W\d]+", cell)) < 2
    return _has_letters(cell) and not is_figure


def _shape(cell: str) -> str:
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
    return is_equal or (not is_whole_column and _number(cell) > sum(numbers))
