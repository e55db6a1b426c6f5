"""A panel from the user's own list of people, or from the respondents of a survey."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from ssr_panel.errors import InputError
from ssr_panel.study.answer_choices import with_choices_joined
from ssr_panel.study.attributes import CORE_ATTRIBUTES, matches, nobody_matches
from ssr_panel.study.panel_columns import listed_attributes, read_weights, survey_attributes
from ssr_panel.study.real_responses import real_responses
from ssr_panel.study.respondents import (
    CONCEPT,
    RATING,
    RESPONDENT,
    first_column,
    respondents,
    weight_column,
)
from ssr_panel.study.schema import MOST_PERSONAS, Panel, Study
from ssr_panel.tables.cells import column_key
from ssr_panel.tables.read import RowLimit, Table, read_table

_EVERY_ROW = RowLimit(MOST_PERSONAS, "personas", "Set `size` to draw a sample from it.")


@dataclass(frozen=True)
class ListedPeople:
    """Everyone in the file, since a persona's number and id depend on those before it."""

    columns: Mapping[str, Sequence[str]]
    """Each attribute's cells, by row of the file."""
    rows: Sequence[int]
    """Each person's row."""
    weights: Sequence[float]
    """By person."""
    picked: NDArray[np.intp]
    """The people on the panel, in the file's order."""
    source: str
    """Where they came from, in words."""
    left_out: str | None
    """The rows that no person gave, in words."""

    def attributes_in(self, row: int) -> dict[str, str]:
        return {name: cells[row] for name, cells in self.columns.items()}


def pick_from_file(study: Study, path: Path, concepts: Sequence[str]) -> ListedPeople:
    """`path` is the panel's `file` or `survey`."""
    panel = study.panel
    table, left_out = real_responses(_read(study, path))
    table = with_choices_joined(table, wanted_alone=[*panel.attributes, *panel.filter])
    # A survey with a row for each rating would otherwise count each person many times.
    if panel.survey or _has_a_row_for_each_rating(table):
        rated = [*concepts, *(question.name for question in study.questions)]
        columns = survey_attributes(table, panel.attributes, rated)
        rows = sorted(set(respondents(table)))
    else:
        columns = listed_attributes(table, panel.attributes)
        rows = list(range(len(table.rows)))

    source = f"from {Path(table.name).name}"
    weights = [1.0] * len(rows)
    if weighted_by := _weighted_by(panel, table, columns):
        weight_of_row = read_weights(table, weighted_by)
        weights = [weight_of_row[row] for row in rows]
        source += f", weighted by its column {weighted_by}"

    is_eligible = (np.array(weights) > 0) & _pass_filter(panel, table, columns, rows)
    picked = _sample(panel, np.flatnonzero(is_eligible), table.name)
    return ListedPeople(columns, rows, weights, picked, source, left_out)


def _read(study: Study, path: Path) -> Table:
    panel = study.panel
    takes_every_row = panel.file and not panel.size and not panel.filter
    return read_table(
        study.find(path),
        expected=(*CORE_ATTRIBUTES, *panel.attributes),
        encoding=study.encoding,
        language=study.language,
        strict=not panel.survey,
        limit=_EVERY_ROW if takes_every_row else None,
    )


def _has_a_row_for_each_rating(table: Table) -> bool:
    return all(first_column(table, names) for names in (RESPONDENT, CONCEPT, RATING))


def _weighted_by(panel: Panel, table: Table, columns: Mapping[str, Sequence[str]]) -> str | None:
    # A column `weight` that the study lists under `attributes` describes the person.
    if "weight" in columns and not panel.weight:
        return None
    return weight_column(table, panel.weight)


def _pass_filter(
    panel: Panel, table: Table, columns: Mapping[str, Sequence[str]], rows: Sequence[int]
) -> NDArray[np.bool_]:
    """By person. A filter may also name a column that is no attribute."""
    passes = np.ones(len(rows), dtype=bool)
    for name, wanted in panel.filter.items():
        attribute = column_key(name)
        column = columns[attribute] if attribute in columns else table.column(name)
        cells = [column[row] for row in rows]
        values = list(dict.fromkeys(cells))
        # A column that stays out of prompts, such as addresses, stays out of errors too.
        quotable = values if attribute in columns else []
        for typed in wanted:
            if not any(matches(attribute, value, [typed]) for value in values):
                raise nobody_matches(attribute, typed, quotable)
        passes &= np.isin(cells, [value for value in values if matches(attribute, value, wanted)])
    return passes


def _sample(panel: Panel, eligible: NDArray[np.intp], file_name: str) -> NDArray[np.intp]:
    """A larger size keeps the people of a smaller one, and so their answers."""
    if not eligible.size:
        raise InputError(f"nobody in {file_name} passes the filter with a weight above 0.")
    size = panel.size or len(eligible)
    most = min(len(eligible), MOST_PERSONAS)
    if size > most:
        raise InputError(
            f"{file_name} can give at most {most:,} personas, not {size:,}.",
            "Set `size` to that or less.",
        )
    shuffled = np.random.default_rng(panel.seed).permutation(eligible)
    return np.sort(shuffled[:size])
