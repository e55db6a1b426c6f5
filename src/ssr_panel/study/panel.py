"""From the study's `panel` to its personas."""

import json
import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from hashlib import sha256
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from ssr_panel.errors import InputError
from ssr_panel.study.answer_choices import with_choices_joined
from ssr_panel.study.attributes import CORE_ATTRIBUTES, clean_column, matches
from ssr_panel.study.population import AGE_BAND, US_ADULTS, Joint, nobody_matches, shape_population
from ssr_panel.study.real_responses import real_responses
from ssr_panel.study.respondents import (
    CONCEPT,
    RATING,
    RESPONDENT,
    first_column,
    mirrored,
    respondents,
    weight_column,
)
from ssr_panel.study.sampling import draw
from ssr_panel.study.schema import MOST_PERSONAS, Panel, Study
from ssr_panel.tables.cells import column_key
from ssr_panel.tables.read import RowLimit, Table, read_table

DEFAULT_SIZE = 50
_EVERY_ROW = RowLimit(MOST_PERSONAS, "personas", "Set `size` to draw a sample from it.")
_LIKE_A_WEIGHT = re.compile(r"[+-]?[\d\s.,'’]*([eE][+-]?\d+)?%?")


@dataclass(frozen=True)
class Persona:
    number: int
    """Its place in the panel, or its row in the user's file, from 1."""
    id: str
    """Follows from the attributes, so that sorting a file of personas keeps its answers."""
    attributes: dict[str, str]
    weight: float


@dataclass(frozen=True)
class DrawnPanel:
    personas: tuple[Persona, ...]
    source: str
    """Where they came from, in words."""
    audience: str | None = None

    @property
    def weights(self) -> NDArray[np.float64]:
        return np.array([persona.weight for persona in self.personas])

    @property
    def attributes(self) -> list[str]:
        found = dict.fromkeys(name for persona in self.personas for name in persona.attributes)
        return [name for name in dict.fromkeys((*CORE_ATTRIBUTES, *found)) if name in found]


def draw_panel(study: Study, concepts: Sequence[str] = ()) -> DrawnPanel:
    panel = study.panel
    if listed := panel.file or panel.survey:
        expected, strict = (*CORE_ATTRIBUTES, *panel.attributes), not panel.survey
        takes_every_row = panel.file and not (panel.size or panel.filter)
        table = read_table(
            study.find(listed),
            expected=expected,
            encoding=study.encoding,
            language=study.language,
            strict=strict,
            limit=_EVERY_ROW if takes_every_row else None,
        )
        table, left_out = real_responses(table)
        table = with_choices_joined(table, wanted_alone=[*panel.attributes, *panel.filter])
        # A survey with a row for each rating would otherwise count each person many times.
        if panel.survey or all(first_column(table, it) for it in (RESPONDENT, CONCEPT, RATING)):
            columns = mirrored(
                table, panel.attributes, [*concepts, *(it.name for it in study.questions)]
            )
            rows = sorted(set(respondents(table)))
        else:
            columns, rows = _allowed_columns(panel, table), list(range(len(table.rows)))
        sample = _from_file(panel, table, columns, rows)
        if left_out:
            return replace(sample, source=f"{sample.source}, without {left_out}")
        return sample
    size = panel.size or DEFAULT_SIZE
    if not panel.demographics:
        return DrawnPanel(as_personas([{}] * size), "no demographics (a control)", panel.audience)

    count = panel.weight or "population"
    path = study.find(panel.population) if panel.population else US_ADULTS
    table = read_table(
        path,
        expected=(*CORE_ATTRIBUTES, *panel.attributes, count),
        encoding=study.encoding if panel.population else None,
        language=study.language,
    )
    base = Joint.of(_allowed_columns(panel, table), _weights(table, count))
    shares = {column_key(name): groups for name, groups in panel.shares.items()}
    filters = {column_key(name): wanted for name, wanted in panel.filter.items()}
    tables = shape_population(base, shares, filters)
    drawn = draw(tables, size, panel.seed)

    source = f"drawn from {path.name}" if panel.population else "drawn from US adults"
    if shares.keys() >= base.columns.keys() - {AGE_BAND}:
        source = f"drawn to the study's own shares of {', '.join(shares)}"
    elif shares:
        source += f", with the study's own shares of {', '.join(shares)}"
    if apart := [name for name, groups in shares.items() if not base.covers(name, list(groups))]:
        source += f" ({', '.join(apart)} drawn independently of the rest)"
    return DrawnPanel(as_personas(drawn), source + _describe_filter(panel), panel.audience)


