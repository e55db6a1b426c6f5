"""Learning from a few concepts what people would say of the next one.

The model is an ordered probit. Each concept has a location on a hidden scale, which thresholds cut
into the points. With Phi as the normal distribution function:

    people's share at or below point k = Phi(thresholds[k] - location)
    location = level + slope * (synthetic mean - centre)

Reference: McCullagh (1980), "Regression Models for Ordinal Data".
"""

from dataclasses import dataclass

import numpy as np
from scipy.special import ndtr, ndtri

from ssr_panel.analysis.agreement import ks_similarity, others_average
from ssr_panel.analysis.summary import (
    Floats,
    expected_points,
    net_promoter_score,
    t_critical,
    top_two,
)
from ssr_panel.study.calibration import Errors, Fit
from ssr_panel.surveys.results import HumanResults

COVERAGE = 0.9
# The slope is pulled toward that of a modest correlation, as if by this many more concepts.
_PRIOR_CORRELATION = 0.5
_PRIOR_CONCEPTS = 4
# A point that nobody chose would put a threshold at infinity, or two in the same place.
_SMALLEST_SHARE = 0.002
# The grid on which a mean is turned back into a location.
_LOCATIONS = np.linspace(-6, 6, 1201)


@dataclass(frozen=True)
class Forecast:
    """What people would say of a concept, with intervals for a survey like the one fitted on."""

    distribution: tuple[float, ...]
    mean: float
    top2: float | None
    prediction_interval: tuple[float, float] | None
    top2_prediction_interval: tuple[float, float] | None
    extrapolated: bool
    nps: float | None


def fit(synthetic: Floats, human: HumanResults) -> Fit:
    """The line from the synthetic means to people's results, and how far people scatter about it.

    The thresholds come from people's average distribution. Each concept's location is the one that
    gives people's mean, or their top-two share if there are no means. The line passes through the
    average of the synthetic means and of the locations. Over n concepts:

        error = sqrt(sum((location - line)^2) / (n - 2))

    Args:
        synthetic: Distributions, of shape (concepts, points).
        human: People's results for the same concepts.
    """
    means = expected_points(synthetic, human.start)
    count = len(synthetic)
    # A file with only means or top-two boxes says nothing of the shape.
    thresholds = _thresholds(synthetic if human.shares is None else human.shares)

    locations_by_mean = locations_by_top2 = None
    if human.means is not None:
        means_on_grid = expected_points(_shares(thresholds, _LOCATIONS), human.start)
        locations_by_mean = np.interp(human.means, means_on_grid, _LOCATIONS)
    if human.top2 is not None:
        locations_by_top2 = thresholds[-2] + ndtri(np.clip(human.top2, 0.01, 0.99))
    locations = np.asarray(locations_by_top2 if locations_by_mean is None else locations_by_mean)

    level = locations.mean()
    deviations = means - means.mean()
    spread = float((deviations**2).sum())
    both_vary = spread > 1e-12 and locations.std() > 1e-9
    slope = _steadied_slope(means, locations) if both_vary else 0.0

    def error_of(observed: Floats | None) -> float | None:
        if observed is None:
            return None
        residuals = observed - level - slope * deviations
        return float(np.sqrt((residuals**2).sum() / (count - 2)))

    return Fit(
        thresholds=tuple(thresholds.tolist()),
        level=float(level),
        slope=slope,
        centre=float(means.mean()),
        concepts=count,
        synthetic_range=(float(means.min()), float(means.max())),
        synthetic_spread=spread,
        mean_error=error_of(locations_by_mean),
        top2_error=error_of(locations_by_top2),
    )


def _thresholds(distributions: Floats) -> Floats:
    """Those with which a location of 0 gives the average distribution. Shape (points - 1,)."""
    average = np.maximum(distributions.mean(axis=0), _SMALLEST_SHARE)
    thresholds: Floats = ndtri((average / average.sum()).cumsum()[:-1])
    return thresholds


