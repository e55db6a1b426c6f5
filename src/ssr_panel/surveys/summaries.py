"""Surveys that give only each concept's counts, top-two box or mean."""

import re
from collections.abc import Mapping, Sequence

import numpy as np

from ssr_panel.errors import InputError
from ssr_panel.study.respondents import first_column
from ssr_panel.surveys.labels import Coding
from ssr_panel.surveys.results import Floats, HumanResults, Ints
from ssr_panel.tables.cells import bare
from ssr_panel.tables.read import Table

BASE = ("base", "n", "respondents", "sample size", "base size", "total")
MEAN = ("mean", "average", "mean rating", "mean score", "avg", "weighted average")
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
    stimuli: Ints,
    columns: Sequence[tuple[str, Floats]],
    bases: Floats | None,
    coding: Coding,
    place: str,
    *,
    marked: bool,
) -> tuple[HumanResults, list[str]]:
    """From each label's figure for every stimulus. Shares, as a % sign or their sums show, count
    people only through `bases`.
    """
    points, said = coding.decode((label for label, _ in columns), place)
    notes = [re.sub(r" \(\d+\)", "", note) for note in said]
    counts = np.zeros((len(stimuli), len(coding.labels)))
    for label, figures in (each for each in columns if each[0] in points):
        counts[:, points[label]] += figures
    rated, everyone = counts.sum(axis=1), np.sum([figures for _, figures in columns], axis=0)
    if not rated.all():
        raise InputError(f"A concept in {place} has no ratings. Remove it.")
    whole = 1 if (everyone < 1.03).all() else 100
    near_100 = (abs(everyone - 100) < 3).all() or (abs(rated - 100) < 3).all()
    are_shares = marked or whole == 1 or (near_100 and (bases is not None or (counts % 1).any()))
    if not are_shares:
        notes += ["The figures were read as counts of people, not as percentages."] * bool(near_100)
        bases = rated
    elif bases is not None:
        bases = bases * np.where(abs(rated / whole - 1) < 0.03, 1, np.minimum(rated / whole, 1))
    return HumanResults.of_counts(stimuli, coding.start, counts, bases), notes


def counts_down(
    table: Table, columns: Mapping[int, int], coding: Coding
) -> tuple[HumanResults, list[str]]:
    """A row for each point, and a column for each of the stimuli."""
    names = table.column(0)
    figures = np.array([numbers(table, range(len(names)), at, counts=True) for at in columns]).T
    rows = list(zip(names, figures, strict=True))
    bases = next((row for name, row in rows if bare(name) in BASE), None)
    points = [(name, row) for name, row in rows if not _is_statistic(name)]
    marked = any("%" in cell for row in table.rows for cell in row)
    return from_counts(
        np.array([*columns.values()]), points, bases, coding, table.name, marked=marked
    )


def _is_statistic(name: str) -> bool:
    return bare(name) in (*BASE, *MEAN) or bool(_TOP_TWO.fullmatch(bare(name)))


def read_summary(
    table: Table, rows: Sequence[int], stimuli: Ints, coding: Coding
) -> tuple[HumanResults, list[str]] | None:
    """A row for each concept. None if the columns are not those of a summary."""
    header, points = table.source.header, len(coding.labels)
    base, mean = first_column(table, BASE), first_column(table, MEAN)
    top2 = next((name for name in header if _TOP_TWO.fullmatch(bare(name))), None)
    as_labels = [found[1] if (found := _POINT.fullmatch(bare(it))) else it for it in header]
    columns = [
        at
        for at, name in enumerate(as_labels)
        if name
        and not _is_statistic(name)
        and bare(name) not in ("price", "question", "name", "text")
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
        figures = [(as_labels[at], numbers(table, rows, at, counts=True)) for at in columns]
        marked = any(
            "%" in cell for at in columns for cell in (header[at], table.rows[rows[0]][at])
        )
        return from_counts(stimuli, figures, bases, coding, table.name, marked=marked)

    means = numbers(table, rows, mean, counts=False) if mean else None
    boxes = numbers(table, rows, top2, counts=False) if top2 else None
    low, high = coding.start, coding.start + points - 1
    if means is not None:
        if not ((low <= means) & (means <= high)).all():
            raise InputError(f"A mean in {table.name} is not from {low} to {high}. Use one scale.")
        means = low + high - means if coding.reverse else means
    if boxes is not None:
        if coding.reverse:
            raise InputError(
                f"A top-two box can't be turned. Give {table.name} the two best points."
            )
        boxes = (
            boxes / 100 if boxes.max() > 1 or "%" in table.column(top2 or "")[rows[0]] else boxes
        )
        if boxes.max() > 1 or boxes.min() < 0 or points < 3:
            raise InputError(f"'{top2}' in {table.name} is not a share. Give it from 0% to 100%.")
    return HumanResults(stimuli, coding.start, bases, means=means, top2=boxes), []
