"""Rated rows, summed up by group."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from ssr_panel.analysis.row_calibration import powered_estimate
from ssr_panel.analysis.summary import Floats, expected_points, net_promoter_score
from ssr_panel.rating.ordinal import SMALLEST_ADJUSTED_GROUP, adjusted
from ssr_panel.tables.cells import column_key


@dataclass(frozen=True)
class Group:
    """Shares are weighted fractions, and what can't be computed is None."""

    group: str | None
    rows: int
    n: int
    """Rows with a rating."""
    unrated: float
    """The share without one. Those rows may differ from the rest."""
    distribution: tuple[float, ...] | None
    mean: float | None
    adjusted: tuple[float, ...] | None
    """A better estimate of the group's distribution than the average of its rows."""
    adjusted_mean: float | None
    interval: tuple[float, float] | None = None
    """95%, for `adjusted_mean`. This and the rest need a calibration."""
    nps: float | None = None


class Block(NamedTuple):
    """Some of the rows."""

    distributions: Floats
    """NaN for a row without a rating."""
    weights: Floats
    groups: np.ndarray
    """As `Grouping` numbers them."""


class Grouping:
    """In order of appearance. `North` and `north ` are one group, named as it was first spelt."""

    def __init__(self, names: Iterable[str | None]) -> None:
        spelt: dict[str, tuple[int, str | None]] = {}
        self._numbers = {
            name: spelt.setdefault(column_key(name or ""), (len(spelt), name))[0]
            for name in dict.fromkeys(names)
        }
        self.names = [name for _, name in spelt.values()]

    def numbers(self, names: Iterable[str | None]) -> np.ndarray:
        return np.fromiter(map(self._numbers.__getitem__, names), np.int32)

    def rows(self, numbers: np.ndarray) -> list[np.ndarray]:
        ends = np.bincount(numbers, minlength=len(self.names)).cumsum()
        return np.split(numbers.argsort(kind="stable"), ends)[:-1]


def summarise(
    names: Sequence[str | None],
    blocks: Callable[[], Iterable[Block]],
    *,
    start: int,
    points: int,
    adjust: bool,
) -> list[Group]:
    """`blocks` is called for each pass over the rows, so they need never be in memory together."""
    tallies = np.zeros((5, len(names)))
    for distributions, weights, groups in blocks():
        rated = np.isfinite(distributions[:, 0])
        columns = np.ones(len(rated)), rated, rated & (weights > 0), weights, weights * rated
        _add_by_group(tallies, groups, np.array(columns))
    rows, rated, counted, weight, rated_weight = tallies

    def average(factors: Floats) -> Floats:
        totals = np.zeros((points, len(names)))
        for distributions, weights, groups in blocks():
            tilted = distributions.T * factors.T.take(groups, axis=1)
            shares = tilted * (weights / tilted.sum(axis=0))
            _add_by_group(totals, groups, np.where(np.isfinite(distributions[:, 0]), shares, 0))
        return np.asarray((totals / np.where(counted, rated_weight, 1)).T)

    def with_mean(each: Floats | None) -> tuple[tuple[float, ...] | None, float | None]:
        if each is None:
            return None, None
        return tuple(each.tolist()), float(expected_points(each, start))

    plain = average(np.ones((len(names), points)))
    is_adjusted = adjust & (counted >= SMALLEST_ADJUSTED_GROUP)
    better = adjusted(average, len(names), points) if is_adjusted.any() else plain
    # A group whose weights are all 0 counts its rows instead.
    unrated = np.where(weight, weight - rated_weight, rows - rated)
    unrated /= np.where(weight, weight, np.maximum(rows, 1))
    return [
        Group(
            name,
            int(rows[at]),
            int(rated[at]),
            float(unrated[at]),
            *with_mean(plain[at] if counted[at] else None),
            *with_mean(better[at] if is_adjusted[at] else None),
        )
        for at, name in enumerate(names)
    ]


def _add_by_group(totals: Floats, groups: np.ndarray, columns: Floats) -> None:
    # NumPy has a fast way to do this in one dimension only.
    for total, column in zip(totals, columns, strict=True):
        np.add.at(total, groups, column)


def with_labels(group: Group, guesses: Floats, truth: Floats, weights: Floats, start: int) -> Group:
    """`adjusted` then rests on people's ratings, and covers the unrated rows too."""
    shares = None if group.distribution is None else np.array(group.distribution)
    if estimate := powered_estimate(guesses, truth, weights, start):
        shares, mean, interval = estimate
        group = replace(
            group, adjusted=tuple(shares.tolist()), adjusted_mean=mean, interval=interval
        )
    return replace(group, nps=None if shares is None else net_promoter_score(shares, start))
