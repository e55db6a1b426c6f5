"""Rated rows, summed up by group."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from ssr_panel.analysis.row_calibration import powered_estimate
from ssr_panel.analysis.summary import Floats, expected_points, net_promoter_score, pooled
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


def rows_by_group(names: Sequence[str] | None, count: int) -> dict[str | None, list[int]]:
    """In order of appearance. `North` and `north ` are one group, named as it was first spelt."""
    if names is None:
        return {None: list(range(count))}
    spelt: dict[str, str] = {}
    same = {name: spelt.setdefault(column_key(name), name) for name in dict.fromkeys(names)}
    rows: dict[str | None, list[int]] = {name: [] for name in spelt.values()}
    for row, name in enumerate(names):
        rows[same[name]].append(row)
    return rows


def summarise(
    name: str | None, distributions: Floats, weights: Floats, *, start: int, adjust: bool
) -> Group:
    """`distributions` has NaN for a row without a rating."""
    rated = np.isfinite(distributions[:, 0])
    counted = rated & (weights > 0)
    average = pooled(distributions[counted], weights[counted])
    better = None
    if adjust and counted.sum() >= SMALLEST_ADJUSTED_GROUP:
        better = adjusted(distributions[counted], weights[counted])
    shares = weights if weights.any() else np.ones(len(weights))

    def with_mean(each: Floats | None) -> tuple[tuple[float, ...] | None, float | None]:
        if each is None:
            return None, None
        return tuple(each.tolist()), float(expected_points(each, start))

    unrated = float(shares[~rated].sum() / shares.sum()) if len(shares) else 0.0
    return Group(
        name, len(rated), int(rated.sum()), unrated, *with_mean(average), *with_mean(better)
    )


def with_labels(group: Group, guesses: Floats, truth: Floats, weights: Floats, start: int) -> Group:
    """`adjusted` then rests on people's ratings, and covers the unrated rows too."""
    shares = None if group.distribution is None else np.array(group.distribution)
    if estimate := powered_estimate(guesses, truth, weights, start):
        shares, mean, interval = estimate
        group = replace(
            group, adjusted=tuple(shares.tolist()), adjusted_mean=mean, interval=interval
        )
    return replace(group, nps=None if shares is None else net_promoter_score(shares, start))
