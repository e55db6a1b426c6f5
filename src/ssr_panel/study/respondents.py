"""Who answered a human survey: its respondents, and their attributes under whatever heading."""

import re
from collections.abc import Iterable, Sequence

from ssr_panel.errors import InputError, Message, Setting
from ssr_panel.tables.cells import bare
from ssr_panel.tables.read import Table

RESPONDENT = ("respondent", "respondent id", "respondentid", "responseid", "response id", "person")
CONCEPT = ("concept", "concept name", "product", "stimulus", "idea", "item")
RATING = ("rating", "score", "answer", "response", "value")

# In kilograms or pounds. Survey weights lie around 1, or stand for thousands of people.
_LIGHTEST_BODY, _HEAVIEST_BODY = 30, 400
_LEADING_NUMBER = re.compile(r"\d+(?![.,]\d{3})")

# A whole heading must match, so that a question about "Age Defy" is not taken for the age.
_ASKED = r"(q?\d+ )?(what is |whats )?(your )?"
_HEADINGS = {
    "age": rf"{_ASKED}(age( group| band| range)?|how old are you|.* includes your age)",
    "gender": rf"{_ASKED}(gender|sex)",
    "income": rf"{_ASKED}(total |annual |yearly |household |hh )*income( group| band| range)?",
    "region": rf"{_ASKED}(location )?(census |us )?region",
    "ethnicity": rf"{_ASKED}(race|ethnicity|race (or )?ethnicity)",
}


def first_column(table: Table, names: Iterable[str]) -> str | None:
    """The first of the names that the table has as a column."""
    return next((name for name in names if table.has(name)), None)


def respondents(table: Table) -> list[int]:
    """For each row, the first row of the same person. A row with no id is a person of its own."""
    id_column = first_column(table, (*RESPONDENT, "participant", "id"))
    if not id_column:
        return list(range(len(table.rows)))
    first_row_of: dict[str, int] = {}
    return [
        first_row_of.setdefault(person, row) if person else row
        for row, person in enumerate(table.column(id_column))
    ]


def weight_column(
    table: Table, stated: str | None, *, setting: Setting | None = None
) -> str | None:
    """The column that the user `stated`, or else the one named weight.

    They state it with `setting`. Without one, it is the key `weight` of a study file.
    """
    if stated:
        wants_no_weights = stated.casefold() == "none" and not table.has(stated)
        return None if wants_no_weights else stated
    if not table.has("weight"):
        return None
    if _like_body_weights(table.column("weight")) or first_column(table, ("height", "bmi")):
        raise InputError(
            f"the column 'weight' in {table.name} could be body weight or a survey weight.",
            Message(
                "Give ",
                setting or "`weight`",
                " as weight to weight the results by it, or as none to leave it out.",
            ),
        )
    return "weight"


def _like_body_weights(cells: Sequence[str]) -> bool:
    found = [_LEADING_NUMBER.match(cell) for cell in cells]
    numbers = [int(number[0]) for number in found if number]
    in_range = [number for number in numbers if _LIGHTEST_BODY <= number <= _HEAVIEST_BODY]
    return len(in_range) > len(numbers) / 2 and len(set(cells)) > 1


def demographics(table: Table) -> dict[str, list[str]]:
    """The core attributes, as their cells stand."""
    found = {}
    for attribute, pattern in _HEADINGS.items():
        column = _first_column_headed(table, pattern)
        if column is not None:
            found[attribute] = table.column(column)
    return found


def _first_column_headed(table: Table, pattern: str) -> int | None:
    for column in range(len(table.source.header)):
        if any(re.fullmatch(pattern, bare(heading)) for heading in table.source.headings(column)):
            return column
    return None
