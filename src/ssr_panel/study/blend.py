"""How the method `blend` joins an answer's rating with what else is known. A design stores it."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from ssr_panel.study.outcomes import Outcome

# Beyond this, the guess is more likely to be wrong than the price.
_WIDEST_PRICE_RATIO = 10


@dataclass(frozen=True)
class Blend:
    """A weighted product of opinions. With x as the points' positions, from -1 to 1:

        tilt = odds weight * log odds - price weight * log(price / expected price)
        blended share ∝ (share + doubt / points) ** words weight * exp(tilt * x - narrowing * x²)

    Reference: Genest and Zidek (1986), "Combining Probability Distributions", on logarithmic pools.
    """

    words_weight: float
    odds_weight: float
    price_weight: float
    """Words tell few prices apart: to a small model, every bargain is just a bargain."""
    doubt: float
    """The spec's formula can give a point no share at all, which no tilt could then raise."""
    narrowing: float
    """Weighing the words less fattens both ends of the scale, which people choose least."""

    def shares(
        self, of_words: Sequence[float], log_odds: float, times_expected: float | None
    ) -> list[float]:
        """`times_expected` is the price over the persona's guess, if it made one."""
        ratio = 1.0 if times_expected is None else times_expected
        ratio = min(max(ratio, 1 / _WIDEST_PRICE_RATIO), _WIDEST_PRICE_RATIO)
        tilt = self.odds_weight * log_odds - self.price_weight * math.log(ratio)
        points, masses = len(of_words), []
        for point, share in enumerate(of_words):
            position = 2 * point / (points - 1) - 1
            softened = (share + self.doubt / points) ** self.words_weight
            masses.append(softened * math.exp(tilt * position - self.narrowing * position**2))
        total = sum(masses)
        return [mass / total for mass in masses]

    def applied_to(
        self, outcome: Outcome, log_odds: float | None, times_expected: float | None
    ) -> Outcome:
        """Until its odds have come, an answer has no rating.

        It gets no variants, since each anchor set's mean is too little to blend from.
        """
        shares = None
        if outcome.distribution and log_odds is not None:
            shares = self.shares(outcome.distribution, log_odds, times_expected)
        return outcome._replace(distribution=shares, variants=None)
