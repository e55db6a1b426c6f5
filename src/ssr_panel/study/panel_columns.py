"""The columns of a user's table that may describe or weight a persona.

A customer file or a survey also holds names, addresses and ratings, and none of those may enter a
prompt.
"""

import re
from collections.abc import Sequence

from ssr_panel.errors import InputError
from ssr_panel.study.attributes import CORE_ATTRIBUTES, clean_column
from ssr_panel.study.respondents import RATING, demographics, respondents
from ssr_panel.tables.cells import bare, column_key
from ssr_panel.tables.read import Table

_RENAME_OR_LIST = "Rename its columns, or list those to use under `attributes`."
_LIKE_A_WEIGHT = re.compile(r"[+-]?[\d\s.,'’]*([eE][+-]?\d+)?%?")
_IDENTIFYING_HEADING = re.compile(
    r"(?!.*(brand|product|store|shop|segment)).*name.*|.*(e ?mail|phone|contact|address|itude).*"
    r"|ip|mobile( number)?"
)
_CONTACT_DETAILS = re.compile(
    r"\S@\S+\.\w"  # an e-mail address
    r"|\b\d{1,3}(\.\d{1,3}){3}\b"  # an IPv4 address
    r"|(\b[0-9a-f]{1,4}::?){3}"  # an IPv6 address
    r"|\d([ ()-]*\d){8}",  # a phone number
    re.I,
)


def listed_attributes(table: Table, extra: Sequence[str]) -> dict[str, list[str]]:
    """Of a list of people or of groups: the core attributes that it has, and the `extra` ones."""
    names = [name for name in CORE_ATTRIBUTES if table.has(name)] + list(extra)
    if not names:
        raise InputError(
            f"{table.name} has none of the columns {', '.join(CORE_ATTRIBUTES)}.", _RENAME_OR_LIST
        )
    for row in range(len(table.rows)):
        table.refuse_footer(row)
    columns = {}
    for name in names:
        attribute = column_key(name)
        columns[attribute] = clean_column(attribute, table.column(name), table.place)
    if not any(cells[-1] for cells in columns.values()):
        raise InputError(
            f"the last row has no {' or '.join(columns)}, as a total or a note would.",
            "Remove it, or fill it in.",
            place=table.place(-1),
        )
    return columns


def survey_attributes(
    table: Table, extra: Sequence[str], rated: Sequence[str]
) -> dict[str, list[str]]:
    """The same of a survey's respondents. `rated` names the study's concepts and questions."""
    columns = demographics(table)
    first_rows = respondents(table)
    for name in extra:
        headings = [bare(heading) for heading in table.source.headings(table.source.index(name))]
        cells = table.column(name)
        is_named_as_a_rating = any(_heads_ratings(heading, rated) for heading in headings)
        if is_named_as_a_rating or _varies_within_a_person(cells, first_rows):
            raise _not_for_prompts(name, "answers about the concepts")
        if any(_IDENTIFYING_HEADING.fullmatch(heading) for heading in headings):
            raise _not_for_prompts(name, "what could identify a person")
        columns[bare(name)] = cells
    if not columns:
        raise InputError(
            f"{table.name} has no age, gender, income, region or ethnicity.", _RENAME_OR_LIST
        )
    ages = set(columns.get("age", ())) - {""}
    if ages and all(re.fullmatch(r"\d", age) for age in ages):
        raise InputError(
            f"the ages in {table.name} are codes.", "Use the labels that they stand for."
        )
    for attribute, cells in columns.items():
        anonymous = ["" if _CONTACT_DETAILS.search(cell) else cell for cell in cells]
        columns[attribute] = clean_column(attribute, anonymous, table.place)
    return columns


def _heads_ratings(heading: str, rated: Sequence[str]) -> bool:
    return heading in RATING or any(f" {bare(name)} " in f" {heading} " for name in rated)


def _varies_within_a_person(cells: Sequence[str], first_rows: Sequence[int]) -> bool:
    return any(cell != cells[first] for cell, first in zip(cells, first_rows, strict=True))


def _not_for_prompts(column: str, contents: str) -> InputError:
    return InputError(
        f"the column '{column}' holds {contents}, which never enters a prompt.",
        "Remove it from `attributes`.",
    )


def read_weights(table: Table, name: str) -> list[float]:
    """An error never quotes a cell of text, since any private column can be named as weights."""
    for row, cell in enumerate(table.column(name)):
        if not _LIKE_A_WEIGHT.fullmatch(cell):
            raise InputError(
                f"this is not a valid {name}.", "Use a number of 0 or more.", place=table.place(row)
            )
    return table.weights(name)
