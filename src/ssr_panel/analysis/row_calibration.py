"""Correcting a rater from a random sample of rows that people have rated too."""

from dataclasses import dataclass

import numpy as np

from ssr_panel.analysis.summary import Floats, effective_base, t_reach

FEWEST_LABELS = 20
FEWEST_LABELS_IN_A_GROUP = 10
_FOLDS = 10
# How firmly the sharpness is held at 1, and each point's shift at 0.
_HOLD_SHARPNESS, _HOLD_SHIFTS = 2.0, 0.5
# Unrated rows are predicted by the labels of their kind, and by this many of all labels.
_BORROWED_LABELS = 5
# Labelled rows were not drawn at random if they differ by this many standard errors, and it
# matters if that is also this share of the scale.
_BEYOND_CHANCE, _GAP_THAT_MATTERS = 4.5, 0.05


@dataclass(frozen=True)
class Gain:
    """Cross-validated ranked probability scores on the labelled rows. Lower is better."""

    labelled: int
    calibrated: float
    raw: float
    histogram: float


@dataclass(frozen=True)
class RowCalibration:
    """Arrays of shape (rows, points)."""

    distributions: Floats
    """NaN where a row has no rating."""
    guesses: Floats
    """For every row, and for a labelled one by a fit that did not see it."""
    truth: Floats
    """One point of each labelled row, and NaN for the others."""
    gain: Gain


def sampling_gap(
    means: Floats, labelled: np.ndarray, groups: np.ndarray, points: int
) -> float | None:
    """How much higher the labelled rows' texts are rated than all of their groups' texts.

    None if random samples, of any size in each group, could differ so. All arrays are by row, and
    every row has a mean.
    """
    _, group = np.unique(groups, return_inverse=True)
    sizes, sampled = np.bincount(group), np.bincount(group, labelled)
    deviations = means - (np.bincount(group, means) / sizes)[group]
    spreads = np.bincount(group, deviations**2) / np.maximum(sizes - 1, 1)
    gap = float(deviations[labelled].mean())
    error = np.sqrt((sampled * (1 - sampled / sizes) * spreads).sum()) / sampled.sum()
    if abs(gap) > max(_BEYOND_CHANCE * error, _GAP_THAT_MATTERS * (points - 1)):
        return gap
    return None


def calibrate_rows(raw: Floats, labels: Floats) -> RowCalibration:
    """`labels` has each row's point from 0, or NaN."""
    labelled, rated = np.flatnonzero(np.isfinite(labels)), np.isfinite(raw[:, 0])
    truth = np.full(raw.shape, np.nan)
    truth[labelled] = np.eye(raw.shape[1])[labels[labelled].astype(int)]
    guesses = _predict(raw[labelled], truth[labelled], raw)
    distributions, histograms = np.where(rated[:, None], guesses, np.nan), np.zeros(raw.shape)
    for fold in range(_FOLDS):
        held = labelled[fold::_FOLDS]
        rest = np.setdiff1d(labelled, held)
        guesses[held] = _predict(raw[rest], truth[rest], raw[held])
        histograms[held] = truth[rest].mean(axis=0)
    both = labelled[rated[labelled]]
    scores = (ranked_probability_score(it[both], truth[both]) for it in (guesses, raw, histograms))
    return RowCalibration(distributions, guesses, truth, Gain(len(both), *scores))


def ranked_probability_score(shares: Floats, truth: Floats) -> float:
    return float(((shares - truth).cumsum(axis=1)[:, :-1] ** 2).mean())


def _predict(raw: Floats, truth: Floats, new: Floats) -> Floats:
    """Fit a sharpness and a shift for each point, by penalised likelihood, and apply them."""
    from scipy.optimize import minimize
    from scipy.special import log_softmax, softmax

    rated, points = np.isfinite(raw[:, 0]), raw.shape[1]
    logs, seen = np.log(raw[rated] + 1e-3), truth[rated]
    hold, usual = np.array([_HOLD_SHARPNESS, *[_HOLD_SHIFTS] * points]), np.eye(points + 1)[0]

    def loss(fitted: Floats) -> tuple[float, Floats]:
        log_shares = log_softmax(fitted[0] * logs + fitted[1:], axis=1)
        misses = np.exp(log_shares) - seen
        slopes = np.array([(misses * logs).sum(), *misses.sum(axis=0)]) + hold * (fitted - usual)
        return hold @ (fitted - usual) ** 2 / 2 - (log_shares * seen).sum(), slopes

    fitted = minimize(loss, usual, jac=True, method="L-BFGS-B").x
    unrated = truth[~rated].sum(axis=0) + _BORROWED_LABELS * truth.mean(axis=0)
    shares = softmax(fitted[0] * np.log(new + 1e-3) + fitted[1:], axis=1)
    return np.asarray(np.where(np.isfinite(new), shares, unrated / unrated.sum()))


def powered_estimate(
    guesses: Floats, truth: Floats, weights: Floats, start: int
) -> tuple[Floats, float, tuple[float, float]] | None:
    """A group's distribution, mean and 95% interval, over all of its rows.

    This is prediction-powered inference (Angelopoulos et al. 2023): the average of the guesses,
    corrected by their average error on the labelled rows.
    """
    labelled = np.isfinite(truth[:, 0]) & (weights > 0)
    if not labelled.any() or (base := effective_base(weights[labelled])) < FEWEST_LABELS_IN_A_GROUP:
        return None
    values, shares = start + np.arange(truth.shape[1]), weights[labelled] / weights[labelled].sum()
    errors = (truth - guesses)[labelled]
    estimate = np.average(guesses, axis=0, weights=weights) + shares @ errors
    mean, misses = float(estimate @ values), (errors - shares @ errors) @ values
    # A sample can lack the rare far miss altogether, so half of one is assumed.
    variance = (shares**2 @ misses**2 + 0.5 * (len(values) / 2 / base) ** 2) * base / (base - 1)
    # The guesses' own noise, which makes this an interval for whoever the rows stand for.
    everyone = weights / weights.sum()
    variance += everyone**2 @ (guesses @ values - everyone @ guesses @ values) ** 2
    reach = t_reach(base - 1)
    # Ratings pile up at one end, and a symmetric interval would then miss mostly on one side.
    skew = shares**3 @ misses**3 / variance * (2 * reach**2 + 1) / 6
    low, high = np.clip(mean + skew + np.array([-1, 1]) * reach * variance**0.5, *values[[0, -1]])
    distribution = np.maximum(estimate, 0) / np.maximum(estimate, 0).sum()
    return distribution, float(np.clip(mean, *values[[0, -1]])), (float(low), float(high))
