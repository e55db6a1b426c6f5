"""Correcting a rater from a random sample of rows that people have rated too."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from ssr_panel.analysis.summary import Floats, effective_base, t_critical

FEWEST_LABELS = 20
FEWEST_LABELS_IN_A_GROUP = 10
_FOLDS = 10
# How firmly the sharpness is held at 1, and each point's shift at 0.
_SHARPNESS_PENALTY = 2.0
_SHIFT_PENALTY = 0.5
# Added to a share before its logarithm is taken, since a share can be 0.
_LOG_FLOOR = 1e-3
# An unrated row is guessed from the labels of unrated rows, plus this many average labels.
_BORROWED_LABELS = 5
# Labelled rows were not drawn at random if they differ by this many standard errors.
_BEYOND_CHANCE = 4.5
# As a share of the scale's range.
_GAP_THAT_MATTERS = 0.05


@dataclass(frozen=True)
class Gain:
    """Cross-validated ranked probability scores on the labelled rows. Lower is better."""

    labelled: int
    calibrated: float
    raw: float
    histogram: float
    """The score of guessing the labels' overall distribution for every row."""


@dataclass(frozen=True)
class RowCalibration:
    """Arrays of shape (rows, points)."""

    distributions: Floats
    """NaN where a row has no rating."""
    guesses: Floats
    """For every row, and for a labelled one by a fit that did not see it."""
    truth: Floats
    """1 at a labelled row's point and 0 at its other points. NaN for the other rows."""
    gain: Gain


class Estimate(NamedTuple):
    """A group's result, corrected by people's ratings."""

    distribution: Floats
    mean: float
    interval: tuple[float, float]
    """95%, for the mean."""


def sampling_gap(
    means: Floats, labelled: np.ndarray, groups: np.ndarray, points: int
) -> float | None:
    """How much higher the labelled rows' texts are rated than all of their groups' texts.

    It is None if the gap is too small to matter, or if random samples, of any size in each group,
    could differ so. For groups of N rows with variance S^2, of which n are labelled:

        gap = the labelled rows' average of (rating - its group's mean)
        standard error = sqrt(sum(n * (1 - n / N) * S^2)) / sum(n)

    Args:
        means: Each row's rating, with no NaN. Shape (rows,).
        labelled: A mask of shape (rows,).
        groups: Each row's group. Shape (rows,).
        points: The length of the scale.

    Reference: Cochran (1977), Sampling Techniques, on stratified random sampling.
    """
    _, group = np.unique(groups, return_inverse=True)
    sizes = np.bincount(group)
    sampled = np.bincount(group, labelled)
    group_means = np.bincount(group, means) / sizes
    deviations = means - group_means[group]
    variances = np.bincount(group, deviations**2) / np.maximum(sizes - 1, 1)

    gap = float(deviations[labelled].mean())
    standard_error = np.sqrt((sampled * (1 - sampled / sizes) * variances).sum()) / sampled.sum()
    if abs(gap) > max(_BEYOND_CHANCE * standard_error, _GAP_THAT_MATTERS * (points - 1)):
        return gap
    return None


def calibrate_rows(raw: Floats, labels: Floats) -> RowCalibration:
    """Bring every row's distribution closer to how people rate, and measure the gain.

        calibrated = softmax(sharpness * log(raw + 0.001) + shifts)

    This is temperature scaling with a shift for each point. The gain is cross-validated in ten
    folds.

    Args:
        raw: Shape (rows, points), with NaN for a row without a rating.
        labels: People's point for each row, counted from 0, or NaN. Shape (rows,).

    Reference: Guo et al. (2017), "On Calibration of Modern Neural Networks", for temperature
    scaling.
    """
    labelled = np.flatnonzero(np.isfinite(labels))
    is_rated = np.isfinite(raw[:, 0])
    truth = np.full(raw.shape, np.nan)
    truth[labelled] = np.eye(raw.shape[1])[labels[labelled].astype(int)]

    guesses = _fit_and_predict(raw[labelled], truth[labelled], raw)
    distributions = np.where(is_rated[:, None], guesses, np.nan)
    histograms = np.zeros(raw.shape)
    for fold in range(_FOLDS):
        held_out = labelled[fold::_FOLDS]
        training = np.setdiff1d(labelled, held_out)
        guesses[held_out] = _fit_and_predict(raw[training], truth[training], raw[held_out])
        histograms[held_out] = truth[training].mean(axis=0)

    scored = labelled[is_rated[labelled]]
    gain = Gain(
        labelled=len(scored),
        calibrated=ranked_probability_score(guesses[scored], truth[scored]),
        raw=ranked_probability_score(raw[scored], truth[scored]),
        histogram=ranked_probability_score(histograms[scored], truth[scored]),
    )
    return RowCalibration(distributions, guesses, truth, gain)


def ranked_probability_score(shares: Floats, truth: Floats) -> float:
    """How far distributions are from the truth, from 0 to 1. A far miss costs more than a near one.

    Both have the shape (rows, points). With P and T as their cumulative shares:

        score = the mean of (P - T)^2, over the rows and all points but the last

    Reference: Epstein (1969), "A Scoring System for Probability Forecasts of Ranked Categories".
    Here it is turned so that lower is better, as is usual now.
    """
    cumulative_gaps = (shares - truth).cumsum(axis=1)[:, :-1]
    return float((cumulative_gaps**2).mean())


