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
# The same answers, rated in other batches, differ by rounding. Smaller gaps than this are ties.
TIE = 1e-6


@dataclass(frozen=True)
class Mean:
    value: float
    margin: float | None
    """Half the width of the interval. None where there are too few personas to tell."""
    variance: float = np.nan
    """Of the mean itself: its standard error, squared."""
    base: float = np.nan
    """The effective base."""


def expected_points(distributions: Floats, start: int = 1) -> Floats:
    """The mean rating of each distribution, on a scale that counts from `start`.

        mean = sum over k of (start + k) * share[k]

    From shape (..., points) to (...).
    """
    return distributions @ np.arange(float(start), start + distributions.shape[-1])


def by_persona(ratings: Floats) -> Floats:
    """Each persona's distribution: the plain average of its samples that were rated.

    From shape (..., samples, points) to (..., points). NaN stands for no rating, in both.
    """
    rated = np.isfinite(ratings).sum(axis=-2)
    with np.errstate(invalid="ignore"):
        average: Floats = np.nansum(ratings, axis=-2) / rated
    return average


def pooled(distributions: Floats, weights: Floats) -> Floats | None:
    """The panel's distribution: the weighted average of the personas who answered.

    From shapes (personas, points) and (personas,) to (points,). None if nobody answered.
    """
    answered = np.isfinite(distributions[:, 0])
    if not answered.any():
        return None
    return np.average(distributions[answered], axis=0, weights=weights[answered])


def effective_base(weights: Floats) -> float:
    """How many equally weighted personas would be as precise as these, of shape (personas,).

        base = sum(w)^2 / sum(w^2)

    Reference: Kish (1965), Survey Sampling.
    """
    return float(weights.sum() ** 2 / (weights @ weights))


def t_critical(freedom: float, error_rate: float = ERROR_RATE) -> float:
    """How many standard errors a two-sided t interval reaches on each side.

    It is the 1 - error_rate / 2 quantile of Student's t, with `freedom` degrees of freedom.
    """
    # Importing SciPy is slow, and rating a few texts doesn't need it.
    from scipy.special import stdtrit

    return float(stdtrit(freedom, 1 - error_rate / 2))


def weighted_mean(
    values: Floats, weights: Floats, *, error_rate: float = ERROR_RATE
) -> Mean | None:
    """The mean of the finite values, and how far another draw of the panel could move it.

    With the weights w scaled to add up to 1, and n their effective base:

        mean = sum(w * x)
        variance = sum(w^2 * (x - mean)^2) * n / (n - 1)
        margin = t_critical(n - 1) * sqrt(variance)

    This is the linearised variance of a ratio estimator, with n in place of the count. With equal
    weights it gives the usual t interval. Both arrays have the shape (personas,). The result is
    None if no value is finite.

    Reference: Cochran (1977), Sampling Techniques.
    """
    answered = np.isfinite(values)
    if not answered.any():
        return None
    values = values[answered]
    shares = weights[answered] / weights[answered].sum()
    mean = float(shares @ values)
    base = effective_base(shares)
    if base < SMALLEST_BASE:
        return Mean(mean, margin=None, base=base)
    variance = float(shares**2 @ (values - mean) ** 2) * base / (base - 1)
    margin = t_critical(base - 1, error_rate) * variance**0.5
    return Mean(mean, margin, variance, base)


def order_by_mean(means: Floats) -> list[int]:
    """The positions of the means, from the highest down. Ties keep their order, and NaN is last."""
    filled = np.nan_to_num(means, nan=-np.inf)
    count_above = len(means) - np.sort(filled).searchsorted(filled + TIE, side="right")
    return list(np.argsort(count_above, kind="stable").tolist())


def top_two(shares: Floats) -> float | None:
    """The share on the two highest points, from shape (points,). None if there are only two."""
    if len(shares) <= 2:
        return None
    return float(shares[-2:].sum())


def net_promoter_score(shares: Floats, start: int) -> float | None:
    """Promoters less detractors, in percentage points. None unless the scale runs from 0 to 10.

        score = 100 * (share at 9 or 10 - share from 0 to 6)

    `shares` has the shape (points,). Give calibrated ones only: raw shares are too flat, and a flat
    distribution scores -45.

    Reference: Reichheld (2003), "The One Number You Need to Grow".
    """
    if start != 0 or len(shares) != 11:
        return None
    promoters = shares[9:].sum()
    detractors = shares[:7].sum()
    return float(100 * (promoters - detractors))
