"""What follows from the rankings: with whom, how steadily, and at what price."""

from collections.abc import Mapping
from dataclasses import dataclass

from ssr_panel.analysis.findings import Findings, Ranking
from ssr_panel.analysis.prices import PriceCurve, price_curves
from ssr_panel.analysis.segments import Banner, banner, segments_of
from ssr_panel.analysis.stability import Stability, stability


@dataclass(frozen=True)
class Insight:
    """One question's, from its first wording, model and method."""

    lead: Ranking
    stability: Mapping[str, Stability]
    """By concept."""
    banners: tuple[Banner, ...]
    prices: tuple[PriceCurve, ...]


def insights(findings: Findings) -> tuple[Insight, ...]:
    sample = findings.design.panel
    segments = {name: segments_of(sample, name) for name in sample.attributes}

    def insight(rankings: tuple[Ranking, ...]) -> Insight:
        lead = rankings[0]
        banners = [
            banner(name, masks, lead.persona_shares, lead.persona_means, sample.weights)
            for name, masks in segments.items()
            if len(masks) > 1
        ]
        prices = price_curves(lead, sample.weights, segments.get("income", {}))
        return Insight(lead, stability(rankings), tuple(banners), tuple(prices))

    return tuple(map(insight, findings.rankings))
