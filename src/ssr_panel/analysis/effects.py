"""Whether age and income move the synthetic ratings as they move people's."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np

from ssr_panel.analysis.summary import TIE, Floats, weighted_mean
from ssr_panel.study.attributes import amount_of
from ssr_panel.study.panel import DrawnPanel
from ssr_panel.surveys.results import People


@dataclass(frozen=True)
class Contrast:
    value: float
    margin: float

    @property
    def is_clear(self) -> bool:
        return abs(self.value) > self.margin + TIE


@dataclass(frozen=True)
class Effect:
    """The older or richer half's mean rating less the other half's, with concepts held equal."""

    attribute: str
    human: Contrast
    synthetic: Contrast
    verdict: str


def effects(people: People, sample: DrawnPanel, persona_means: Floats) -> tuple[Effect, ...]:
    """The effects of age and of income, where both the people and the panel vary in them.

    A respondent's leaning is the average of their ratings, each less its concept's weighted mean.
    Respondents are cut in two as near to the median as their values allow. With each half's
    `weighted_mean` of the leanings:

        value = upper mean - lower mean
        margin = sqrt(upper margin^2 + lower margin^2)

    `persona_means` has the shape (personas, concepts), and NaN for what was not rated.
    """
    persona, concept = np.nonzero(np.isfinite(persona_means))
    ratings = persona_means[persona, concept]
    weights = sample.weights[persona]
    found = []
    for name in ("age", "income"):
        if name not in people.attributes:
            continue
        human = _contrast(
            people.attributes[name], people.person, people.concept, people.point, people.weight
        )
        panel_values = [member.attributes.get(name, "") for member in sample.personas]
        synthetic = _contrast(panel_values, persona, concept, ratings, weights)
        if human and synthetic:
            found.append(Effect(name, human, synthetic, _verdict(human, synthetic)))
    return tuple(found)


def _contrast(
    values: Sequence[str],
    respondent: np.ndarray,
    concept: np.ndarray,
    rating: np.ndarray,
    weight: Floats,
) -> Contrast | None:
    """`values` has each respondent's attribute. The arrays have the shape (ratings,)."""
    concept_totals = np.bincount(concept, weight * rating)[concept]
    concept_mean = concept_totals / np.bincount(concept, weight)[concept]
    respondents, row = np.unique(respondent, return_inverse=True)
    ratings_given = np.bincount(row)
    leanings = np.bincount(row, rating - concept_mean) / ratings_given
    weights = np.bincount(row, weight) / ratings_given

    # Many respondents share a few values.
    cached_amount_of = cache(amount_of)
    amounts = np.array([cached_amount_of(values[number]) for number in respondents], float)
    cut = _cut_nearest_the_median(amounts)
    if cut is None:
        return None
    # An unknown amount is NaN, and so is in neither half.
    is_upper, is_lower = amounts >= cut, amounts < cut
    upper = weighted_mean(leanings[is_upper], weights[is_upper])
    lower = weighted_mean(leanings[is_lower], weights[is_lower])
    if not upper or not lower or upper.margin is None or lower.margin is None:
        return None
    return Contrast(upper.value - lower.value, float(np.hypot(upper.margin, lower.margin)))


def _cut_nearest_the_median(amounts: Floats) -> float | None:
    """The lowest amount of the upper half. None if the known amounts are all the same."""
    known = np.sort(amounts[np.isfinite(amounts)])
    distinct, count_below = np.unique(known, return_index=True)
    if len(distinct) < 2:
        return None
    # A cut at the lowest amount would leave the lower half empty.
    imbalance = abs(count_below[1:] - len(known) / 2)
    return float(distinct[1:][imbalance.argmin()])


def _verdict(human: Contrast, synthetic: Contrast) -> str:
    if human.is_clear and synthetic.is_clear:
        return "they agree" if human.value * synthetic.value > 0 else "they run opposite ways"
    if human.is_clear:
        return "clear only among people"
    if synthetic.is_clear:
        return "clear only in the synthetic panel"
    return "clear in neither"
