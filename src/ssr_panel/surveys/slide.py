"""The slide layout: a row for each concept, with only its top-two box or its mean."""

from collections.abc import Sequence

from ssr_panel.errors import InputError
from ssr_panel.study.respondents import first_column
from ssr_panel.surveys import scale_length
from ssr_panel.surveys.figures import MEAN, TOP_TWO, bases_of, numbers, refuse_repeated_concepts
from ssr_panel.surveys.labels import Coding
from ssr_panel.surveys.results import Floats, HumanResults, Ints
from ssr_panel.surveys.survey_file import SurveyFile
from ssr_panel.tables.cells import bare
from ssr_panel.tables.read import Table


def is_slide(table: Table) -> bool:
    return bool(first_column(table, MEAN) or _top_two_column(table))


def read_slide(
    survey: SurveyFile, question: int, rows: Sequence[int], stimuli: Ints
) -> HumanResults:
    table, coding = survey.table, survey.coding(question)
    refuse_repeated_concepts(table, stimuli)
    results = HumanResults(
        stimuli,
        coding.start,
        bases_of(table, rows),
        means=_means(table, rows, coding),
        top2=_top_two_shares(table, rows, coding),
    )
    return survey.with_scale(results, question, coding)


def _top_two_column(table: Table) -> str | None:
    return next((name for name in table.source.header if TOP_TWO.fullmatch(bare(name))), None)


def _means(table: Table, rows: Sequence[int], coding: Coding) -> Floats | None:
    name = first_column(table, MEAN)
    if not name:
        return None
    means = numbers(table, rows, name, counts=False)
    low, high = coding.start, coding.end
    if means.min() < low or means.max() > high:
        raise InputError(
            f"A mean in {table.name} is not from {low} to {high}.", scale_length.LIST_THE_LABELS
        )
    points = len(coding.labels)
    evidence = scale_length.in_means(means.max(), points)
    if evidence and not coding.stated:
        raise scale_length.shorter_scale(table.name, evidence, low, points)
    return low + high - means if coding.reverse else means


def _top_two_shares(table: Table, rows: Sequence[int], coding: Coding) -> Floats | None:
    name = _top_two_column(table)
    if not name:
        return None
    shares = numbers(table, rows, name, counts=False)
    if coding.reverse:
        raise InputError(
            "A top-two box can't be turned.", f"Give {table.name} the two best points."
        )
    if shares.max() > 1 or "%" in table.column(name)[rows[0]]:
        shares = shares / 100
    if shares.max() > 1 or shares.min() < 0 or len(coding.labels) < 3:
        raise InputError(f"'{name}' in {table.name} is not a share.", "Give it from 0% to 100%.")
    return shares
