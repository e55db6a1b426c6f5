"""Draw a sequence of personas that is close to its population at every length."""

from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

from ssr_panel.study.population import AGE_BAND, Joint

_CANDIDATES = 48
# Margins come first. The finer groupings keep ages even within a band, and keep the attributes
# going together as they do in the population.
_MARGIN, _FINER = 1.0, 0.15
_YEARS_TO_A_GROUP = 4


def draw(tables: Sequence[Joint], size: int, seed: int) -> list[dict[str, str]]:
    """Each persona is the one, of a few random candidates, that the panel so far lacks most."""
    groups: list[list[NDArray[np.intp]]] = []
    importance: list[float] = []
    target: list[float] = []
    for table in tables:
        groups.append([])
        for values, weight in _groupings(table):
            group_of_row = np.unique(values, axis=0, return_inverse=True)[1]
            shares = np.bincount(group_of_row, table.shares)
            groups[-1].append(group_of_row + len(target))
            target += list(shares)
            importance += [weight] * len(shares)

    random = np.random.default_rng(seed)
    groups_of_row = [np.column_stack(each) for each in groups]
    edges = [np.cumsum(table.shares)[:-1] for table in tables]
    weights = np.array(importance)
    growth = weights * target
    shortfall = np.zeros_like(growth)
    personas = []
    for _ in range(size):
        shortfall += growth
        persona: dict[str, str] = {}
        for table, of_row, edge in zip(tables, groups_of_row, edges, strict=True):
            candidates = edge.searchsorted(random.random(_CANDIDATES))
            row = candidates[shortfall[of_row[candidates]].sum(axis=1).argmax()]
            shortfall[of_row[row]] -= weights[of_row[row]]
            persona |= {name: str(cells[row]) for name, cells in table.columns.items()}
        persona.pop(AGE_BAND, None)
        personas.append(persona)
    return personas


def _groupings(table: Joint) -> Iterator[tuple[NDArray[np.generic], float]]:
    margins = [cells for name, cells in table.columns.items() if name != "age"]
    for cells in margins:
        yield cells, _MARGIN
    yield np.column_stack(margins), _FINER
    if "age" in table.columns:
        yield table.columns["age"].astype(int) // _YEARS_TO_A_GROUP, _FINER
