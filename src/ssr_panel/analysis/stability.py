"""How often a concept keeps its place when an arbitrary choice is made another way."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ssr_panel.analysis.findings import Ranking
from ssr_panel.analysis.summary import TIE, Floats


@dataclass(frozen=True)
class Stability:
    """How firmly one concept, at its best price, holds its place."""

    place: int
    kept: dict[str, tuple[int, int]]
    """By kind of variant, in how many it has that place, and how many there are."""
    best: int
    worst: int

    @property
    def share(self) -> float:
        """The share of all variants in which it has that place."""
        times_kept = sum(times for times, _ in self.kept.values())
        variants = sum(count for _, count in self.kept.values())
        return times_kept / variants


def stability(rankings: Sequence[Ranking]) -> dict[str, Stability]:
    """By concept, how often its place in the first ranking holds. Empty if there is no variant.

    Only concepts whose place is clear of the noise are given. Anchor sets and follow-ups rate the
    same answers again, so they share their noise, and would confirm a place won by chance.
    """
    lead = rankings[0]
    concepts = list(dict.fromkeys(score.stimulus.concept for score in lead.ranked if score.mean))
    variants = _variants(lead, rankings[1:])
    if len(concepts) < 2 or not variants:
        return {}

    # Each has the shape (variants, concepts).
    places_by_kind = {}
    for kind, variant_means in variants.items():
        places_by_kind[kind] = np.array([_places(concepts, lead, means) for means in variant_means])
    all_places = np.vstack([_places(concepts, lead, lead.means), *places_by_kind.values()])
    with_a_clear_place = {
        lead.scores[stimulus].stimulus.concept
        for stimulus in lead.contest
        if lead.has_a_clear_place(stimulus)
    }

    stabilities = {}
    for column, concept in enumerate(concepts):
        if concept not in with_a_clear_place:
            continue
        place = column + 1
        kept = {
            kind: (int((places[:, column] == place).sum()), len(places))
            for kind, places in places_by_kind.items()
        }
        best = min(place, int(all_places[:, column].min()))
        worst = int(all_places[:, column].max())
        stabilities[concept] = Stability(place, kept, best, worst)
    return stabilities


def _variants(lead: Ranking, others: Sequence[Ranking]) -> dict[str, list[Floats]]:
    """By kind, the stimuli's means in each variant that differs from the lead in one choice."""
    variants = {}
    if len(lead.means_by_set) > 1:
        variants["anchor set"] = list(lead.means_by_set)
    rated = [other for other in others if np.isfinite(other.means).any()]
    for choice in ("wording", "model", "method"):
        means = [other.means for other in rated if _differing_choices(lead, other) <= {choice}]
        if means:
            variants[f"other {choice}"] = means
    return variants


def _differing_choices(first: Ranking, second: Ranking) -> set[str]:
    differs = {
        "wording": first.wording != second.wording,
        "model": first.model != second.model,
        "method": first.method != second.method,
    }
    return {choice for choice in differs if differs[choice]}


def _places(concepts: Sequence[str], lead: Ranking, means: Floats) -> np.ndarray:
    """Each concept's place from 1, at its best price, given `means` of shape (stimuli,)."""
    best_means = dict.fromkeys(concepts, -np.inf)
    for score, mean in zip(lead.scores, means, strict=True):
        concept = score.stimulus.concept
        if concept in best_means and mean > best_means[concept]:
            best_means[concept] = mean
    values = np.array(list(best_means.values()))
    # Concepts that tie all get the lower place, so a tie doesn't count as holding a lead.
    is_level_or_above = values >= values[:, None] - TIE
    return np.asarray(is_level_or_above.sum(axis=1))
