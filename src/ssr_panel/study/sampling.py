"""Draw a sequence of personas that is close to its population at every length."""

from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

from ssr_panel.study.population import AGE_BAND, Joint

_CANDIDATES = 48
# Each attribute's own shares matter most. The finer groupings keep ages even within a band, and
# keep the attributes going together as they do in the population.
_IMPORTANCE_OF_A_MARGIN = 1.0
_IMPORTANCE_OF_A_FINER_GROUPING = 0.15
_YEARS_TO_A_GROUP = 4


def draw(tables: Sequence[Joint], size: int, seed: int) -> list[dict[str, str]]:
    """Each persona is the one, of a few random candidates, that the panel so far lacks most.

    A group's shortfall is the number of personas that its share calls for by now, less those that
    it has, times its importance. Stored answers belong to these personas, so the order of the
    random draws must not change.
    """
    groups_by_table, shares, importance = _number_groups(tables)
    # A random number from 0 to 1 falls between two edges, and so picks a row by its share.
    edges_by_table = [np.cumsum(table.shares)[:-1] for table in tables]
    due_for_each_persona = importance * shares
    shortfall = np.zeros_like(shares)
    random = np.random.default_rng(seed)
    personas = []
    for _ in range(size):
        shortfall += due_for_each_persona
        persona: dict[str, str] = {}
        for table, groups, edges in zip(tables, groups_by_table, edges_by_table, strict=True):
            candidates = edges.searchsorted(random.random(_CANDIDATES))
            need = shortfall[groups[candidates]].sum(axis=1)
            row = candidates[need.argmax()]
            shortfall[groups[row]] -= importance[groups[row]]
            persona |= {name: str(cells[row]) for name, cells in table.columns.items()}
        persona.pop(AGE_BAND, None)
        personas.append(persona)
    return personas


def _number_groups(
    tables: Sequence[Joint],
) -> tuple[list[NDArray[np.intp]], NDArray[np.float64], NDArray[np.float64]]:
    """Number the groups of all tables in one series.

    Returns:
        For each table, the groups that its rows are in, with the shape (rows, groupings). Then
        each group's share of the population, and each group's importance.
    """
    groups_by_table = []
    shares: list[float] = []
    importance: list[float] = []
    for table in tables:
        groups = []
        for values, grouping_importance in _groupings(table):
            _, group_of_row = np.unique(values, axis=0, return_inverse=True)
            group_shares = np.bincount(group_of_row, table.shares)
            groups.append(group_of_row + len(shares))
            shares.extend(group_shares)
            importance.extend([grouping_importance] * len(group_shares))
        groups_by_table.append(np.column_stack(groups))
    return groups_by_table, np.array(shares), np.array(importance)


def _groupings(table: Joint) -> Iterator[tuple[NDArray[np.generic], float]]:
    """Each way to group the rows: a value for every row, and the grouping's importance."""
    margins = [cells for name, cells in table.columns.items() if name != "age"]
    for cells in margins:
        yield cells, _IMPORTANCE_OF_A_MARGIN
    yield np.column_stack(margins), _IMPORTANCE_OF_A_FINER_GROUPING
    if "age" in table.columns:
        years = table.columns["age"].astype(int)
        yield years // _YEARS_TO_A_GROUP, _IMPORTANCE_OF_A_FINER_GROUPING
