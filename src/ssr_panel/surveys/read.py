"""A human survey in any usual layout, matched with a run's concepts and questions."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import Path

from ssr_panel.study.answer_choices import with_choices_joined
from ssr_panel.study.design import Design
from ssr_panel.study.real_responses import only_rows, real_responses
from ssr_panel.surveys.figures import BASE, MEAN
from ssr_panel.surveys.hints import Hints
from ssr_panel.surveys.long import read_long
from ssr_panel.surveys.matching import Concepts, batteries
from ssr_panel.surveys.questions import wanted_questions
from ssr_panel.surveys.results import HumanResults
from ssr_panel.surveys.survey_file import SurveyFile
from ssr_panel.surveys.wide import read_wide
from ssr_panel.tables.cells import bare, unrounded
from ssr_panel.tables.read import Table, read_table

_MOST_ROWS_KEPT_WHOLE = 21


@dataclass(frozen=True)
class HumanSurvey:
    name: str
    questions: Mapping[int, HumanResults]
    """By place in the run's list."""
    notes: tuple[str, ...]


def read_survey(path: Path, design: Design, hints: Hints) -> HumanSurvey:
    expected = ("concept", "rating", *(stimulus.concept for stimulus in design.stimuli))
    table = read_table(
        path,
        expected=expected,
        encoding=hints.encoding,
        language=design.language,
        sheet=hints.sheet,
        strict=False,
    )
    table = replace(table, rows=[tuple(map(unrounded, row)) for row in table.rows])
    concepts = Concepts(design.stimuli)
    table, notes = _without_strays(table, concepts)
    survey = SurveyFile(with_choices_joined(table), design, hints, concepts, notes)
    # A mistyped question is named before any fault of the file.
    wanted_questions(survey)
    questions = _read_layout(survey)
    for question, results in questions.items():
        unrated = [
            stimulus.label
            for index, stimulus in enumerate(design.stimuli)
            if index not in results.stimuli
        ]
        survey.note_names(f"Without human ratings of {design.questions[question].name}", unrated)
    return HumanSurvey(Path(table.name).name, questions, tuple(dict.fromkeys(survey.notes)))


def _read_layout(survey: SurveyFile) -> dict[int, HumanResults]:
    if not survey.table.has("concept"):
        found = batteries(survey.table.source, survey.concepts, survey.hints.column or "")
        if found:
            return read_wide(survey, found)
    return read_long(survey)


def _without_strays(table: Table, concepts: Concepts) -> tuple[Table, list[str]]:
    """Qualtrics keeps previews among the responses, and people add a row of averages."""
    table, left_out = real_responses(table)
    notes = [f"Left out: {left_out}."] if left_out else []
    # A tally ends in such a row too, but there it is needed.
    is_longer_than_a_tally = len(table.rows) > _MOST_ROWS_KEPT_WHOLE
    last = table.rows[-1][0]
    if is_longer_than_a_tally and bare(last) in (*MEAN, *BASE) and concepts.named(last) is None:
        notes.append(f"Left out: the last row, '{last}'.")
        table = only_rows(table, range(len(table.rows) - 1))
    return table, notes
