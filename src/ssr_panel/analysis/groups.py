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
    """Shape (rows, points), with NaN for a row without a rating."""
    weights: Floats
    groups: np.ndarray
    """Each row's group, as `Grouping` numbers them."""


class Grouping:
    """In order of appearance. `North` and `north ` are one group, named as it was first spelt."""

    def __init__(self, names: Iterable[str | None]) -> None:
        self.names: list[str | None] = []
        self._number_of_spelling: dict[str | None, int] = {}
        number_of_key: dict[str, int] = {}
        for spelling in dict.fromkeys(names):
            key = column_key(spelling or "")
            if key not in number_of_key:
                number_of_key[key] = len(self.names)
                self.names.append(spelling)
            self._number_of_spelling[spelling] = number_of_key[key]

    def numbers(self, names: Iterable[str | None]) -> np.ndarray:
        """Each row's group, as a position in `self.names`."""
        return np.fromiter(map(self._number_of_spelling.__getitem__, names), np.int32)

    def rows(self, numbers: np.ndarray) -> list[np.ndarray]:
        """The positions of each group's rows, in order."""
        ends = np.bincount(numbers, minlength=len(self.names)).cumsum()
        return np.split(numbers.argsort(kind="stable"), ends)[:-1]


class _Totals(NamedTuple):
    """Each has the shape (groups,)."""

    rows: Floats
    rated_rows: Floats
    counted_rows: Floats
    """Those with a rating and a weight above 0."""
    weight: Floats
    rated_weight: Floats

    def unrated_share(self, group: int) -> float:
        if self.weight[group]:
            return float((self.weight[group] - self.rated_weight[group]) / self.weight[group])
        # A group whose weights are all 0 counts its rows instead.
        return float((self.rows[group] - self.rated_rows[group]) / max(self.rows[group], 1))


def summarise(
    names: Sequence[str | None],
    blocks: Callable[[], Iterable[Block]],
    *,
    start: int,
    points: int,
    adjust: bool,
) -> list[Group]:
    """Each group's distribution and mean. Over its rated rows, with weights w:

        distribution = sum(w * the row's distribution) / sum(w)

    Args:
        names: The groups.
        blocks: Called for each pass over the rows, so they need never be in memory together.
        start: The number of the scale's lowest point.
        points: The length of the scale.
        adjust: Whether to give large groups the estimate of `rating.ordinal.adjusted` too.
    """
    totals = _totals(blocks(), len(names))

    def average(factors: Floats) -> Floats:
        """Of each group's rows, times its factors and renormalised. Shapes (groups, points)."""
        sums = np.zeros((points, len(names)))
        for distributions, weights, groups in blocks():
            tilted = distributions.T * factors.T.take(groups, axis=1)
            weighted = tilted * (weights / tilted.sum(axis=0))
            is_rated = np.isfinite(distributions[:, 0])
            _add_by_group(sums, groups, np.where(is_rated, weighted, 0))
        return np.asarray((sums / np.where(totals.counted_rows, totals.rated_weight, 1)).T)

    plain_shares = average(np.ones((len(names), points)))
    is_adjusted = adjust & (totals.counted_rows >= SMALLEST_ADJUSTED_GROUP)
    adjusted_shares = adjusted(average, len(names), points) if is_adjusted.any() else plain_shares

    summaries = []
    for group, name in enumerate(names):
        distribution = mean = adjusted_distribution = adjusted_mean = None
        if totals.counted_rows[group]:
            distribution = tuple(plain_shares[group].tolist())
            mean = float(expected_points(plain_shares[group], start))
        if is_adjusted[group]:
            adjusted_distribution = tuple(adjusted_shares[group].tolist())
            adjusted_mean = float(expected_points(adjusted_shares[group], start))
        summaries.append(
            Group(
                group=name,
                rows=int(totals.rows[group]),
                n=int(totals.rated_rows[group]),
                unrated=totals.unrated_share(group),
                distribution=distribution,
                mean=mean,
                adjusted=adjusted_distribution,
                adjusted_mean=adjusted_mean,
            )
        )
    return summaries


def _totals(blocks: Iterable[Block], group_count: int) -> _Totals:
    totals = np.zeros((len(_Totals._fields), group_count))
    for distributions, weights, groups in blocks:
        is_rated = np.isfinite(distributions[:, 0])
        by_row = _Totals(
            rows=np.ones(len(is_rated)),
            rated_rows=is_rated.astype(float),
            counted_rows=(is_rated & (weights > 0)).astype(float),
            weight=weights,
            rated_weight=np.where(is_rated, weights, 0),
        )
        _add_by_group(totals, groups, np.array(by_row))
    return _Totals(*totals)


def _add_by_group(totals: Floats, groups: np.ndarray, columns: Floats) -> None:
    """Add `columns`, of shape (columns, rows), into `totals`, of shape (columns, groups)."""
    # `np.add.at` is fast in one dimension only.
    for total, column in zip(totals, columns, strict=True):
        np.add.at(total, groups, column)


def with_labels(group: Group, guesses: Floats, truth: Floats, weights: Floats, start: int) -> Group:
    """The group with `adjusted` resting on people's ratings, and covering its unrated rows too.

    The arrays are the group's rows, as `powered_estimate` takes them.
    """
    estimate = powered_estimate(guesses, truth, weights, start)
    if estimate is not None:
        return replace(
            group,
            adjusted=tuple(estimate.distribution.tolist()),
            adjusted_mean=estimate.mean,
            interval=estimate.interval,
            nps=net_promoter_score(estimate.distribution, start),
        )
    if group.distribution is None:
        return replace(group, nps=None)
    return replace(group, nps=net_promoter_score(np.array(group.distribution), start))
