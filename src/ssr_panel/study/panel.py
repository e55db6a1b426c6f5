"""From the study's `panel` to its personas."""

import json
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from hashlib import sha256
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from ssr_panel.errors import InputError
from ssr_panel.study.attributes import CORE_ATTRIBUTES, age_range
from ssr_panel.study.panel_from_file import pick_from_file
from ssr_panel.study.panel_from_population import draw_from_population
from ssr_panel.study.schema import Panel, Study
from ssr_panel.tables.cells import column_key

DEFAULT_SIZE = 50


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
    population: str = "People"
    """Whom they stand for, as the subject of a sentence in a prompt."""
    limits: dict[str, str] = field(default_factory=dict)
    """The study's filter: the values that are wanted of each attribute, in words."""

    @property
    def weights(self) -> NDArray[np.float64]:
        return np.array([persona.weight for persona in self.personas])

    @property
    def attributes(self) -> list[str]:
        """Those that any persona has, with the core ones first."""
        found = dict.fromkeys(name for persona in self.personas for name in persona.attributes)
        core = [name for name in CORE_ATTRIBUTES if name in found]
        return core + [name for name in found if name not in CORE_ATTRIBUTES]


def draw_panel(study: Study, concepts: Sequence[str] = ()) -> DrawnPanel:
    """The names of the `concepts` keep a survey's ratings of them out of the personas."""
    panel = study.panel
    _check_ages(panel)
    if path := panel.file or panel.survey:
        return _listed_panel(study, path, concepts)
    size = panel.size or DEFAULT_SIZE
    if not panel.demographics:
        return DrawnPanel(as_personas([{}] * size), "no demographics (a control)", panel.audience)
    drawn, source = draw_from_population(study, size)
    return DrawnPanel(as_personas(drawn), source + _describe_filter(panel), panel.audience)


def described_for_odds(drawn: DrawnPanel, panel: Panel) -> DrawnPanel:
    """A filter on a column that stays out of the personas' prompts stays out of this one too."""
    wanted = {column_key(name): " or ".join(values) for name, values in panel.filter.items()}
    limits = {name: wanted[name] for name in drawn.attributes if name in wanted}
    is_own = panel.file or panel.survey or panel.population or not panel.demographics
    return replace(drawn, population="People" if is_own else "US adults", limits=limits)


def _check_ages(panel: Panel) -> None:
    bands = [
        band for name in panel.filter if column_key(name) == "age" for band in panel.filter[name]
    ]
    for band in bands:
        try:
            age_range(band)
        except InputError as error:
            raise InputError(error.cause, error.fix, location=("filter", "age")) from None


def _listed_panel(study: Study, path: Path, concepts: Sequence[str]) -> DrawnPanel:
    people = pick_from_file(study, path, concepts)
    everyone = as_personas(map(people.attributes_in, people.rows), people.weights)
    personas = tuple(everyone[person] for person in people.picked)
    source = people.source + _describe_filter(study.panel)
    if people.left_out:
        source += f", without {people.left_out}"
    return DrawnPanel(personas, source, study.panel.audience)


def as_personas(
    rows: Iterable[Mapping[str, str]], weights: Sequence[float] | None = None
) -> tuple[Persona, ...]:
    """An id is a digest of the attributes, and a count that tells identical people apart."""
    seen: Counter[str] = Counter()
    personas = []
    for index, row in enumerate(rows):
        attributes = {name: value for name, value in row.items() if value}
        digest = sha256(json.dumps(attributes, sort_keys=True).encode()).hexdigest()[:10]
        seen[digest] += 1
        weight = weights[index] if weights else 1.0
        personas.append(Persona(index + 1, f"{digest}-{seen[digest]}", attributes, weight))
    return tuple(personas)


def _describe_filter(panel: Panel) -> str:
    terms = [f"{name} {' or '.join(wanted)}" for name, wanted in panel.filter.items()]
    return f", limited to {' and '.join(terms)}" if terms else ""