def _fit_and_predict(raw: Floats, truth: Floats, new_raw: Floats) -> Floats:
    """Learn from the labelled rows in `raw` and `truth`, and guess the truth of `new_raw`."""
    from scipy.special import softmax

    is_rated = np.isfinite(raw[:, 0])
    sharpness, shifts = _fit(np.log(raw[is_rated] + _LOG_FLOOR), truth[is_rated])
    calibrated = softmax(sharpness * np.log(new_raw + _LOG_FLOOR) + shifts, axis=1)
    unrated_counts = truth[~is_rated].sum(axis=0) + _BORROWED_LABELS * truth.mean(axis=0)
    guess_for_unrated = unrated_counts / unrated_counts.sum()
    return np.asarray(np.where(np.isfinite(new_raw), calibrated, guess_for_unrated))


def _fit(log_raw: Floats, truth: Floats) -> tuple[float, Floats]:
    """The sharpness and shifts that make the labels likeliest, under a quadratic penalty."""
    from scipy.optimize import minimize
    from scipy.special import log_softmax

    # The parameters are the sharpness, and then each point's shift.
    points = truth.shape[1]
    no_change = np.array([1.0] + [0.0] * points)
    penalties = np.array([_SHARPNESS_PENALTY] + [_SHIFT_PENALTY] * points)

    def loss_and_gradient(parameters: Floats) -> tuple[float, Floats]:
        log_shares = log_softmax(parameters[0] * log_raw + parameters[1:], axis=1)
        change = parameters - no_change
        loss = penalties @ change**2 / 2 - (log_shares * truth).sum()
        misses = np.exp(log_shares) - truth
        gradient = np.array([(misses * log_raw).sum(), *misses.sum(axis=0)]) + penalties * change
        return loss, gradient

    fitted = minimize(loss_and_gradient, no_change, jac=True, method="L-BFGS-B").x
    return fitted[0], fitted[1:]


def powered_estimate(
    guesses: Floats, truth: Floats, weights: Floats, start: int
) -> Estimate | None:
    """What people would say of all of a group's rows, from a few that they rated.

    This is prediction-powered inference, with weighted averages:

        estimate = the average guess + the labelled rows' average of (truth - guess)

    For the mean's interval, let w be the labelled rows' weights and v those of all rows, each
    scaled to add up to 1. Let n be the effective base of w, e a labelled row's error in points less
    the average error, and g a row's guess in points less the average guess:

        variance = (sum(w^2 e^2) + (points / 2 / n)^2 / 2) * n / (n - 1) + sum(v^2 g^2)
        skew = sum(w^3 e^3) / variance * (2 t^2 + 1) / 6, where t = t_critical(n - 1)
        interval = mean + skew ± t * sqrt(variance)

    Args:
        guesses: Shape (rows, points).
        truth: Shape (rows, points), with NaN for a row without a label.
        weights: Shape (rows,).
        start: The number of the scale's lowest point.

    Returns:
        The estimate, kept within the scale. None if the group has too few labels.

    References: Angelopoulos et al. (2023), "Prediction-Powered Inference". For the skew, Hall
    (1992), The Bootstrap and Edgeworth Expansion.
    """
    is_labelled = np.isfinite(truth[:, 0]) & (weights > 0)
    if not is_labelled.any():
        return None
    base = effective_base(weights[is_labelled])
    if base < FEWEST_LABELS_IN_A_GROUP:
        return None
    scale = start + np.arange(truth.shape[1], dtype=float)
    label_weights = weights[is_labelled] / weights[is_labelled].sum()
    row_weights = weights / weights.sum()

    errors = (truth - guesses)[is_labelled]
    average_error = label_weights @ errors
    estimate = np.average(guesses, axis=0, weights=weights) + average_error
    mean = float(estimate @ scale)

    misses = (errors - average_error) @ scale
    # A sample can lack the rare far miss altogether, so half of one is assumed.
    unseen_miss = 0.5 * (len(scale) / 2 / base) ** 2
    variance = (label_weights**2 @ misses**2 + unseen_miss) * base / (base - 1)
    # The guesses' own noise, which makes this an interval for whoever the rows stand for.
    guess_deviations = guesses @ scale - row_weights @ guesses @ scale
    variance += row_weights**2 @ guess_deviations**2
    reach = t_critical(base - 1)
    margin = reach * variance**0.5
    # Ratings pile up at one end, and a symmetric interval would then miss mostly on one side.
    skew = label_weights**3 @ misses**3 / variance * (2 * reach**2 + 1) / 6

    def within_scale(value: float) -> float:
        return float(np.clip(value, scale[0], scale[-1]))

    interval = within_scale(mean + skew - margin), within_scale(mean + skew + margin)
    shares = _nearest_shares(estimate, scale, within_scale(mean))
    return Estimate(shares, within_scale(mean), interval)


def _nearest_shares(estimate: Floats, scale: Floats, mean: float) -> Floats:
    """The shares with this mean, and none below 0, that are closest to `estimate`.

    A correction can take a rare point below 0. Cutting that off alone would move the shares' mean.
    """
    from scipy.optimize import LinearConstraint, minimize

    if estimate.min() >= 0:
        return estimate
    sum_and_mean = LinearConstraint([np.ones(len(scale)), scale], [1, mean], [1, mean])

    def distance_and_gradient(shares: Floats) -> tuple[float, Floats]:
        return float(((shares - estimate) ** 2).sum()), 2 * (shares - estimate)

    nearest = minimize(
        distance_and_gradient,
        np.maximum(estimate, 0),
        jac=True,
        bounds=[(0, None)] * len(scale),
        constraints=sum_and_mean,
        method="SLSQP",
    )
    shares: Floats = np.maximum(nearest.x, 0)
    return shares
