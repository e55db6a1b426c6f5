"""Surveys that give only each concept's counts, top-two box or mean."""

import re
from collections.abc import Sequence

import numpy as np

from ssr_panel.errors import InputError
from ssr_panel.study.respondents import first_column
from ssr_panel.surveys.labels import Coding
from ssr_panel.surveys.results import Floats, HumanResults, Ints
from ssr_panel.tables.cells import bare
from ssr_panel.tables.read import Table

BASE = ("base", "n", "respondents", "sample size", "base size", "total")
MEAN = ("mean", "average", "mean rating", "mean score", "avg")
_TOP_TWO = re.compile(r"t2b|top ?(2|two)( box(es)?)?( share| percent| pct)?")
_POINT = re.compile(r"(?:p|n|count|rating|point|ssr p) ?(\d+)")


def numbers(table: Table, rows: Sequence[int], column: int | str, *, counts: bool) -> Floats:
    """Among counts, a mark before three digits is for thousands, and a blank is 0."""

    def number(row: int) -> float:
        text = re.sub(r"[\s%]|^n ?=", "", cells[row], flags=re.I)
        if counts and re.fullmatch(r"[1-9]\d{0,2}([.,']\d{3})+|-?", text):
            text = re.sub(r"\D", "", text) or "0"
        try:
            if np.isfinite(value := float(text.replace(",", "."))) and (value >= 0 or not counts):
                return value
        except ValueError:
            pass
        raise InputError(f"{table.place(row)}: '{cells[row]}' is not a number. Correct it.")

    cells = table.column(column)
    return np.array([number(row) for row in rows])


def from_counts(
    table: Table, stimuli: Ints, counts: Floats, bases: Floats | None, start: int, *, marked: bool
) -> HumanResults:
    """`counts` may be shares, as a % sign or their sums show. Then only `bases` counts people."""
    totals = counts.sum(axis=1)
    if not totals.all():
        raise InputError(f"A concept in {table.name} has no ratings. Remove its row.")
    are_whole = (counts == counts.round()).all()
    are_shares = (
        marked or (totals < 1.03).all() or (not are_whole and (abs(totals - 100) < 3).all())
    )
    if bases is None and not are_shares:
        bases = totals
    elif bases is not None and not (abs(totals - 100) < 3).all() and not are_shares:
        bases = np.minimum(bases, totals)
    return HumanResults.of_counts(stimuli, start, counts, bases)


def read_summary(
    table: Table, rows: Sequence[int], stimuli: Ints, coding: Coding, notes: list[str]
) -> HumanResults | None:
    """A row for each concept. None if the columns are not those of a summary."""
    header, points = table.source.header, len(coding.labels)
    base, mean = first_column(table, BASE), first_column(table, MEAN)
    top2 = next((name for name in header if _TOP_TWO.fullmatch(bare(name))), None)
    as_labels = [found[1] if (found := _POINT.fullmatch(bare(it))) else it for it in header]
    others = {table.source.index(name) for name in (base, mean, top2) if name}
    columns = [
        at
        for at, name in enumerate(as_labels)
        if name and at not in others and bare(name) not in ("price", "question", "name", "text")
        if all(re.fullmatch(r"[\d\s.,%'-]*", table.rows[row][at]) for row in rows)
        and any(table.rows[row][at] for row in rows)
    ]
    if len(columns) < points and not (mean or top2):
        return None
    if len(set(stimuli.tolist())) < len(stimuli):
        raise InputError(f"{table.name} has a concept in two rows of results. Keep one row each.")
    bases = numbers(table, rows, base, counts=True) if base else None
    if bases is not None and not (bases >= 1).all():
        raise InputError(f"A '{base}' in {table.name} is missing or below 1. Give each concept's.")
    if len(columns) >= points:
        place, said = coding.decode(
            (as_labels[at] for at in columns), f"the header of {table.name}"
        )
        notes += [re.sub(r" \(1\)", "", note) for note in said]
        counts = np.zeros((len(rows), points))
        for at in (at for at in columns if as_labels[at] in place):
            counts[:, place[as_labels[at]]] += numbers(table, rows, at, counts=True)
        marked = any(
            "%" in cell for at in columns for cell in (header[at], table.rows[rows[0]][at])
        )
        return from_counts(table, stimuli, counts, bases, coding.start, marked=marked)

    means = numbers(table, rows, mean, counts=False) if mean else None
    boxes = numbers(table, rows, top2, counts=False) if top2 else None
    low, high = coding.start, coding.start + points - 1
    if means is not None:
        if not ((low <= means) & (means <= high)).all():
            raise InputError(f"A mean in {table.name} is not from {low} to {high}. Use one scale.")
        means = low + high - means if coding.reverse else means
    if boxes is not None:
        boxes = (
            boxes / 100 if boxes.max() > 1 or "%" in table.column(top2 or "")[rows[0]] else boxes
        )
        if boxes.max() > 1 or boxes.min() < 0 or points < 3:
            raise InputError(f"'{top2}' in {table.name} is not a share. Give it from 0% to 100%.")
    return HumanResults(stimuli, coding.start, bases, means=means, top2=boxes)
