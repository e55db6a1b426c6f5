"""How a concept's rating moves with its price."""

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import groupby
from typing import Literal

import numpy as np

from ssr_panel.analysis.comparisons import paired
from ssr_panel.analysis.findings import Ranking, Score
from ssr_panel.analysis.segments import NOT_GIVEN, Segments
from ssr_panel.analysis.summary import SMALLEST_BASE, Floats, weighted_mean
from ssr_panel.study.prices import price_amounts

Shape = Literal["falls", "flat", "rises", "unknown"]


@dataclass(frozen=True)
class PriceCurve:
    concept: str
    scores: tuple[Score, ...]
    """From the lowest price up, or as listed if the prices are not plain amounts."""
    shape: Shape | None
    """None where the prices have no order."""
    by_income: Mapping[str, tuple[float | None, ...]]
    income_bases: Mapping[str, int]
    revenue_index: tuple[float, ...] | None
    """Price times the calibrated top-two share, with the best at 100."""


def price_curves(ranking: Ranking, weights: Floats, incomes: Segments) -> list[PriceCurve]:
    priced = [at for at, score in enumerate(ranking.scores) if score.stimulus.price and score.mean]
    runs = (list(it) for _, it in groupby(priced, lambda at: ranking.scores[at].stimulus.concept))
    incomes = {name: who for name, who in incomes.items() if name != NOT_GIVEN}
    return [_curve(ranking, places, weights, incomes) for places in runs if len(places) > 1]


def _curve(ranking: Ranking, places: list[int], weights: Floats, incomes: Segments) -> PriceCurve:
    amounts = price_amounts([ranking.scores[at].stimulus.price or "" for at in places])
    if amounts:
        amounts, places = map(list, zip(*sorted(zip(amounts, places, strict=True)), strict=True))
    scores, means = [ranking.scores[at] for at in places], ranking.persona_means[:, places]
    by_income = {
        name: tuple(
            it.value if (it := weighted_mean(column[who], weights[who])) else None
            for column in means.T
        )
        for name, who in incomes.items()
    }
    index, shape = None, _shape(means, weights) if amounts else None
    boxes = [each.top2 for at in places if (each := ranking.forecasts[at]) and each.top2]
    # On a curve that doesn't fall, the highest price would always win.
    if amounts and shape == "falls" and len(boxes) == len(amounts):
        revenue = np.multiply(amounts, boxes)
        index = tuple((100 * revenue / revenue.max()).tolist())
    bases = {name: int(who.sum()) for name, who in incomes.items()}
    return PriceCurve(scores[0].stimulus.concept, tuple(scores), shape, by_income, bases, index)


def _shape(means: Floats, weights: Floats) -> Shape:
    """It rises if any dearer price is clearly ahead of a cheaper one."""
    differences = paired(means, weights)
    if differences.bases[0, -1] < SMALLEST_BASE:
        return "unknown"
    if np.tril(differences.ahead()).any():
        return "rises"
    return "falls" if differences.ahead(tests=1)[0, -1] else "flat"
