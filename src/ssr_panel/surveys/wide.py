"""The wide layout: a column for each concept. A row is one person, or one point of a tally."""

from collections.abc import Iterable, Sequence

from ssr_panel.study.respondents import RATING
from ssr_panel.surveys.counts import read_counts_down
from ssr_panel.surveys.matching import Battery
from ssr_panel.surveys.people import RatingCell, read_people
from ssr_panel.surveys.questions import match_questions
from ssr_panel.surveys.results import HumanResults
from ssr_panel.surveys.survey_file import SurveyFile
from ssr_panel.tables.cells import bare
from ssr_panel.tables.read import Table

_MOST_DISTINCT_RATINGS = 20
_MOST_LONG_LABELS, _MOST_WORDS_IN_A_SHORT_LABEL = 7, 3
_MOST_ROWS_IN_A_TALLY = 15
_ABOVE_POINTS = (*RATING, "point", "label", "scale")


def read_wide(survey: SurveyFile, batteries: Sequence[Battery]) -> dict[int, HumanResults]:
    table = survey.table
    # Beside the ratings there may be comments on each concept, or ticks.
    likely = [battery for battery in batteries if _holds_ratings(table, battery)] or batteries
    # One heading that mentions a concept in passing is no rival to a whole battery.
    likely = [battery for battery in likely if len(battery.columns) > 1] or likely
    by_stem = {battery.stem: battery for battery in likely}

    results = {}
    for question, stem in match_questions(survey, list(by_stem)).items():
        battery = by_stem[stem]
        survey.note_names("Not in the run", battery.strangers or _alike_columns(table, battery))
        if _is_tally(table, battery, survey.design.questions[question].name):
            results[question] = read_counts_down(survey, question, battery.columns)
        else:
            cells = [
                RatingCell(row, column, stimulus)
                for column, stimulus in battery.columns.items()
                for row in range(len(table.rows))
            ]
            results[question] = read_people(survey, question, cells)
    return results


def _values(table: Table, columns: Iterable[int]) -> set[str]:
    return {row[column] for column in columns for row in table.rows if row[column]}


def _holds_ratings(table: Table, battery: Battery) -> bool:
    values = _values(table, battery.columns)
    long_values = [value for value in values if len(value.split()) > _MOST_WORDS_IN_A_SHORT_LABEL]
    varies = len(values) > 1
    is_like_comments = len(values) > _MOST_DISTINCT_RATINGS or len(long_values) > _MOST_LONG_LABELS
    return varies and not is_like_comments


def _alike_columns(table: Table, battery: Battery) -> list[str]:
    """Where a heading is just a concept's name, only its values show a column to be alike."""
    if battery.stem:
        return []
    ratings = _values(table, battery.columns)
    alike = []
    for column, heading in enumerate(table.source.header):
        if column == 0 or column in battery.columns:
            continue
        values = _values(table, [column])
        if values and values <= ratings:
            alike.append(heading)
    return alike


def _is_tally(table: Table, battery: Battery, question_name: str) -> bool:
    """Whether the first column lists the points of a scale, and not people."""
    if len(table.rows) > _MOST_ROWS_IN_A_TALLY or 0 in battery.columns:
        return False
    corner = bare(table.source.header[0])
    if not corner:
        # pandas numbers its rows from 0, under no heading.
        return table.rows[0][0] != "0"
    return corner in (*_ABOVE_POINTS, bare(question_name))
