"""Which of a survey's questions is which of the run's."""

from collections.abc import Sequence

from ssr_panel.errors import InputError, Message, Setting, suggest
from ssr_panel.study.scales import built_in_scales
from ssr_panel.surveys.matching import likeness
from ssr_panel.surveys.survey_file import SurveyFile
from ssr_panel.tables.cells import bare

_LIKE_ENOUGH = 0.4


def wanted_questions(survey: SurveyFile) -> list[int]:
    """Places in the run's list: of the question that the user named, or else of all."""
    names = [item.name for item in survey.design.questions]
    named = survey.hints.question
    if not named:
        return list(range(len(names)))
    wanted = [question for question, name in enumerate(names) if bare(name) == bare(named)]
    if not wanted:
        raise InputError(f"The run has no question '{named}'.", suggest(named, names))
    return wanted


def match_by_wording(survey: SurveyFile, wordings: Sequence[str]) -> dict[int, str]:
    """Each of the run's questions that is more like one wording than any rival is."""
    items = survey.design.questions
    scores = {
        (question, wording): likeness(items[question], wording)
        for question in wanted_questions(survey)
        for wording in wordings
    }
    matches = {}
    for (question, wording), score in scores.items():
        if score < _LIKE_ENOUGH:
            continue
        # A rival pair has the same question or the same wording, but not both.
        rivals = [
            other_score
            for (other_question, other_wording), other_score in scores.items()
            if (other_question == question) != (other_wording == wording)
        ]
        if score > max(rivals, default=0):
            matches[question] = wording
    _note_matches(survey, matches)
    return matches


def match_questions(survey: SurveyFile, wordings: Sequence[str]) -> dict[int, str]:
    """By wording, or else the file's only question as the run's only one."""
    if matches := match_by_wording(survey, wordings):
        return matches
    name, hints = survey.table.name, survey.hints
    if len(wordings) > 1:
        raise InputError(
            f"{name} asks several things, and it is unclear which is the run's question: "
            f"{', '.join(map(repr, wordings[:6]))}.",
            Message("Give words of its heading as ", Setting("column"), "."),
        )
    wanted, wording = wanted_questions(survey), wordings[0]
    names_another_scale = bare(wording).replace(" ", "_") in built_in_scales()
    user_chose = bool(hints.question or hints.column)
    if len(wanted) > 1 or (names_another_scale and not user_chose):
        names = ", ".join(survey.design.questions[question].name for question in wanted)
        raise InputError(
            f"Which question does {name} answer?",
            Message("Give ", Setting("question"), f": {names}."),
        )
    matches = {wanted[0]: wording}
    _note_matches(survey, matches)
    return matches


def _note_matches(survey: SurveyFile, matches: dict[int, str]) -> None:
    for question, wording in matches.items():
        if wording:
            name = survey.design.questions[question].name
            survey.notes.append(f"'{wording}' was taken as {name}.")
