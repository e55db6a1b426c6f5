"""How a concept's rating moves with its price."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import Literal

import numpy as np

from ssr_panel.analysis.calibration import Forecast
from ssr_panel.analysis.comparisons import paired
from ssr_panel.analysis.findings import Ranking, Score
from ssr_panel.analysis.segments import NOT_GIVEN, Segments
from ssr_panel.analysis.summary import SMALLEST_BASE, Floats, weighted_mean
from ssr_panel.study.methods import BLEND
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
    is_partly_assumed: bool = False
    """Whether the method itself lowers a rating as the price rises."""


def price_curves(ranking: Ranking, weights: Floats, incomes: Segments) -> list[PriceCurve]:
    """A curve for each concept that was rated at two prices or more.

    `weights` has the shape (personas,).
    """
    scores = ranking.scores
    priced = [index for index, score in enumerate(scores) if score.stimulus.price and score.mean]
    known_incomes = {name: members for name, members in incomes.items() if name != NOT_GIVEN}
    curves = []
    for _, of_one_concept in groupby(priced, lambda index: scores[index].stimulus.concept):
        stimuli = list(of_one_concept)
        if len(stimuli) > 1:
            curves.append(_curve(ranking, stimuli, weights, known_incomes))
    return curves


def _curve(ranking: Ranking, stimuli: list[int], weights: Floats, incomes: Segments) -> PriceCurve:
    """`stimuli` are the positions in the ranking of one concept at each of its prices."""
    amounts = price_amounts([ranking.scores[index].stimulus.price or "" for index in stimuli])
    shape = revenue_index = None
    if amounts:
        stimuli = [index for _, index in sorted(zip(amounts, stimuli, strict=True))]
        shape = _shape(ranking.persona_means[:, stimuli], weights, ranking.smallest_gap)
        # On a curve that doesn't fall, the highest price would always win.
        if shape == "falls":
            forecasts = [ranking.forecasts[index] for index in stimuli]
            revenue_index = _revenue_index(sorted(amounts), forecasts)

    means = ranking.persona_means[:, stimuli]
    by_income = {
        name: _mean_at_each_price(means[members], weights[members])
        for name, members in incomes.items()
    }
    return PriceCurve(
        concept=ranking.scores[stimuli[0]].stimulus.concept,
        scores=tuple(ranking.scores[index] for index in stimuli),
        shape=shape,
        by_income=by_income,
        income_bases={name: int(members.sum()) for name, members in incomes.items()},
        revenue_index=revenue_index,
        is_partly_assumed=ranking.traits == BLEND and ranking.item.reference_price,
    )


def _mean_at_each_price(means: Floats, weights: Floats) -> tuple[float | None, ...]:
    by_price = [weighted_mean(column, weights) for column in means.T]
    return tuple(mean.value if mean else None for mean in by_price)


def _revenue_index(
    amounts: Sequence[float], forecasts: Sequence[Forecast | None]
) -> tuple[float, ...] | None:
    """100 * price * top-two share / the largest such product. None if a price has no share."""
    top_twos = [forecast.top2 for forecast in forecasts if forecast and forecast.top2]
    if len(top_twos) < len(amounts):
        return None
    revenue = np.multiply(amounts, top_twos)
    return tuple((100 * revenue / revenue.max()).tolist())


def _shape(means: Floats, weights: Floats, smallest_gap: float) -> Shape:
    """From `means` of shape (personas, prices), with the cheapest first.

    It rises if any dearer price is clearly ahead of a cheaper one, allowing for all pairs. If not,
    it falls if the cheapest is clearly ahead of the dearest, as a single test.
    """
    differences = paired(means, weights, smallest_gap)
    cheapest, dearest = 0, -1
    if differences.bases[cheapest, dearest] < SMALLEST_BASE:
        return "unknown"
    # Below the diagonal, the row is the dearer of the two.
    if np.tril(differences.ahead()).any():
        return "rises"
    if differences.ahead(tests=1)[cheapest, dearest]:
        return "falls"
    return "flat"
