"""The learned mapping: where a text lies on a scale, as the scale's examples teach it.

Anchors are a few tidy sentences, so under them any negation reads as low and any liking as high.
Its constants were chosen on half of each file of people's ratings: see `docs/benchmarks.md`.
"""

from dataclasses import dataclass

import numpy as np

from ssr_panel.errors import InputError
from ssr_panel.rating.formula import Floats, unit
from ssr_panel.rating.ordinal import log_prior, softmax

# As multiples of the examples' mean squared distance from their centre.
_PENALTY = 3.0
_WEIGHT_OF_ANCHORS = 0.1
_LEAST_NOISE = 0.6
_REVERSED_SLOPE = -0.4
# A tuned head was fitted on clear examples, and puts people's own words too near the middle.
_STRETCH_OF_A_HEAD, _NOISE_OF_A_HEAD = 3.0, 0.8
# On these scales people tick a higher point than their words read.
_GENEROSITY = {"satisfaction": 0.1, "recommend": 0.1}


@dataclass(frozen=True)
class Reader:
    """position = unit vector @ weights + bias, from about -1 at the lowest point to 1."""

    weights: Floats
    bias: float
    noise: float
    """The standard deviation of a position around its text's true one."""
    weight_of_anchors: float

    def positions(self, vectors: Floats) -> Floats:
        return unit(vectors) @ self.weights + self.bias

    def distributions(self, positions: Floats, by_anchors: Floats) -> Floats:
        """From shape (texts,), and the ordinal mapping's distributions of shape (texts, points).

        With x as the points' positions:

            log share = log prior - (position - x)^2 / (2 * noise^2) + weight * anchors' evidence
        """
        points = by_anchors.shape[1]
        prior = log_prior(points)
        of_examples = -((positions[:, None] - np.linspace(-1, 1, points)) ** 2) / (
            2 * self.noise**2
        )
        of_anchors = np.log(by_anchors) - prior
        return softmax(prior + of_examples + self.weight_of_anchors * of_anchors)


def require_same_direction(reader: Reader, anchors: Floats) -> None:
    """Many surveys number from the best answer down. `anchors` has the shape (sets, points, d)."""
    by_point = reader.positions(anchors).mean(axis=0)
    # Examples that read the anchors perfectly give 1. Weak ones give any slope, and more noise.
    slope = np.polyfit(np.linspace(-1, 1, len(by_point)), by_point, 1)[0]
    if slope < _REVERSED_SLOPE * reader.noise:
        raise InputError(
            "The scale's examples run the other way from its anchors.",
            "Number them from the lowest point up, in the order of the anchors.",
        )


def tuned_reader(head: Floats, scale: str) -> Reader:
    """`head` is a direction and then a bias."""
    bias = float(head[-1]) + _GENEROSITY.get(scale, 0)
    stretch = _STRETCH_OF_A_HEAD
    return Reader(stretch * head[:-1], stretch * bias, _NOISE_OF_A_HEAD, _WEIGHT_OF_ANCHORS)


def fit_reader(vectors: Floats, positions: Floats) -> Reader:
    """A ridge regression, stretched so that it is right on average for examples that it left out.

    With U * s * V' as the singular value decomposition of the centred vectors:

        weights = V * s / (s^2 + penalty) * U' * positions
        left-out error = residual / (1 - 1 / rows - sum(U^2 * s^2 / (s^2 + penalty)))

    Reference: Hoerl and Kennard (1970), "Ridge Regression", and Allen (1974) for leaving one out.
    """
    vectors = unit(vectors)
    centre, level = vectors.mean(axis=0), float(positions.mean())
    left, sizes, right = np.linalg.svd(vectors - centre, full_matrices=False)
    penalty = _PENALTY * max(float((sizes**2).sum()) / len(vectors), 1e-12)
    weights = right.T @ (sizes / (sizes**2 + penalty) * (left.T @ (positions - level)))
    leverage = 1 / len(vectors) + left**2 @ (sizes**2 / (sizes**2 + penalty))
    residuals = positions - level - (vectors - centre) @ weights
    left_out = positions - residuals / (1 - leverage)

    slope, intercept = np.polyfit(positions, left_out, 1)
    if slope < 1e-3:
        # The examples teach this embedder nothing, so the anchors alone count.
        return Reader(np.zeros_like(weights), 0.0, noise=np.inf, weight_of_anchors=1)
    noise = max(float(np.std(left_out - slope * positions) / slope), _LEAST_NOISE)
    bias = float(level - centre @ weights - intercept) / slope
    # The less the examples teach, the more the anchors count.
    weight_of_anchors = 1 - (_LEAST_NOISE / noise) * (1 - _WEIGHT_OF_ANCHORS)
    return Reader(weights / slope, bias, noise, weight_of_anchors)
