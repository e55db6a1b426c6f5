"""The figures of a survey that was already summarised, and their usual headings."""

import math
import re
from collections.abc import Sequence

import numpy as np

from ssr_panel.errors import InputError
from ssr_panel.study.respondents import first_column
from ssr_panel.surveys.results import Floats, Ints
from ssr_panel.tables.cells import bare
from ssr_panel.tables.read import Table

BASE = ("base", "n", "respondents", "sample size", "base size", "total")
MEAN = ("mean", "average", "mean rating", "mean score", "avg", "weighted average")
TOP_TWO = re.compile(r"t2b|top ?(2|two)( box(es)?)?( share| percent| pct)?")

_AROUND_A_NUMBER = re.compile(r"[\s%]|^n ?=", re.I)
_IN_THOUSANDS = re.compile(r"[1-9]\d{0,2}([.,']\d{3})+")


def is_statistic(heading: str) -> bool:
    return bare(heading) in (*BASE, *MEAN) or bool(TOP_TWO.fullmatch(bare(heading)))


def numbers(table: Table, rows: Sequence[int], column: int | str, *, counts: bool) -> Floats:
    """Among counts, a mark before three digits is for thousands, and a blank is 0."""
    cells = table.column(column)
    found = []
    for row in rows:
        number = _number(cells[row], is_count=counts)
        if not math.isfinite(number) or (counts and number < 0):
            raise InputError(
                f"'{cells[row]}' is not a number.", "Correct it.", place=table.place(row)
            )
        found.append(number)
    return np.array(found)


def _number(cell: str, *, is_count: bool) -> float:
    text = _AROUND_A_NUMBER.sub("", cell)
    if is_count and text in ("", "-"):
        return 0.0
    if is_count and _IN_THOUSANDS.fullmatch(text):
        text = re.sub(r"\D", "", text)
    try:
        return float(text.replace(",", "."))
    except ValueError:
        return math.nan


def refuse_repeated_concepts(table: Table, stimuli: Ints) -> None:
    if len(np.unique(stimuli)) < len(stimuli):
        raise InputError(
            f"{table.name} has a concept in two rows of results.", "Keep one row each."
        )


def bases_of(table: Table, rows: Sequence[int]) -> Floats | None:
    """Of a table with a row for each concept."""
    name = first_column(table, BASE)
    if not name:
        return None
    bases = numbers(table, rows, name, counts=True)
    if (bases < 1).any():
        raise InputError(
            f"A '{name}' in {table.name} is missing or below 1.", "Give each concept's."
        )
    return bases
