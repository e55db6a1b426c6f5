"""Survey statistics, with the persona as the unit.

Intervals cover the noise of the simulation only. They say nothing of how close it is to people.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]

ERROR_RATE = 0.05
# Two personas can agree exactly by chance, which would pass for certainty.
SMALLEST_BASE = 2.5
# The same answers, rated in other batches, differ by rounding. That must decide nothing.
TIE = 1e-6


@dataclass(frozen=True)
class Mean:
    value: float
    margin: float | None
    """Half the width of the interval. None where there are too few personas to tell."""
    variance: float = np.nan
    base: float = np.nan
    """The effective one."""


def expected_points(distributions: Floats, start: int = 1) -> Floats:
    """The mean rating, on a scale that counts from `start`, along the last axis."""
    return distributions @ np.arange(float(start), start + distributions.shape[-1])


def by_persona(ratings: Floats) -> Floats:
    """Average (..., samples, points) over the samples that were rated. NaN where none was."""
    rated = np.isfinite(ratings).sum(axis=-2)
    with np.errstate(invalid="ignore"):
        average: Floats = np.nansum(ratings, axis=-2) / rated
    return average


def pooled(distributions: Floats, weights: Floats) -> Floats | None:
    """The weighted average of (personas, points), over the personas who answered."""
    answered = np.isfinite(distributions[:, 0])
    if not answered.any():
        return None
    return np.average(distributions[answered], axis=0, weights=weights[answered])


def effective_base(weights: Floats) -> float:
    """Kish's: how many equally weighted personas would be as precise."""
    return float(weights.sum() ** 2 / (weights @ weights))


def t_reach(freedom: float, error_rate: float = ERROR_RATE) -> float:
    """How many standard errors a two-sided t interval reaches."""
    # SciPy takes longer to import than a few texts take to rate.
    from scipy.special import stdtrit

    return float(stdtrit(freedom, 1 - error_rate / 2))


def weighted_mean(
    values: Floats, weights: Floats, *, error_rate: float = ERROR_RATE
) -> Mean | None:
    """Over the finite values, with a t interval on the effective base."""
    answered = np.isfinite(values)
    if not answered.any():
        return None
    values, shares = values[answered], weights[answered] / weights[answered].sum()
    mean = float(shares @ values)
    base = effective_base(shares)
    if base < SMALLEST_BASE:
        return Mean(mean, None, np.nan, base)
    variance = float(shares**2 @ (values - mean) ** 2) * base / (base - 1)
    return Mean(mean, t_reach(base - 1, error_rate) * variance**0.5, variance, base)


def descending(means: Floats) -> list[int]:
    """Places from the highest mean down. Ties keep their order, and NaN comes last."""
    filled = np.nan_to_num(means, nan=-np.inf)
    higher = len(means) - np.sort(filled).searchsorted(filled + TIE, side="right")
    return list(np.argsort(higher, kind="stable").tolist())


def top_two(shares: Floats) -> float | None:
    # On two points, the top two are everyone.
    return float(shares[-2:].sum()) if len(shares) > 2 else None


def net_promoter_score(shares: Floats, start: int) -> float | None:
    """For calibrated shares from 0 to 10 only: a flat distribution alone scores -45."""
    return (
        float(100 * (shares[9:].sum() - shares[:7].sum()))
        if (start, len(shares)) == (0, 11)
        else None
    )
