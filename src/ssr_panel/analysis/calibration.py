"""Learning from a few concepts what people would say of the next one."""

from dataclasses import dataclass

import numpy as np
from scipy.special import ndtr, ndtri

from ssr_panel.analysis.agreement import ks_similarity, others_average
from ssr_panel.analysis.summary import Floats, expected_points, net_promoter_score, t_reach, top_two
from ssr_panel.study.calibration import Errors, Fit
from ssr_panel.surveys.results import HumanResults

COVERAGE = 0.9
# The slope is pulled toward that of a modest correlation, as if by this many more concepts.
_PRIOR_CORRELATION, _PRIOR_CONCEPTS = 0.5, 4
_SMALLEST_SHARE = 0.002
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
    """`synthetic` has a distribution for each of the human results."""
    x, count = expected_points(synthetic, human.start), len(synthetic)
    # A slide with only means or top-two boxes says nothing of the shape.
    shape = (synthetic if human.shares is None else human.shares).mean(axis=0)
    shape = np.maximum(shape, _SMALLEST_SHARE)
    thresholds = ndtri((shape / shape.sum()).cumsum()[:-1])
    by_mean = by_top2 = None
    if human.means is not None:
        reached = expected_points(_shares(thresholds, _LOCATIONS), human.start)
        by_mean = np.interp(human.means, reached, _LOCATIONS)
    if human.top2 is not None:
        by_top2 = thresholds[-2] + ndtri(np.clip(human.top2, 0.01, 0.99))
    y = np.asarray(by_top2 if by_mean is None else by_mean)

    across, spread = x - x.mean(), float(((x - x.mean()) ** 2).sum())
    slope = 0.0
    if spread > 1e-12 and y.std() > 1e-9:
        seen = np.corrcoef(x, y)[0, 1] * count + _PRIOR_CORRELATION * _PRIOR_CONCEPTS
        slope = max(0.0, float(seen / (count + _PRIOR_CONCEPTS) * y.std() / x.std()))

    def error(locations: Floats | None) -> float | None:
        if locations is None:
            return None
        return float(np.sqrt(((locations - y.mean() - slope * across) ** 2).sum() / (count - 2)))

    return Fit(
        thresholds=tuple(thresholds.tolist()),
        level=float(y.mean()),
        slope=slope,
        centre=float(x.mean()),
        concepts=count,
        synthetic_range=(float(x.min()), float(x.max())),
        synthetic_spread=spread,
        mean_error=error(by_mean),
        top2_error=error(by_top2),
    )


def forecast(fitted: Fit, synthetic_mean: float, start: int) -> Forecast:
    thresholds, away = np.array(fitted.thresholds), synthetic_mean - fitted.centre
    location, count = fitted.level + fitted.slope * away, fitted.concepts
    # A regression's prediction interval, in which the prior steadies the slope.
    doubt_in_slope = away**2 / max(fitted.synthetic_spread, 1e-12) * count
    variance = 1 + 1 / count + doubt_in_slope / (count + _PRIOR_CONCEPTS)
    reach = t_reach(count - 2, 1 - COVERAGE) * np.sqrt(variance) * np.array([-1, 1])
    shares = _shares(thresholds, np.array(location))
    for_mean = for_top2 = None
    if fitted.mean_error is not None:
        ends = _shares(thresholds, location + reach * fitted.mean_error)
        for_mean = tuple(expected_points(ends, start).tolist())
    if fitted.top2_error is not None:
        for_top2 = tuple(ndtr(location + reach * fitted.top2_error - thresholds[-2]).tolist())
    low, high = fitted.synthetic_range
    return Forecast(
        distribution=tuple(shares.tolist()),
        mean=float(expected_points(shares, start)),
        top2=top_two(shares),
        prediction_interval=for_mean,
        top2_prediction_interval=for_top2,
        extrapolated=not low - 1e-9 <= synthetic_mean <= high + 1e-9,
        nps=net_promoter_score(shares, start),
    )


def cross_validate(synthetic: Floats, human: HumanResults) -> tuple[Errors, Errors | None]:
    """The mean absolute error and the KS similarity, leaving out one concept at a time."""
    means, places = expected_points(synthetic, human.start), np.arange(len(synthetic))
    fits = (fit(synthetic[places != at], human.only(places != at)) for at in places)
    calibrated = np.array(
        [forecast(each, x, human.start).distribution for each, x in zip(fits, means, strict=True)]
    )
    guesses = human.measured(calibrated), human.measured(synthetic), others_average(human.values)
    error = Errors(*(float(np.abs(each - human.values).mean()) for each in guesses))
    if human.shares is None:
        return error, None
    shapes = calibrated, synthetic, others_average(human.shares)
    return error, Errors(*(float(np.mean(ks_similarity(each, human.shares))) for each in shapes))


def _shares(thresholds: Floats, locations: Floats) -> Floats:
    return np.diff(ndtr(thresholds - locations[..., None]), prepend=0, append=1)
