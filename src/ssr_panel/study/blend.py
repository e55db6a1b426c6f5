"""How the method `blend` joins an answer's rating with the model's odds. A design stores it."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ssr_panel.study.outcomes import Outcome


@dataclass(frozen=True)
class Blend:
    """An exponential tilt. With x as the points' positions, from -1 to 1:

        tilt = weight * log odds + shift
        blended share of a point ∝ its share * exp(tilt * x)

    Reference: Esscher (1932), "On the Probability Function in the Collective Theory of Risk".
    """

    weight: float
    shift: float = 0.0
    """Takes off a model's flattery, where that has been measured."""

    def tilted(self, shares: Sequence[float], log_odds: float) -> list[float]:
        tilt, last = self.weight * log_odds + self.shift, len(shares) - 1
        masses = [
            share * math.exp(tilt * (2 * point / last - 1)) for point, share in enumerate(shares)
        ]
        total = sum(masses)
        return [mass / total for mass in masses]

    def applied_to(self, outcome: Outcome, log_odds: float | None) -> Outcome:
        """Until its odds have come, an answer has no rating."""
        if not outcome.distribution or log_odds is None:
            return outcome._replace(distribution=None, variants=None)
        shares, variants = self.tilted(outcome.distribution, log_odds), outcome.variants
        if variants:
            # Only their means are stored, so each anchor set moves as far as their average does.
            moved = np.subtract(shares, outcome.distribution) @ np.arange(len(shares))
            variants = (np.frombuffer(variants, "<f8") + moved).astype("<f8").tobytes()
        return outcome._replace(distribution=shares, variants=variants)
