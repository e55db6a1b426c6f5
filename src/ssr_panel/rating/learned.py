"""The learned mapping: where a text lies on a scale, as the scale's examples teach it.

Anchors are a few tidy sentences, so under them any negation reads as low and any liking as high.
Its constants were chosen on half of each file of people's ratings: see `docs/benchmarks.md`.
"""

from dataclasses import dataclass

import numpy as np

from ssr_panel.rating.formula import Floats, unit
from ssr_panel.rating.ordinal import log_prior, softmax

# As multiples of the examples' mean squared distance from their centre.
_PENALTY = 3.0
_WEIGHT_OF_ANCHORS = 0.1
_LEAST_NOISE = 0.6
# A tuned head was fitted on clear examples, and puts people's own words too near the middle.
STRETCH_OF_A_HEAD = 2.3


@dataclass(frozen=True)
class Reader:
    """position = unit vector @ weights + bias, from about -1 at the lowest point to 1."""

    weights: Floats
    bias: float
    noise: float = _LEAST_NOISE
    """The standard deviation of a position around its text's true one."""

    def positions(self, vectors: Floats) -> Floats:
        return unit(vectors) @ self.weights + self.bias

    def distributions(self, positions: Floats, by_anchors: Floats) -> Floats:
        """From shape (texts,), and the ordinal mapping's distributions of shape (texts, points).

        With x as the points' positions, and trust from 0 for useless examples to 1 for good ones:

            log share = log prior - (position - x)^2 / (2 * noise^2) + weight * anchors' evidence
            weight = 1 - trust * (1 - the least weight of the anchors)
        """
        points = by_anchors.shape[1]
        prior = log_prior(points)
        of_examples = -((positions[:, None] - np.linspace(-1, 1, points)) ** 2) / (
            2 * self.noise**2
        )
        of_anchors = np.log(by_anchors) - prior
        weight = 1 - (_LEAST_NOISE / self.noise) * (1 - _WEIGHT_OF_ANCHORS)
        return softmax(prior + of_examples + weight * of_anchors)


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
        return Reader(np.zeros_like(weights), 0.0, noise=np.inf)
    noise = float(np.std(left_out - slope * positions) / slope)
    bias = float(level - centre @ weights - intercept) / slope
    return Reader(weights / slope, bias, max(noise, _LEAST_NOISE))
