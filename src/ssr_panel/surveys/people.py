"""From cells that each hold one person's rating, in a long or a wide file, to results."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ssr_panel.errors import InputError, Message, Setting
from ssr_panel.study.respondents import (
    RESPONDENT,
    demographics,
    first_column,
    respondents,
    weight_column,
)
from ssr_panel.surveys.results import Floats, HumanResults, Ints, People
from ssr_panel.surveys.survey_file import SurveyFile
from ssr_panel.tables.cells import bare
from ssr_panel.tables.read import Table, amounts

_OTHER_WEIGHTS = ("weights", "wt", "wgt")
# A few people may have answered twice. More than that is a second question.
_LEAST_SHARE_UNREPEATED = 0.9


class RatingCell(NamedTuple):
    row: int
    column: int
    stimulus: int


def read_people(survey: SurveyFile, question: int, cells: Sequence[RatingCell]) -> HumanResults:
    table = survey.table
    texts = [table.rows[cell.row][cell.column] for cell in cells]
    coding = survey.coding_to_fit(question, Counter(filter(None, texts)), cells[0].column)
    point_of, notes = coding.decode(texts, table.name)
    rated = [
        (cell.row, cell.stimulus, point_of[text])
        for cell, text in zip(cells, texts, strict=True)
        if text in point_of
    ]
    if not rated:
        raise InputError(f"{table.name} has no rating of any of the run's concepts.")
    rows, stimuli, points = np.array(rated).T
    persons = np.array(respondents(table))[rows]
    if len(set(zip(persons, stimuli, strict=True))) < _LEAST_SHARE_UNREPEATED * len(rows):
        raise InputError(
            f"In {table.name}, people rate a concept more than once.",
            "If it has several questions, name the column that tells them apart `question`.",
        )
    if _looks_like_a_tally(table, rows, stimuli, points, len(coding.labels)):
        raise InputError(
            f"{table.name} has each point once for each concept, as a tally would.",
            "Name the column of figures `count` or `percent`.",
        )
    weights = _weights(survey, rows)
    survey.notes.extend(notes)
    counted = weights > 0
    people = People(
        persons[counted], stimuli[counted], points[counted], weights[counted], demographics(table)
    )
    results = HumanResults.of_people(people, coding.start, len(coding.labels))
    return survey.with_scale(results, question, coding)


def _looks_like_a_tally(
    table: Table, rows: Ints, stimuli: Ints, points: Ints, scale_length: int
) -> bool:
    has_room_for_counts = len(table.source.header) > 2
    has_one_rating_a_row = len(np.unique(rows)) == len(rows)
    if first_column(table, RESPONDENT) or not (has_room_for_counts and has_one_rating_a_row):
        return False
    possible_pairs = len(np.unique(stimuli)) * scale_length
    pairs = set(zip(stimuli, points, strict=True))
    return len(pairs) == possible_pairs and len(rows) == possible_pairs


def _weights(survey: SurveyFile, rows: Ints) -> Floats:
    table = survey.table
    name = weight_column(table, survey.hints.weight, setting=Setting("weight"))
    if not (name or survey.hints.weight):
        name = first_column(table, _OTHER_WEIGHTS)
    if not name:
        likely = [
            heading for heading in table.source.header if "weight" in bare(heading).split()[:2]
        ]
        advice = Message("Not weighted. To use one of these, give ", Setting("weight"))
        survey.note_names(advice, likely)
        return np.ones(len(rows))
    column = table.column(name)
    cells = [column[row] for row in rows]
    weights = np.array(amounts(cells, name, lambda index: table.place(rows[index])))
    if not weights.any():
        raise InputError(f"Every '{name}' in {table.name} is 0.", "Give some row a weight.")
    survey.notes.append(f"Weighted by the column {name}.")
    return weights
