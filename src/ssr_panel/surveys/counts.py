"""The counts layout: how many people, or what share of them, chose each point."""

import re
from collections.abc import Mapping, Sequence

import numpy as np

from ssr_panel.errors import InputError, Message
from ssr_panel.study.respondents import RESPONDENT, first_column
from ssr_panel.surveys.figures import (
    BASE,
    bases_of,
    is_statistic,
    numbers,
    refuse_repeated_concepts,
)
from ssr_panel.surveys.other_scale import plain_scale
from ssr_panel.surveys.results import Floats, HumanResults, Ints
from ssr_panel.surveys.scale_length import LIST_THE_LABELS
from ssr_panel.surveys.slide import is_slide
from ssr_panel.surveys.survey_file import SurveyFile
from ssr_panel.tables.cells import bare
from ssr_panel.tables.read import Table

_SHARE = ("percent", "percentage", "pct", "share", "%")
_COUNT = ("count", "frequency", "freq", "responses", "n", *_SHARE)
_NOT_POINTS = ("price", "question", "name", "text")
_NUMBERED_POINT = re.compile(r"(?:p|n|count|rating|point|ssr p) ?(\d+)")
_FIGURE = re.compile(r"[\d\s.,%'-]*")
# Rounded shares add up to a little more or less than the whole.
_ROUNDING = 0.03
_FEWEST_POINTS = 3
_LEAST_SHARE_LISTED = 0.9

_Tally = Sequence[tuple[str, Floats]]
"""Each label, with its figure for every stimulus."""


def count_column(table: Table) -> str | None:
    """Of a table with a row for each concept and point."""
    if first_column(table, RESPONDENT):
        return None
    return first_column(table, _COUNT)


def point_columns(table: Table, rows: Sequence[int]) -> dict[int, str]:
    """The columns of figures that could each count one point, with that point's label."""
    labels = {}
    for column, heading in enumerate(table.source.header):
        numbered = _NUMBERED_POINT.fullmatch(bare(heading))
        label = numbered[1] if numbered else heading
        if not label or is_statistic(label) or bare(label) in _NOT_POINTS:
            continue
        cells = [table.rows[row][column] for row in rows]
        if any(cells) and all(map(_FIGURE.fullmatch, cells)):
            labels[column] = label
    return labels


def has_counts_across(survey: SurveyFile, question: int, rows: Sequence[int]) -> bool:
    """With fewer columns than points, the scale is shorter, unless they are only the top boxes."""
    labels = point_columns(survey.table, rows).values()
    coding = survey.coding(question)
    if len(labels) >= len(coding.labels):
        return True
    if len(labels) >= _FEWEST_POINTS and coding.has_low_point(labels):
        return True
    if is_slide(survey.table):
        return False
    return plain_scale(coding, dict.fromkeys(labels, 1), lists_every_point=True) is not None


def read_counts_across(
    survey: SurveyFile, question: int, rows: Sequence[int], stimuli: Ints
) -> HumanResults:
    """A row for each concept, and a column for each point."""
    table = survey.table
    refuse_repeated_concepts(table, stimuli)
    bases, labels = bases_of(table, rows), point_columns(table, rows)
    tally = [(label, numbers(table, rows, column, counts=True)) for column, label in labels.items()]
    header, first_row = table.source.header, table.rows[rows[0]]
    has_percent_sign = any("%" in header[column] + first_row[column] for column in labels)
    return _results(survey, question, stimuli, tally, bases, said_to_be_shares=has_percent_sign)


def read_counts_down(survey: SurveyFile, question: int, columns: Mapping[int, int]) -> HumanResults:
    """A row for each point. `columns` has each column's stimulus."""
    table = survey.table
    every_row = range(len(table.rows))
    figures = np.column_stack(
        [numbers(table, every_row, column, counts=True) for column in columns]
    )
    named_rows = list(zip(table.column(0), figures, strict=True))
    bases = next((row for name, row in named_rows if bare(name) in BASE), None)
    tally = [(name, row) for name, row in named_rows if not is_statistic(name)]
    has_percent_sign = any("%" in cell for row in table.rows for cell in row)
    stimuli = np.array(list(columns.values()))
    return _results(survey, question, stimuli, tally, bases, said_to_be_shares=has_percent_sign)


