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
    """A ridge regression from a text to the points, fitted on the anchors, then a softmax.

    With K as the anchors' similarities to each other, centred within each set, and Y as how near
    each anchor's point is to every point:

        weights = (K + ridge * mean(diagonal of K) * I)^-1 Y, rescaled and sharpened
        scores = (a text's similarities - the anchors' average ones) @ weights
        distribution = softmax(scores + log prior + points * the spec's distribution)

    Args:
        anchors: Their vectors, of shape (sets, points, d).

    Reference: Saunders, Gammerman and Vovk (1998), "Ridge Regression Learning Algorithm in Dual
    Variables", for the regression.
    """

    def __init__(self, anchors: Floats) -> None:
        sets, points, _ = anchors.shape
        count = sets * points
        among_anchors = similarities(anchors.reshape(count, -1), anchors).reshape(count, count)
        self._weights = _ridge_weights(among_anchors, sets, points)
        self._offsets = log_prior(points) - among_anchors.mean(axis=0) @ self._weights

    def __call__(self, similarity: Floats) -> Floats:
        """From similarities of shape (n, sets, points) to distributions of shape (n, points)."""
        rows, sets, points = similarity.shape
        scores = similarity.reshape(rows, sets * points) @ self._weights + self._offsets
        return softmax(scores + points * from_similarities(similarity))


def _ridge_weights(among_anchors: Floats, sets: int, points: int) -> Floats:
    """What a similarity with each anchor adds to each point's score. Shape (anchors, points)."""
    count = sets * points
    # Taking off each set's mean removes its wording, and leaves what differs between points.
    centring = np.kron(np.eye(sets), np.eye(points) - 1 / points)
    gram = centring @ among_anchors @ centring
    spread = gram.trace() / count
    if spread <= 1e-12:
        # The anchors of each set are all alike, so there is nothing to learn.
        return np.zeros((count, points))
    targets = np.tile(_nearness(points), (sets, 1))
    fitted = np.linalg.solve(gram + _RIDGE * spread * np.eye(count), targets)
    # The ridge shrinks its output by an amount that depends on the embedder. Undo that.
    fitted *= (targets**2).sum() / ((gram @ fitted) * targets).sum()
    weights: Floats = _SHARPNESS * centring @ fitted
    return weights


def _nearness(points: int) -> Floats:
    """A bell curve of the distance between two points, with rows and columns centred on 0."""
    positions = np.linspace(0, 1, points)
    distances = positions[:, None] - positions
    nearness: Floats = np.exp(-(distances**2) / (2 * _NEIGHBOURHOOD**2))
    nearness -= nearness.mean(axis=0)
    nearness -= nearness.mean(axis=1, keepdims=True)
    return nearness


def adjusted(average: Callable[[Floats], Floats], groups: int, points: int) -> Floats:
    """Each group's distribution, with the prior that every row was given fitted to the group.

    Each row leans toward the prior, so their average understates how far a group is from the
    middle. Refitting every point's share is unstable, so only the prior's tilt is fitted. With x as
    the points' positions from -1 to 1, the prior and every row are multiplied by exp(tilt * x) and
    renormalised. Newton-like steps then seek the tilt at which:

        the rows' mean of x - the prior's mean of x = penalty * tilt

    Args:
        average: Takes a factor for each group and point. It gives the groups' averages, once each
            row is multiplied by its group's factors and renormalised. Both are (groups, points).
        groups: How many there are.
        points: The length of the scale.

    Returns:
        Shape (groups, points).

    Reference: Saerens, Latinne and Decaestecker (2002), "Adjusting the Outputs of a Classifier to
    New a Priori Probabilities: A Simple Procedure", which refits every share.
    """
    positions = np.linspace(-1, 1, points)
    tilts = np.zeros((groups, 1))
    for _ in range(_TILT_STEPS):
        prior = softmax(log_prior(points) + tilts * positions)
        prior_variance = prior @ positions**2 - (prior @ positions) ** 2
        observed = average(np.exp(tilts * positions))
        gradient = (observed - prior) @ positions - _TILT_PENALTY * tilts[:, 0]
        tilts[:, 0] += gradient / (prior_variance + _TILT_PENALTY)
    return average(np.exp(tilts * positions))


def log_prior(points: int) -> Floats:
    return -_MIDDLE * np.linspace(-1, 1, points) ** 2


def softmax(scores: Floats) -> Floats:
    """Written out because importing SciPy is slow, and rating doesn't otherwise need it."""
    odds = np.exp(scores - scores.max(axis=-1, keepdims=True))
    shares: Floats = odds / odds.sum(axis=-1, keepdims=True)
    return shares
