"""A concept's mean at each of its prices, overall and by income."""

from collections.abc import Iterable

from ssr_panel.analysis.findings import Ranking
from ssr_panel.analysis.prices import PriceCurve
from ssr_panel.report import wording
from ssr_panel.report.builders.rankings import points_of
from ssr_panel.report.table import (
    BASE,
    Cell,
    Column,
    Estimate,
    Figure,
    Form,
    Interval,
    Kind,
    Row,
    ScaleTable,
)


def price_table(ranking: Ranking, curve: PriceCurve) -> ScaleTable:
    """Everyone comes first, then each income, then the revenue index if there is one."""
    prices = [
        Column(f"price {index}", score.stimulus.price or "", Kind.ESTIMATE)
        for index, score in enumerate(curve.scores)
    ]

    def cells(base: int | None, estimates: Iterable[Estimate]) -> dict[str, Cell]:
        by_key = {column.key: estimate for column, estimate in zip(prices, estimates, strict=True)}
        return {"base": Figure(base, Form.COUNT), **by_key}

    overall = [
        Estimate(Figure(score.mean.value if score.mean else None), Interval(score.interval))
        for score in curve.scores
    ]
    rows = [Row("Everyone", cells(curve.scores[0].n, overall), role="total")]
    for income, means in curve.by_income.items():
        estimates = _without_intervals(means, Form.POINTS)
        rows.append(Row(income, cells(curve.income_bases[income], estimates)))
    if curve.revenue_index:
        estimates = _without_intervals(curve.revenue_index, Form.COUNT)
        rows.append(Row("Revenue index", cells(None, estimates), role="index"))
    columns = [Column("base", BASE), *prices]
    note = wording.describe_price_curve(curve)
    return ScaleTable(curve.concept, "Income", columns, rows, note, points=points_of(ranking))


def _without_intervals(values: Iterable[float | None], form: Form) -> list[Estimate]:
    return [Estimate(Figure(value, form), Interval(None)) for value in values]