def read_counts_stacked(
    survey: SurveyFile, question: int, rows: Sequence[int], stimuli: Ints, rating: str, count: str
) -> HumanResults:
    """A row for each concept and point, which the columns `rating` and `count` describe."""
    table = survey.table
    distinct, concept_of_row = np.unique(stimuli, return_inverse=True)
    labels = np.array(table.column(rating))[rows]
    figures = numbers(table, rows, count, counts=True)
    tally = []
    for label in dict.fromkeys(labels.tolist()):
        own_figures = np.where(labels == label, figures, 0)
        tally.append((label, np.bincount(concept_of_row, own_figures).astype(float)))
    bases = None
    if base := first_column(table, ("base", "sample size")):
        bases = np.zeros(len(distinct))
        bases[concept_of_row] = numbers(table, rows, base, counts=True)
    are_shares = count in _SHARE or "%" in table.column(count)[rows[0]]
    # Such a table often has no row for a point that nobody chose.
    return _results(
        survey,
        question,
        distinct,
        tally,
        bases,
        said_to_be_shares=are_shares,
        lists_every_point=False,
    )


def _results(
    survey: SurveyFile,
    question: int,
    stimuli: Ints,
    tally: _Tally,
    bases: Floats | None,
    *,
    said_to_be_shares: bool,
    lists_every_point: bool = True,
) -> HumanResults:
    """Shares, as a % sign or their sums show, count people only through `bases`."""
    place = survey.table.name
    # A point that is listed belongs to the file's scale, even if nobody chose it.
    totals = {label: max(1, round(float(figures.sum()))) for label, figures in tally if label}
    coding = survey.coding_to_fit(question, totals, lists_every_point=lists_every_point)
    point_of, notes = coding.decode_tally(totals, place, lists_every_point=lists_every_point)
    survey.notes.extend(notes)
    counts = np.zeros((len(stimuli), len(coding.labels)))
    for label, figures in tally:
        if label in point_of:
            counts[:, point_of[label]] += figures
    rated = counts.sum(axis=1)
    if not rated.all():
        raise InputError(f"A concept in {place} has no ratings.", "Remove it.")

    everyone = np.sum([figures for _, figures in tally], axis=0)
    are_fractions = (everyone < 1 + _ROUNDING).all()
    add_up_to_100 = _all_near_100(everyone) or _all_near_100(rated)
    has_decimals = (counts % 1).any()
    are_percentages = add_up_to_100 and (bases is not None or has_decimals)
    are_shares = said_to_be_shares or are_fractions or are_percentages
    if coding.length_is_known and not survey.hints.labels:
        whole = 1 if are_fractions else 100
        _refuse_part_of_a_scale(place, everyone, whole if are_shares else bases)
    if not are_shares:
        if add_up_to_100:
            survey.notes.append("The figures were read as counts of people, not as percentages.")
        bases = rated
    elif bases is not None:
        # Those who gave no rating leave the base.
        share_rated = rated if are_fractions else rated / 100
        bases = bases * np.where(share_rated > 1 - _ROUNDING, 1, share_rated)
    results = HumanResults.of_counts(stimuli, coding.start, counts, bases)
    return survey.with_scale(results, question, coding)


def _refuse_part_of_a_scale(place: str, sums: Floats, whole: Floats | int | None) -> None:
    """Three points that leave out many people may be the top boxes of a longer scale."""
    if whole is not None and np.mean(sums / whole) < _LEAST_SHARE_LISTED:
        raise InputError(
            f"The figures in {place} leave out many of the people, so it could list only some "
            "points of its scale.",
            Message("Add any that are missing. ", LIST_THE_LABELS),
        )


def _all_near_100(sums: Floats) -> bool:
    return bool((abs(sums - 100) < 100 * _ROUNDING).all())
