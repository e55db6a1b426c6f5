"""Who answered a human survey: its respondents, and their attributes under whatever heading."""

import re
from collections.abc import Iterable, Sequence

from ssr_panel.errors import InputError
from ssr_panel.study.attributes import clean_column
from ssr_panel.tables.cells import bare
from ssr_panel.tables.read import Table

RESPONDENT = ("respondent", "respondent id", "respondentid", "responseid", "response id", "person")
CONCEPT = ("concept", "concept name", "product", "stimulus", "idea", "item")
RATING = ("rating", "score", "answer", "response", "value")

# In kilograms or pounds. Survey weights lie around 1, or stand for thousands of people.
_BODY_WEIGHTS = 30, 400

# A whole heading must match, so that a question about "Age Defy" is not taken for the age.
_ASKED = r"(q?\d+ )?(what is |whats )?(your )?"
_HEADINGS = {
    "age": rf"{_ASKED}(age( group| band| range)?|how old are you|.* includes your age)",
    "gender": rf"{_ASKED}(gender|sex)",
    "income": rf"{_ASKED}(total |annual |yearly |household |hh )*income( group| band| range)?",
    "region": rf"{_ASKED}(location )?(census |us )?region",
    "ethnicity": rf"{_ASKED}(race|ethnicity|race (or )?ethnicity)",
}
_IDENTIFYING = re.compile(
    r"(?!.*(brand|product|store|shop|segment)).*name.*|.*(e ?mail|phone|contact|address|itude).*"
    r"|ip|mobile( number)?"
)
_CONTACT = re.compile(
    r"\S@\S+\.\w|\b\d{1,3}(\.\d{1,3}){3}\b|(\b[0-9a-f]{1,4}::?){3}|\d([ ()-]*\d){8}", re.I
)


def first_column(table: Table, names: Iterable[str]) -> str | None:
    return next(filter(table.has, names), None)


def respondents(table: Table) -> list[int]:
    """For each row, the first row of the same person."""
    name = first_column(table, (*RESPONDENT, "participant", "id"))
    first: dict[str, int] = {}
    ids = table.column(name) if name else [""] * len(table.rows)
    return [first.setdefault(each, row) if each else row for row, each in enumerate(ids)]


def weight_column(table: Table, stated: str | None, *, setting: str) -> str | None:
    """The column that the user `stated` with `setting`, or else the one named weight."""
    if stated:
        return None if stated.casefold() == "none" and not table.has(stated) else stated
    if not table.has("weight"):
        return None
    cells = table.column("weight")
    numbers = [int(found[0]) for cell in cells if (found := re.match(r"\d+(?![.,]\d{3})", cell))]
    lightest, heaviest = _BODY_WEIGHTS
    like_bodies = sum(lightest <= number <= heaviest for number in numbers) > len(numbers) / 2
    if (like_bodies and len(set(cells)) > 1) or first_column(table, ("height", "bmi")):
        raise InputError(
            f"the column 'weight' in {table.name} could be body weight or a survey weight. Give "
            f"{setting} as weight to weight the results by it, or as none to leave it out."
        )
    return "weight"


def demographics(table: Table) -> dict[str, list[str]]:
    """The core attributes, as their cells stand."""
    source, found = table.source, {}
    for attribute, pattern in _HEADINGS.items():
        columns = [
            at
            for at in range(len(source.header))
            for heading in source.headings(at)
            if re.fullmatch(pattern, bare(heading))
        ]
        if columns:
            found[attribute] = table.column(columns[0])
    return found


def mirrored(table: Table, extra: Sequence[str], asked: Sequence[str]) -> dict[str, list[str]]:
    """What may be told to a model of each row's respondent. `asked` names what was rated."""
    columns, source, people = demographics(table), table.source, respondents(table)
    for name in extra:
        at, cells = source.index(name), table.column(name)
        headings = list(map(bare, source.headings(at)))
        is_rating = any(
            heading in RATING or f" {bare(concept)} " in f" {heading} "
            for heading in headings
            for concept in asked
        ) or any(cell != cells[first] for cell, first in zip(cells, people, strict=True))
        if is_rating or any(map(_IDENTIFYING.fullmatch, headings)):
            kind = "answers about the concepts" if is_rating else "what could identify a person"
            raise InputError(
                f"the column '{name}' holds {kind}, which never enters a prompt. Remove it from "
                "`attributes`."
            )
        columns[bare(name)] = cells
    if not columns:
        raise InputError(
            f"{table.name} has no age, gender, income, region or ethnicity. Rename its columns, or "
            "list those to use under `attributes`."
        )
    if (
        re.fullmatch(r"(\d ?)+", " ".join(set(columns.get("age", ())) - {""}))
        and max(map(len, columns["age"])) == 1
    ):
        raise InputError(f"the ages in {table.name} are codes. Use the labels that they stand for.")
    for attribute, cells in columns.items():
        anonymous = ["" if _CONTACT.search(cell) else cell for cell in cells]
        columns[attribute] = clean_column(attribute, anonymous, table.place)
    return columns
