"""Findings as plain data: `summary.json`, and the rows of `answers.csv`."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass, replace
from typing import Any

from ssr_panel.analysis.calibration import Forecast
from ssr_panel.analysis.comparisons import letter
from ssr_panel.analysis.findings import Ranking, Score, Tally, status
from ssr_panel.analysis.insights import answer_mean
from ssr_panel.analysis.prices import PriceCurve
from ssr_panel.analysis.segments import Banner
from ssr_panel.report import wording
from ssr_panel.report.code_data import breakdown_rows, frame_rows
from ssr_panel.report.headline import headline
from ssr_panel.report.report_data import ReportData
from ssr_panel.study.concepts import Stimulus
from ssr_panel.study.design import Design
from ssr_panel.study.outcomes import Cell, Outcome
from ssr_panel.themes.results import CODE_COLUMNS, Mentions, code_cells


@dataclass(frozen=True)
class Row:
    """One concept's result. Shares are fractions, and what doesn't apply is None."""

    concept: str
    price: str | None
    question: str
    wording: str | None
    model: str
    method: str
    calibrated: bool
    n: int
    """Personas with at least one rated answer."""
    distribution: tuple[float, ...] | None
    mean: float | None
    top2: float | None
    interval: tuple[float, float] | None
    """95%, for the mean. It covers the noise of the simulation only."""
    answers: Tally
    top1: float | None
    benchmark: str | None = None
    """above, level or below."""
    benchmark_gap: float | None = None
    benchmark_is_sure: bool | None = None
    place_kept: float | None = None
    """The share of variants in which the concept keeps its place."""
    beats: str | None = None
    """Significance letters, on request. A is the study's first concept."""
    prediction_interval: tuple[float, float] | None = None
    """90%, for the mean that people would give. This and the rest need a calibration."""
    top2_prediction_interval: tuple[float, float] | None = None
    extrapolated: bool | None = None
    nps: float | None = None


def result_rows(report: ReportData) -> list[Row]:
    """A calibrated ranking gives its raw rows, then its calibrated ones."""
    rows = []
    for rankings in report.findings.rankings:
        for ranking in rankings:
            rows += [_compared_row(report, ranking, score) for score in ranking.scores]
            for score, forecast in zip(ranking.scores, ranking.forecasts, strict=True):
                if forecast:
                    rows.append(_calibrated_row(ranking, score, forecast))
    return rows


def _compared_row(report: ReportData, ranking: Ranking, score: Score) -> Row:
    """The raw row, with how it stands against the other concepts."""
    standing = score.standing
    stability = report.stability_of(ranking).get(score.stimulus.concept)
    return replace(
        _raw_row(ranking, score),
        benchmark=standing.verdict if standing else None,
        benchmark_gap=standing.gap.value if standing else None,
        benchmark_is_sure=standing.is_sure if standing else None,
        place_kept=stability.share if stability else None,
        beats=score.beats if report.letters else None,
    )


def _calibrated_row(ranking: Ranking, score: Score, forecast: Forecast) -> Row:
    return replace(
        _raw_row(ranking, score),
        calibrated=True,
        distribution=forecast.distribution,
        mean=forecast.mean,
        top1=forecast.distribution[-1],
        top2=forecast.top2,
        interval=None,
        prediction_interval=forecast.prediction_interval,
        top2_prediction_interval=forecast.top2_prediction_interval,
        extrapolated=forecast.extrapolated,
        nps=forecast.nps,
    )


def _raw_row(ranking: Ranking, score: Score) -> Row:
    return Row(
        concept=score.stimulus.concept,
        price=score.stimulus.price,
        question=ranking.item.name,
        wording=ranking.wording,
        model=ranking.model,
        method=ranking.method,
        calibrated=False,
        n=score.n,
        distribution=score.distribution,
        mean=score.mean.value if score.mean else None,
        top2=score.top2,
        interval=score.interval,
        answers=score.tally,
        top1=score.top1,
    )


def segment_rows(report: ReportData) -> Iterator[dict[str, Any]]:
    for insight in report.insights:
        for banner in insight.banners:
            yield from _banner_rows(insight.lead, banner, letters=report.letters)


def _banner_rows(ranking: Ranking, banner: Banner, *, letters: bool) -> Iterator[dict[str, Any]]:
    for overall, scores in zip(ranking.scores, banner.rows, strict=True):
        for index, (segment, score) in enumerate(zip(banner.bases, scores, strict=True)):
            row = {
                **_about(overall.stimulus),
                "question": ranking.item.name,
                "attribute": banner.attribute,
                "segment": segment,
                "n": score.n,
                "effective_base": score.mean.base if score.mean else 0.0,
                "mean": score.mean.value if score.mean else None,
                "margin": score.mean.margin if score.mean else None,
                "top2": score.top2,
                "unreliable_attribute": banner.is_unreliable,
            }
            if letters:
                row |= {"letter": letter(index), "beats": score.beats}
            yield row


