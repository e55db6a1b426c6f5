"""What follows from the rankings: which concepts, with whom, how steadily, and at what price."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from ssr_panel.analysis.findings import Findings, Ranking
from ssr_panel.analysis.prices import PriceCurve, price_curves
from ssr_panel.analysis.segments import Banner, Segments, banner, segments_of
from ssr_panel.analysis.stability import Stability, stability
from ssr_panel.analysis.summary import effective_base
from ssr_panel.analysis.validation import Agreement
from ssr_panel.study.design import Design
from ssr_panel.study.outcomes import Outcome
from ssr_panel.study.panel import DrawnPanel


@dataclass(frozen=True)
class Shortlist:
    """Who makes the cut. The numbers are indexes into the ranking's scores, the best first."""

    size: int
    sure: Sequence[int]
    """Above the cut, and clearly ahead of all below it."""
    unsure: Sequence[int]
    """The others above the cut."""
    rivals: Sequence[int]
    """Below the cut, but not clearly behind all above it."""


@dataclass(frozen=True)
class Insight:
    """One question's, from its first wording, model and method."""

    lead: Ranking
    stability: Mapping[str, Stability]
    """By concept."""
    banners: tuple[Banner, ...]
    prices: tuple[PriceCurve, ...]
    shortlist: Shortlist | None
    """None unless the study asks for one of two or more, and it leaves some concept out."""


def insights(findings: Findings) -> tuple[Insight, ...]:
    design = findings.design
    segments = {name: segments_of(design.panel, name) for name in design.panel.attributes}
    return tuple(_insight(rankings, design, segments) for rankings in findings.rankings)


def _insight(
    rankings: Sequence[Ranking], design: Design, segments: Mapping[str, Segments]
) -> Insight:
    lead, weights = rankings[0], design.panel.weights
    banners = [
        banner(attribute, masks, lead.persona_shares, lead.persona_means, weights)
        for attribute, masks in segments.items()
        if len(masks) > 1
    ]
    return Insight(
        lead,
        stability=stability(rankings),
        banners=tuple(banners),
        prices=tuple(price_curves(lead, weights, segments.get("income", {}))),
        shortlist=_shortlist(lead, design.shortlist) if design.shortlist else None,
    )


def _shortlist(ranking: Ranking, size: int) -> Shortlist | None:
    above, below = ranking.contest[:size], ranking.contest[size:]
    if size < 2 or not below:
        return None
    sure = [index for index in above if ranking.ahead[index, below].all()]
    unsure = [index for index in above if index not in sure]
    rivals = [index for index in below if not ranking.ahead[above, index].all()]
    return Shortlist(size, sure, unsure, rivals)


def panel_base(panel: DrawnPanel) -> float:
    """The effective base of the whole panel: (Σw)² / Σw², for weights w."""
    return effective_base(panel.weights)


def answer_mean(outcome: Outcome, design: Design) -> float | None:
    """One answer's expected point on its question's scale. None if it has no rating."""
    if not outcome.distribution:
        return None
    start = design.items[outcome.cell.question].start
    return sum(point * share for point, share in enumerate(outcome.distribution, start))


def share_in_order(agreement: Agreement) -> float | None:
    """Of the pairs of concepts that people told apart, the share that the panel orders alike."""
    if not agreement.pairs_told_apart:
        return None
    return (agreement.pairs_in_order or 0) / agreement.pairs_told_apart
