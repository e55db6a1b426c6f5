"""The ordinal mapping, and the correction of a group's distribution that goes with it.

The spec's formula weighs every direction of the embedding alike, so a text's topic and style blur
its opinion. This mapping learns from the anchors alone which directions tell the points apart.
Its constants were chosen on two files of people's ratings: see `docs/benchmarks.md`.
"""

from collections.abc import Callable

import numpy as np

from ssr_panel.rating.formula import Floats, from_similarities, similarities

SMALLEST_ADJUSTED_GROUP = 30

# How much a statement counts for the points beside its own, as a share of the scale's length.
_NEIGHBOURHOOD = 0.35
_RIDGE = 1.0
_SHARPNESS = 3.5
# The log of how much likelier the middle is than an end, before the text is read.
_MIDDLE = 2.0
_TILT_PENALTY = 0.12
_TILT_STEPS = 12


class OrdinalMapping:
    """A ridge regression from a text to the points, fitted on the anchors, then a softmax."""

    def __init__(self, anchors: Floats) -> None:
        sets, points, _ = anchors.shape
        count = sets * points
        among = similarities(anchors.reshape(count, -1), anchors).reshape(count, count)
        # Taking off each set's mean removes its wording, and leaves what differs between points.
        centring = np.kron(np.eye(sets), np.eye(points) - 1 / points)
        gram = centring @ among @ centring
        places = np.linspace(0, 1, points)
        nearness = np.exp(-((places[:, None] - places) ** 2) / (2 * _NEIGHBOURHOOD**2))
        nearness -= nearness.mean(axis=0)
        targets = np.tile(nearness - nearness.mean(axis=1, keepdims=True), (sets, 1))
        self._weights = np.zeros((count, points))
        if (spread := gram.trace() / count) > 1e-12:
            fitted = np.linalg.solve(gram + _RIDGE * spread * np.eye(count), targets)
            # The ridge shrinks its output by an amount that depends on the embedder. Undo that.
            fitted *= (targets**2).sum() / (gram @ fitted * targets).sum()
            self._weights = _SHARPNESS * centring @ fitted
        self._offsets = _log_prior(points) - among.mean(axis=0) @ self._weights

    def __call__(self, similarity: Floats) -> Floats:
        """(n, sets, points) to (n, points)."""
        rows, sets, points = similarity.shape
        scores = similarity.reshape(rows, sets * points) @ self._weights + self._offsets
        return _softmax(scores + points * from_similarities(similarity))


def adjusted(average: Callable[[Floats], Floats], groups: int, points: int) -> Floats:
    """Each group's distribution, with the prior that every row was given fitted to the group.

    Each row leans toward the prior, so their average understates how far a group is from the
    middle. Refitting every point's share is unstable, so only the prior's tilt is fitted, by
    penalised Newton steps.

    `average` takes a factor for each group and point. It gives the groups' averages, once each
    row is multiplied by its group's factors and renormalised.
    """
    places, tilts = np.linspace(-1, 1, points), np.zeros((groups, 1))
    for _ in range(_TILT_STEPS):
        prior = _softmax(_log_prior(points) + tilts * places)
        variance = prior @ places**2 - (prior @ places) ** 2
        slope = (average(np.exp(tilts * places)) - prior) @ places - _TILT_PENALTY * tilts[:, 0]
        tilts[:, 0] += slope / (variance + _TILT_PENALTY)
    return average(np.exp(tilts * places))


def _log_prior(points: int) -> Floats:
    return -_MIDDLE * np.linspace(-1, 1, points) ** 2


def _softmax(scores: Floats) -> Floats:
    """SciPy has one, but takes longer to import than a few texts take to rate."""
    odds = np.exp(scores - scores.max(axis=-1, keepdims=True))
    shares: Floats = odds / odds.sum(axis=-1, keepdims=True)
    return shares
