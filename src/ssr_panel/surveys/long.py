"""The long layout: a column names each row's concept. A row is one rating, or a summary."""

from collections import Counter
from collections.abc import Mapping, Sequence
from functools import cache

import numpy as np

from ssr_panel.errors import InputError, Message, Setting, suggest
from ssr_panel.study.respondents import CONCEPT, RATING, first_column
from ssr_panel.surveys import counts
from ssr_panel.surveys.people import RatingCell, read_people
from ssr_panel.surveys.questions import match_by_wording, match_questions
from ssr_panel.surveys.results import HumanResults
from ssr_panel.surveys.slide import is_slide, read_slide
from ssr_panel.surveys.survey_file import SurveyFile
from ssr_panel.surveys.yes_shares import holds_yes_shares, read_yes_shares
from ssr_panel.tables.cells import bare

# A test of a few prices has one to compare with. Among many, each has too few people.
_MOST_PRICES_TO_CHOOSE_FROM = 5


def read_long(survey: SurveyFile) -> dict[int, HumanResults]:
    stimulus_of_row = _find_concepts(survey)
    table, named_column = survey.table, survey.hints.column
    rows_by_wording = _rows_by_wording(survey, list(stimulus_of_row))
    if named_column and not table.has(named_column):
        rows_by_wording = _holding_words(survey, rows_by_wording, named_column)
        named_column = None

    by_heading = match_by_wording(survey, [named_column] if named_column else table.source.header)
    results = {}
    if by_heading and len(rows_by_wording) == 1:
        (rows,) = rows_by_wording.values()
        for question, heading in by_heading.items():
            results[question] = _read_rows(survey, question, rows, stimulus_of_row, heading)
    else:
        rating = named_column or first_column(table, RATING)
        for question, wording in match_questions(survey, list(rows_by_wording)).items():
            rows = rows_by_wording[wording]
            results[question] = _read_rows(survey, question, rows, stimulus_of_row, rating)
    return results


def _find_concepts(survey: SurveyFile) -> dict[int, int]:
    """The stimulus of each row that has one, from the first column that names any."""
    table, stimulus_named = survey.table, cache(survey.concepts.named)
    prices = survey.column_or_blanks("price")
    run_has_prices = any(stimulus.price for stimulus in survey.design.stimuli)
    usual = first_column(table, CONCEPT)
    candidates: list[str | int] = [usual] if usual else []
    if usual != "concept":
        candidates += range(len(table.source.header))
    for column in candidates:
        stimulus_of_row, strangers = {}, []
        for row, (name, price) in enumerate(zip(table.column(column), prices, strict=True)):
            stimulus = stimulus_named(name, price)
            if stimulus is not None:
                stimulus_of_row[row] = stimulus
            elif name:
                strangers.append(f"{name} {price}".strip() if run_has_prices else name)
        if stimulus_of_row:
            survey.note_names("Not in the run", list(dict.fromkeys(strangers)))
            if left_out := len(table.rows) - len(stimulus_of_row):
                survey.notes.append(
                    f"Rows left out for naming no concept of the run: {left_out:,}."
                )
            if not run_has_prices:
                _check_prices(survey, stimulus_of_row, prices)
            return stimulus_of_row
    names = table.column(usual) if usual else table.source.header
    in_file = list(dict.fromkeys(filter(None, names))) or ["only blanks"]
    in_run = [stimulus.label for stimulus in survey.design.stimuli]
    raise InputError(
        f"{table.name} names none of the run's concepts. It has: {', '.join(in_file[:8])}. The run "
        f"has: {', '.join(in_run[:8])}.",
        "Use those, in a column `concept` or in headings.",
    )


def _check_prices(
    survey: SurveyFile, stimulus_of_row: Mapping[int, int], prices: Sequence[str]
) -> None:
    """For a run that lists no prices."""
    offers = {(stimulus, prices[row]) for row, stimulus in stimulus_of_row.items()}
    price_counts = list(Counter(stimulus for stimulus, _ in offers).values())
    if np.median(price_counts) > _MOST_PRICES_TO_CHOOSE_FROM:
        survey.notes.append(
            "People saw each concept at many prices, and the run lists none, so their answers at "
            "all prices were pooled."
        )
    elif max(price_counts) > 1:
        raise InputError(
            f"{survey.table.name} has a concept at several prices, and the run has one.",
            "Keep the rows of that price.",
        )


def _rows_by_wording(survey: SurveyFile, rows: Sequence[int]) -> dict[str, list[int]]:
    """By what their column `question` says, which is blank where there is none."""
    wordings = survey.column_or_blanks("question")
    grouped: dict[str, list[int]] = {}
    for row in rows:
        grouped.setdefault(wordings[row], []).append(row)
    return grouped


def _holding_words(
    survey: SurveyFile, rows_by_wording: Mapping[str, list[int]], words: str
) -> dict[str, list[int]]:
    chosen = {
        wording: rows for wording, rows in rows_by_wording.items() if bare(words) in bare(wording)
    }
    if not chosen:
        hint = suggest(words, survey.table.source.header)
        raise InputError(f"{survey.table.name} has no column '{words}'.", hint)
    return chosen


def _read_rows(
    survey: SurveyFile,
    question: int,
    rows: Sequence[int],
    stimulus_of_row: Mapping[int, int],
    rating: str | None,
) -> HumanResults:
    """One question's rows. `rating` names the column of ratings, if there is one."""
    table = survey.table
    stimuli = np.array([stimulus_of_row[row] for row in rows])
    if rating:
        if holds_yes_shares(table, rows, stimuli, rating):
            return read_yes_shares(survey, question, rows, stimuli, rating)
        if count := counts.count_column(table):
            return counts.read_counts_stacked(survey, question, rows, stimuli, rating, count)
        column = table.source.index(rating)
        cells = [RatingCell(row, column, stimulus_of_row[row]) for row in rows]
        return read_people(survey, question, cells)
    if counts.has_counts_across(survey, question, rows):
        return counts.read_counts_across(survey, question, rows, stimuli)
    if is_slide(table):
        return read_slide(survey, question, rows, stimuli)
    headings = ", ".join(table.source.header[:20])
    raise InputError(
        f"{table.name} has no column of ratings, counts, top2 or mean.",
        Message("Name one `rating`, or give ", Setting("column"), f": {headings}."),
    )