def theme_rows(report: ReportData) -> Iterator[dict[str, Any]]:
    for stimulus, group in zip(report.findings.design.stimuli, report.themes or (), strict=False):
        for theme in group.themes:
            yield {
                **_about(stimulus),
                "kind": theme.kind,
                "theme": theme.label,
                "name": theme.name,
                "share": theme.share,
                "n": group.base,
                "link": theme.link,
                "quote": theme.quotes[0].text,
            }


def code_rows(report: ReportData) -> Iterator[dict[str, Any]]:
    return breakdown_rows(report.codes.breakdowns if report.codes else ())


def price_rows(report: ReportData) -> Iterator[dict[str, Any]]:
    for insight in report.insights:
        for curve in insight.prices:
            yield from _curve_rows(insight.lead.item.name, curve)


def _curve_rows(question: str, curve: PriceCurve) -> Iterator[dict[str, Any]]:
    """At each price, a row for everyone and then one for each income."""
    for index, score in enumerate(curve.scores):
        about = {**_about(score.stimulus), "question": question}
        yield about | {
            "income": None,
            "n": score.n,
            "mean": score.mean.value if score.mean else None,
            "shape": curve.shape,
            "revenue_index": curve.revenue_index[index] if curve.revenue_index else None,
        }
        for income, means in curve.by_income.items():
            yield about | {
                "income": income,
                "n": curve.income_bases[income],
                "mean": means[index],
                "shape": None,
                "revenue_index": None,
            }


def _about(stimulus: Stimulus) -> dict[str, Any]:
    return {"concept": stimulus.concept, "price": stimulus.price}


def summary(report: ReportData) -> dict[str, Any]:
    findings, design = report.findings, report.findings.design
    notices = [wording.SYNTHETIC, wording.NO_NORMS, wording.preview_notice(design)]
    return {
        "title": design.title,
        "notice": " ".join(notice for notice in notices if notice),
        "headline": headline(report),
        "verdicts": {
            rankings[0].item.name: wording.answer(rankings) for rankings in findings.rankings
        },
        "results": [asdict(row) for row in result_rows(report)],
        "segments": list(segment_rows(report)),
        "themes": list(theme_rows(report)),
        "codes": list(code_rows(report)),
        "frame": frame_rows(report.codes.frame) if report.codes else None,
        "prices": list(price_rows(report)),
        "answers": asdict(findings.tally),
        "validation": asdict(report.validation) if report.validation else None,
        "exclusions": findings.exclusions,
        "errors": findings.errors,
        "panel": {
            "size": len(design.panel.personas),
            "description": wording.describe_panel(design.panel),
            "make_up": findings.make_up,
        },
        "models": [asdict(setup) for setup in report.setups],
        "reference_price": wording.describe_reference_price(design),
        "embedder": design.embedder,
        "mapping": design.mapping,
        "language": design.language,
        "cost": {
            "dollars": report.dollars,
            "known_dollars": report.known_dollars,
            "items": [asdict(spent) for spent in report.spending],
        },
    }


def answer_rows(
    design: Design, outcomes: Iterable[Outcome], mentions: Mapping[Cell, Mentions]
) -> Iterator[list[Any]]:
    """A header, then a row for each answer that was asked for."""
    points = max(len(item.labels) for item in design.items)
    attributes = design.panel.attributes
    before = ["concept", "price", "question", "model", "persona", "weight"]
    after = ["wording", "method", "sample", "text", "status", "reason", "cut_off", "ssr_mean"]
    after += [f"ssr_p{point}" for point in range(1, points + 1)]
    if mentions:
        after += CODE_COLUMNS
    attribute_columns = [
        f"persona_{name}" if name in (*before, *after) else name for name in attributes
    ]
    yield [*before, *attribute_columns, *after]
    for outcome in outcomes:
        cell = outcome.cell
        stimulus, persona = design.stimuli[cell.stimulus], design.panel.personas[cell.persona]
        yield [
            stimulus.concept,
            stimulus.price,
            design.items[cell.question].name,
            design.models[cell.model].name,
            persona.number,
            persona.weight,
            *map(persona.attributes.get, attributes),
            design.items[cell.question].text,
            cell.method,
            cell.sample + 1,
            outcome.text,
            status(outcome),
            outcome.excluded or outcome.error,
            outcome.cut_off,
            answer_mean(outcome, design),
            *padded(outcome.distribution, points),
            *(code_cells(mentions.get(cell, ())) if mentions else ()),
        ]


def padded(shares: Sequence[float] | None, points: int) -> list[float | None]:
    """With None for each point that a shorter scale, or a missing rating, doesn't have."""
    given: list[float | None] = list(shares or ())
    return given + [None] * (points - len(given))
