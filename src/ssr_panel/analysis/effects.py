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


@dataclass(frozen=True)
class Effect:
    """The older or richer half's mean rating less the other half's, with concepts held equal."""

    attribute: str
    human: Contrast
    synthetic: Contrast
    verdict: str


def effects(people: People, sample: DrawnPanel, persona_means: Floats) -> tuple[Effect, ...]:
    """`persona_means` has the shape (personas, concepts), and NaN for what was not rated."""
    found = []
    persona, concept = np.nonzero(np.isfinite(persona_means))
    weights = sample.weights[persona]
    for name in ("age", "income"):
        if name not in people.attributes:
            continue
        human = _contrast(
            people.attributes[name], people.person, people.concept, people.point, people.weight
        )
        own = [each.attributes.get(name, "") for each in sample.personas]
        synthetic = _contrast(own, persona, concept, persona_means[persona, concept], weights)
        if human and synthetic:
            found.append(Effect(name, human, synthetic, _verdict(human, synthetic)))
    return tuple(found)


def _contrast(
    values: Sequence[str], who: np.ndarray, concept: np.ndarray, rating: np.ndarray, weight: Floats
) -> Contrast | None:
    level = np.bincount(concept, weight * rating)[concept] / np.bincount(concept, weight)[concept]
    persons, row = np.unique(who, return_inverse=True)
    leaning, weights = (np.bincount(row, it) / np.bincount(row) for it in (rating - level, weight))
    amount = cache(amount_of)
    amounts = np.array([amount(values[each]) for each in persons], float)
    known = np.sort(amounts[np.isfinite(amounts)])
    cuts, below = np.unique(known, return_index=True)
    if len(cuts) < 2:
        return None
    cut = cuts[1:][abs(below[1:] - len(known) / 2).argmin()]
    high, low = (weighted_mean(leaning[it], weights[it]) for it in (amounts >= cut, amounts < cut))
    if not (high and low) or high.margin is None or low.margin is None:
        return None
    return Contrast(high.value - low.value, float(np.hypot(high.margin, low.margin)))


def _verdict(human: Contrast, synthetic: Contrast) -> str:
    in_people, in_panel = (abs(it.value) > it.margin + TIE for it in (human, synthetic))
    if in_people and in_panel:
        return "they agree" if human.value * synthetic.value > 0 else "they run opposite ways"
    if in_people or in_panel:
        return f"clear only {'among people' if in_people else 'in the synthetic panel'}"
    return "clear in neither"
