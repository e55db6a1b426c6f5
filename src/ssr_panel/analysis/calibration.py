"""Learning from a few concepts what people would say of the next one.

The model is an ordered probit. Each concept has a location on a hidden scale, which thresholds cut
into the points. With Phi as the normal distribution function:

    people's share at or below point k = Phi(thresholds[k] - location)
    location = level + slope * (synthetic mean - centre)

Reference: McCullagh (1980), "Regression Models for Ordinal Data".
"""

from dataclasses import dataclass, replace

import numpy as np
from scipy.special import ndtr, ndtri

from ssr_panel.analysis.agreement import ks_similarity, others_average
from ssr_panel.analysis.scatter import sampling_noise, scatter_limit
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
    average of the synthetic means and of the locations, and `with_scatter` gives the scatter.

    Args:
        synthetic: Distributions, of shape (concepts, points).
        human: People's results for the same concepts.
    """
    means = expected_points(synthetic, human.start)
    count = len(synthetic)
    # A file with only means or top-two boxes says nothing of the shape.
    thresholds = _thresholds(synthetic if human.shares is None else human.shares)

    locations = locations_of(thresholds, human)

    level = locations.mean()
    deviations = means - means.mean()
    spread = float((deviations**2).sum())
    both_vary = spread > 1e-12 and locations.std() > 1e-9
    slope = _steadied_slope(means, locations) if both_vary else 0.0

    line = Fit(
        thresholds=tuple(thresholds.tolist()),
        level=float(level),
        slope=slope,
        centre=float(means.mean()),
        concepts=count,
        synthetic_range=(float(means.min()), float(means.max())),
        synthetic_spread=spread,
        mean_error=None,
        top2_error=None,
    )
    return with_scatter(line, human, level + slope * deviations, units=count, fitted_terms=2)


def with_scatter(
    line: Fit, human: HumanResults, predicted: Floats, *, units: int, fitted_terms: int
) -> Fit:
    """The line, with how far people's means and top-two shares lie from `predicted` locations.

        freedom = units - fitted_terms
        error = sqrt(mean((location - predicted)^2) * units / freedom)

    `units` counts the independent concepts, and `fitted_terms` what the predictions took from them.
    Each error's upper limit is its `scatter_limit`.
    """
    thresholds, freedom = np.array(line.thresholds), units - fitted_terms

    def scatter(observed: Floats, cuts: Floats) -> tuple[float, float]:
        error = float(np.sqrt(np.mean((observed - predicted) ** 2) * units / freedom))
        return error, scatter_limit(error, freedom, sampling_noise(cuts, human.bases))

    if human.means is not None:
        error, limit = scatter(locations_of(thresholds, human), thresholds)
        line = replace(line, mean_error=error, mean_limit=limit)
    if human.top2 is not None:
        error, limit = scatter(_top2_locations(thresholds, human.top2), thresholds[-2:-1])
        line = replace(line, top2_error=error, top2_limit=limit)
    return line


def locations_of(thresholds: Floats, human: HumanResults) -> Floats:
    """Those that give people's means, or their top-two shares if there are no means."""
    if human.means is None:
        return _top2_locations(thresholds, human.values)
    means_on_grid = expected_points(_shares(thresholds, _LOCATIONS), human.start)
    return np.asarray(np.interp(human.means, means_on_grid, _LOCATIONS))


def _top2_locations(thresholds: Floats, top2: Floats) -> Floats:
    locations: Floats = thresholds[-2] + ndtri(np.clip(top2, 0.01, 0.99))
    return locations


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


def forecast(fitted: Fit, synthetic_mean: float, start: int, text_term: float = 0.0) -> Forecast:
    """What people would say of a new concept, and where 90% of such surveys would land.

    The interval is a tolerance interval for the location: it is meant to hold 90% for most sets of
    fitted concepts, not just on average over them. The prior's concepts steady the slope. For a fit
    on n concepts, and d = synthetic mean - centre:

        variance = 1 + 1 / n + d^2 / synthetic_spread * n / (n + prior concepts)
        interval = location ± z * limit * sqrt(variance)

    A fit from format 1 has no limit, and keeps its t(n - 2) * error in place of z * limit. The ends
    are then turned into means, or top-two shares. `text_term` is added to the location.

    Reference: Howe (1969), "Two-Sided Tolerance Limits for Normal Populations", and Draper and
    Smith (1998), Applied Regression Analysis, for the variance without the prior.
    """
    thresholds = np.array(fitted.thresholds)
    count = fitted.concepts
    deviation = synthetic_mean - fitted.centre
    location = fitted.level + fitted.slope * deviation + text_term
    shares = _shares(thresholds, np.array(location))

    doubt_in_slope = deviation**2 / max(fitted.synthetic_spread, 1e-12) * count
    variance = 1 + 1 / count + doubt_in_slope / (count + _PRIOR_CONCEPTS)

    def ends_for(error: float, limit: float | None) -> Floats:
        if limit is None:
            critical, scatter = t_critical(count - 2, 1 - COVERAGE), error
        else:
            critical, scatter = ndtri((1 + COVERAGE) / 2), limit
        ends: Floats = location + critical * np.sqrt(variance) * np.array([-1, 1]) * scatter
        return ends

    mean_interval = top2_interval = None
    if fitted.mean_error is not None:
        ends = ends_for(fitted.mean_error, fitted.mean_limit)
        mean_interval = tuple(expected_points(_shares(thresholds, ends), start).tolist())
    if fitted.top2_error is not None:
        ends = ends_for(fitted.top2_error, fitted.top2_limit)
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
    return compared_with_rivals(np.array(forecasts), synthetic, human)


def compared_with_rivals(
    calibrated: Floats, synthetic: Floats, human: HumanResults
) -> tuple[Errors, Errors | None]:
    """What `cross_validate` returns, for distributions that were each predicted unseen."""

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