def _steadied_slope(x: Floats, y: Floats) -> float:
    """The least-squares slope, r * sd(y) / sd(x), with r pulled toward the prior. At least 0."""
    count = len(x)
    evidence = np.corrcoef(x, y)[0, 1] * count + _PRIOR_CORRELATION * _PRIOR_CONCEPTS
    correlation = evidence / (count + _PRIOR_CONCEPTS)
    return max(0.0, float(correlation * y.std() / x.std()))


def forecast(fitted: Fit, synthetic_mean: float, start: int) -> Forecast:
    """What people would say of a new concept, and where 90% of such surveys would land.

    The interval is a regression's prediction interval for the location, in which the prior's
    concepts steady the slope. For a fit on n concepts, and d = synthetic mean - centre:

        variance = 1 + 1 / n + d^2 / synthetic_spread * n / (n + prior concepts)
        interval = location ± t(n - 2) * error * sqrt(variance)

    Its ends are then turned into means, or top-two shares.

    Reference: Draper and Smith (1998), Applied Regression Analysis, for the interval without the
    prior.
    """
    thresholds = np.array(fitted.thresholds)
    count = fitted.concepts
    deviation = synthetic_mean - fitted.centre
    location = fitted.level + fitted.slope * deviation
    shares = _shares(thresholds, np.array(location))

    doubt_in_slope = deviation**2 / max(fitted.synthetic_spread, 1e-12) * count
    variance = 1 + 1 / count + doubt_in_slope / (count + _PRIOR_CONCEPTS)
    reach = t_critical(count - 2, 1 - COVERAGE) * np.sqrt(variance) * np.array([-1, 1])
    mean_interval = top2_interval = None
    if fitted.mean_error is not None:
        ends = location + reach * fitted.mean_error
        mean_interval = tuple(expected_points(_shares(thresholds, ends), start).tolist())
    if fitted.top2_error is not None:
        ends = location + reach * fitted.top2_error
        top2_interval = tuple(ndtr(ends - thresholds[-2]).tolist())

    lowest, highest = fitted.synthetic_range
    is_in_range = lowest - 1e-9 <= synthetic_mean <= highest + 1e-9
    return Forecast(
        distribution=tuple(shares.tolist()),
        mean=float(expected_points(shares, start)),
        top2=top_two(shares),
        prediction_interval=mean_interval,
        top2_prediction_interval=top2_interval,
        extrapolated=not is_in_range,
        nps=net_promoter_score(shares, start),
    )


def cross_validate(synthetic: Floats, human: HumanResults) -> tuple[Errors, Errors | None]:
    """How well a calibration predicts a concept that it has not seen, leaving out one at a time.

    Args:
        synthetic: Distributions, of shape (concepts, points).
        human: People's results for the same concepts.

    Returns:
        The mean of |prediction - people's result|, and the mean `ks_similarity` if people's
        distributions are known.

    Reference: Stone (1974), "Cross-Validatory Choice and Assessment of Statistical Predictions".
    """
    forecasts = []
    for left_out, mean in enumerate(expected_points(synthetic, human.start)):
        others = np.arange(len(synthetic)) != left_out
        fitted = fit(synthetic[others], human.only(others))
        forecasts.append(forecast(fitted, mean, human.start).distribution)
    calibrated = np.array(forecasts)

    def mean_error(predicted: Floats) -> float:
        return float(np.abs(predicted - human.values).mean())

    errors = Errors(
        calibrated=mean_error(human.measured(calibrated)),
        raw=mean_error(human.measured(synthetic)),
        constant=mean_error(others_average(human.values)),
    )
    if human.shares is None:
        return errors, None
    similarities = Errors(
        calibrated=float(np.mean(ks_similarity(calibrated, human.shares))),
        raw=float(np.mean(ks_similarity(synthetic, human.shares))),
        constant=float(np.mean(ks_similarity(others_average(human.shares), human.shares))),
    )
    return errors, similarities


def _shares(thresholds: Floats, locations: Floats) -> Floats:
    """The distribution at each location: from shape (...) to (..., points)."""
    cumulative = ndtr(thresholds - locations[..., None])
    return np.diff(cumulative, prepend=0, append=1)
