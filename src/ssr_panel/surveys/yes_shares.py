"""A row for each concept, with the share of people who said yes."""

import re
from collections.abc import Sequence

import numpy as np

from ssr_panel.errors import InputError
from ssr_panel.surveys.figures import bases_of, is_statistic, numbers
from ssr_panel.surveys.other_scale import yes_or_no
from ssr_panel.surveys.results import HumanResults, Ints
from ssr_panel.surveys.survey_file import SurveyFile
from ssr_panel.tables.read import Table

_PERCENTAGE = re.compile(r"\d+([.,]\d+)?\s*%")
_FRACTION = re.compile(r"0?[.,]\d*[1-9]\d*")
_NONE_OR_ALL = re.compile(r"[01]([.,]0+)?")


def holds_yes_shares(table: Table, rows: Sequence[int], stimuli: Ints, column: str) -> bool:
    """Percentages with their sign, or fractions. Any other number could be a rating or a mean."""
    has_one_row_a_concept = len(np.unique(stimuli)) == len(stimuli)
    if is_statistic(column) or not has_one_row_a_concept:
        return False
    cells = np.array(table.column(column))[rows].tolist()
    if all(map(_PERCENTAGE.fullmatch, cells)):
        return True
    between = [cell for cell in cells if not _NONE_OR_ALL.fullmatch(cell)]
    return bool(between) and all(map(_FRACTION.fullmatch, between))


def read_yes_shares(
    survey: SurveyFile, question: int, rows: Sequence[int], stimuli: Ints, column: str
) -> HumanResults:
    table, coding = survey.table, yes_or_no(survey.study_coding(question))
    shares = numbers(table, rows, column, counts=False)
    if "%" in table.column(column)[rows[0]]:
        shares = shares / 100
    if shares.max() > 1:
        raise InputError(f"'{column}' in {table.name} is not a share.", "Give it from 0% to 100%.")
    answer = "no" if coding.reverse else "yes"
    survey.notes.append(f"'{column}' was read as the share of people who said {answer}.")
    yes = 1 - shares if coding.reverse else shares
    no_and_yes = np.column_stack([1 - yes, yes])
    results = HumanResults.of_counts(stimuli, coding.start, no_and_yes, bases_of(table, rows))
    return survey.with_scale(results, question, coding)