def as_personas(
    rows: Iterable[Mapping[str, str]], weights: Sequence[float] | None = None
) -> tuple[Persona, ...]:
    seen: Counter[str] = Counter()
    personas = []
    for at, row in enumerate(rows):
        attributes = {name: value for name, value in row.items() if value}
        digest = sha256(json.dumps(attributes, sort_keys=True).encode()).hexdigest()[:10]
        seen[digest] += 1
        weight = weights[at] if weights else 1.0
        personas.append(Persona(at + 1, f"{digest}-{seen[digest]}", attributes, weight))
    return tuple(personas)


def _allowed_columns(panel: Panel, table: Table) -> dict[str, list[str]]:
    """Only these may enter a prompt: a customer file also holds names and addresses."""
    names = [*filter(table.has, CORE_ATTRIBUTES), *panel.attributes]
    if not names:
        raise InputError(
            f"{table.name} has none of the columns {', '.join(CORE_ATTRIBUTES)}. Rename its "
            "columns, or list those to use under `attributes`."
        )
    for row in range(len(table.rows)):
        table.refuse_footer(row)
    columns = {
        column_key(name): clean_column(column_key(name), table.column(name), table.place)
        for name in names
    }
    if not any(cells[-1] for cells in columns.values()):
        raise InputError(
            f"{table.place(-1)}: the last row has no {' or '.join(columns)}, as a total or a note "
            "would. Remove it, or fill it in."
        )
    return columns


def _from_file(
    panel: Panel, table: Table, columns: Mapping[str, list[str]], rows: Sequence[int]
) -> DrawnPanel:
    is_an_attribute = "weight" in columns and not panel.weight
    weight = None if is_an_attribute else weight_column(table, panel.weight, setting="`weight`")
    weights = _weights(table, weight) if weight else [1.0] * len(table.rows)
    described = ({name: cells[row] for name, cells in columns.items()} for row in rows)
    personas = as_personas(described, [weights[row] for row in rows])

    chosen = np.array([persona.weight > 0 for persona in personas])
    for name, wanted in panel.filter.items():
        attribute, cells = column_key(name), columns.get(column_key(name)) or table.column(name)
        values = list(dict.fromkeys(cells := [cells[row] for row in rows]))
        for each in wanted:
            if not any(matches(attribute, value, [each]) for value in values):
                # A column that stays out of prompts, such as addresses, stays out of errors too.
                raise nobody_matches(attribute, each, values if attribute in columns else ())
        chosen &= np.isin(cells, [value for value in values if matches(attribute, value, wanted)])
    eligible = np.flatnonzero(chosen)
    if not eligible.size:
        raise InputError(f"nobody in {table.name} passes the filter with a weight above 0.")
    size = panel.size or len(eligible)
    if size > (most := min(len(eligible), MOST_PERSONAS)):
        raise InputError(
            f"{table.name} can give at most {most:,} personas, not {size:,}. Set `size` to that "
            "or less."
        )
    picked = np.sort(np.random.default_rng(panel.seed).permutation(eligible)[:size])

    source = f"from {Path(table.name).name}" + (
        f", weighted by its column {weight}" if weight else ""
    )
    chosen_personas = tuple(personas[row] for row in picked)
    return DrawnPanel(chosen_personas, source + _describe_filter(panel), panel.audience)


def _weights(table: Table, name: str) -> list[float]:
    """An error never quotes a cell of text, since any private column can be named as weights."""
    for row, cell in enumerate(table.column(name)):
        if not _LIKE_A_WEIGHT.fullmatch(cell):
            raise InputError(
                f"{table.place(row)}: this is not a valid {name}. Use a number of 0 or more."
            )
    return table.weights(name)


def _describe_filter(panel: Panel) -> str:
    terms = [f"{name} {' or '.join(wanted)}" for name, wanted in panel.filter.items()]
    return f", limited to {' and '.join(terms)}" if terms else ""
