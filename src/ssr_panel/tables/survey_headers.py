"""The headers of two or three rows that Qualtrics and SurveyMonkey write."""

import re
from collections.abc import Sequence
from itertools import zip_longest

from ssr_panel.tables.cells import column_key

# Under these columns a respondent has a date, a number or an id that starts with R_.
_QUALTRICS_COLUMNS = ("startdate", "enddate", "recordeddate", "responseid", "progress")
_RESPONDENT_VALUE = re.compile(r"\d|^r_")
_QUESTION_NUMBER = re.compile(r"Q\d+[\w.]*")
# What SurveyMonkey puts under a question that has no parts.
_CLOSED_FILLER, _OPEN_FILLER = "Response", "Open-Ended Response"


def has_import_ids(row: Sequence[str]) -> bool:
    return any(re.match(r"\{['\"]ImportId", cell) for cell in row)


def is_qualtrics(first: Sequence[str], second: Sequence[str], third: Sequence[str]) -> bool:
    """Its second row has the questions' wording, in the survey's language. Ids may follow."""
    if has_import_ids(third):
        return True
    worded_columns = 0
    for heading, below in zip(first, second, strict=False):
        name, words = heading.casefold(), below.casefold().replace(" ", "")
        is_legacy_format = name == "v1" and words == "responseid"
        if is_legacy_format:
            return True
        if name in _QUALTRICS_COLUMNS and words and not _RESPONDENT_VALUE.search(words):
            # In English the wording is the name again, as "Start Date" is under StartDate.
            if words == name:
                return True
            worded_columns += 1
    return worded_columns > 2


def may_be_wording(first: Sequence[str], second: Sequence[str]) -> bool:
    """As in a Qualtrics export that was cut down to its questions."""
    has_only_questions = len(first) > 1 and all(map(_QUESTION_NUMBER.fullmatch, first))
    has_only_phrases = all(" " in cell for cell in second)
    return has_only_questions and has_only_phrases and any("?" in cell for cell in second)


def is_surveymonkey(first: Sequence[str], second: Sequence[str]) -> bool:
    """Its second row has each question's parts, and nothing under the respondent's id."""
    if not second:
        return False
    if _OPEN_FILLER in second:
        return True
    starts_with_id = column_key(first[0]).replace(" ", "") == "respondentid" and not second[0]
    has_parts = any(part and not name for name, part in zip_longest(first, second))
    return starts_with_id and (has_parts or _CLOSED_FILLER in second)


def surveymonkey_names(
    first: Sequence[str], second: Sequence[str]
) -> tuple[list[str], list[tuple[str, ...]]]:
    """Each column's name and aliases. A question is written only above its first part."""
    names: list[str] = []
    aliases: list[tuple[str, ...]] = []
    question = ""
    for name, part in zip_longest(first, second, fillvalue=""):
        question = name or question
        if part in ("", _CLOSED_FILLER, _OPEN_FILLER):
            names.append(name)
            aliases.append(())
        else:
            names.append(f"{question} - {part}")
            aliases.append((question, part))
    return names, aliases
