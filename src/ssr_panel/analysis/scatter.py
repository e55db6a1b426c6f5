"""How far people's results may scatter about a calibration's line, judging by a few concepts."""

import numpy as np
from scipy.special import chdtri, ndtr

from ssr_panel.analysis.summary import Floats

CONFIDENCE = 0.85
# A modest scatter of locations, about 0.3 points of five, and how many concepts it counts for.
_PRIOR_SCATTER = 0.25
_PRIOR_CONCEPTS = 2


def scatter_limit(error: float, freedom: int, noise: float) -> float:
    """An upper confidence limit for a standard deviation that was estimated as `error`.

    A user has one set of concepts, and a few can lie close to the line by chance. So the limit is
    the larger of that from the concepts alone and that under a scaled inverse chi-squared prior,
    which can thus widen an interval but never narrow it. With q(f) as the 1 - CONFIDENCE quantile
    of chi-squared on f degrees of freedom, and m as the prior's concepts:

        squares = freedom * error^2
        limit^2 = max(squares / q(freedom), (squares + m * (prior^2 + noise)) / q(freedom + m))

    Args:
        error: The residuals' standard deviation.
        freedom: Its degrees of freedom.
        noise: The variance that the sampling of people gives a location.

    Reference: Gelman et al. (2013), Bayesian Data Analysis, section 2.6.
    """
    squares = freedom * error**2
    prior_squares = _PRIOR_CONCEPTS * (_PRIOR_SCATTER**2 + noise)
    alone = squares / chdtri(freedom, CONFIDENCE)
    with_prior = (squares + prior_squares) / chdtri(freedom + _PRIOR_CONCEPTS, CONFIDENCE)
    return float(np.sqrt(max(alone, with_prior)))


def sampling_noise(thresholds: Floats, bases: Floats | None) -> float:
    """The variance of an average concept's location that comes from asking only so many people.

    The location is read from the mean number of `thresholds` that a person passes: all of them for
    a mean, or one for a top-two share. By the delta method, with phi as the normal density:

        noise = variance of that number / sum(phi(thresholds))^2 * mean(1 / bases)

    It is 0 if the bases are unknown.

    Reference: Agresti (2013), Categorical Data Analysis, section 16.1.
    """
    if bases is None:
        return 0.0
    shares = np.diff(ndtr(thresholds), prepend=0, append=1)
    passed = np.arange(len(shares))
    variance = shares @ (passed - shares @ passed) ** 2
    steepness = np.exp(-(thresholds**2) / 2).sum() / np.sqrt(2 * np.pi)
    return float(variance / steepness**2 * np.mean(1 / np.fmax(bases, 1)))
