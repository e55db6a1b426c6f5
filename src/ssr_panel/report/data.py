"""Findings as plain data: `summary.json`, and the rows of `answers.csv`."""

from collections.abc import Iterable, Iterator
from dataclasses import asdict, dataclass, replace
from typing import Any

from ssr_panel.analysis.comparisons import letter
from ssr_panel.analysis.findings import Ranking, Score, Tally, status
from ssr_panel.report import wording
from ssr_panel.report.headline import headline
from ssr_panel.report.report_data import ReportData
from ssr_panel.study.concepts import Stimulus
from ssr_panel.study.design import Design
from ssr_panel.study.outcomes import Outcome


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


def result_rows(account: ReportData) -> list[Row]:
    """A calibrated ranking gives its raw rows, then its calibrated ones."""
    rows = []
    for insight, rankings in zip(account.insights, account.findings.rankings, strict=True):
        for ranking in rankings:
            raw = [_raw_row(ranking, score) for score in ranking.scores]
            stability = insight.stability if ranking is insight.lead else {}
            rows += [
                replace(
                    row,
                    benchmark=score.standing.verdict if score.standing else None,
                    benchmark_gap=score.standing.gap.value if score.standing else None,
                    benchmark_is_sure=score.standing.is_sure if score.standing else None,
                    place_kept=stability[row.concept].share if row.concept in stability else None,
                    beats=score.beats if account.letters else None,
                )
                for row, score in zip(raw, ranking.scores, strict=True)
            ]
            rows += [
                replace(row, calibrated=True, interval=None, top1=it.distribution[-1], **vars(it))
                for row, it in zip(raw, ranking.forecasts, strict=True)
                if it
            ]
    return rows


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


def segment_rows(account: ReportData) -> Iterator[dict[str, Any]]:
    for insight in account.insights:
        for banner in insight.banners:
            for score, cells in zip(insight.lead.scores, banner.rows, strict=True):
                for at, (segment, cell) in enumerate(zip(banner.bases, cells, strict=True)):
                    yield {
                        **_about(score.stimulus),
                        "question": insight.lead.item.name,
                        "attribute": banner.attribute,
                        "segment": segment,
                        "n": cell.n,
                        "effective_base": cell.mean.base if cell.mean else 0.0,
                        "mean": cell.mean.value if cell.mean else None,
                        "margin": cell.mean.margin if cell.mean else None,
                        "top2": cell.top2,
                        "unreliable_attribute": banner.is_unreliable,
                        **({"letter": letter(at), "beats": cell.beats} if account.letters else {}),
                    }


def theme_rows(account: ReportData) -> Iterator[dict[str, Any]]:
    for stimulus, found in zip(account.findings.design.stimuli, account.themes or (), strict=False):
        for theme in found.themes:
            yield {
                **_about(stimulus),
                "kind": theme.kind,
                "theme": theme.label,
                "share": theme.share,
                "n": found.base,
                "link": theme.link,
                "quote": theme.quotes[0].text,
            }


def price_rows(account: ReportData) -> Iterator[dict[str, Any]]:
    for insight in account.insights:
        for curve in insight.prices:
            for at, score in enumerate(curve.scores):
                everyone = {
                    **_about(score.stimulus),
                    "question": insight.lead.item.name,
                    "income": None,
                    "n": score.n,
                    "mean": score.mean.value if score.mean else None,
                    "shape": curve.shape,
                    "revenue_index": curve.revenue_index[at] if curve.revenue_index else None,
                }
                yield everyone
                for name, means in curve.by_income.items():
                    own = {"income": name, "n": curve.income_bases[name], "mean": means[at]}
                    yield everyone | own | {"shape": None, "revenue_index": None}


def _about(stimulus: Stimulus) -> dict[str, Any]:
    return {"concept": stimulus.concept, "price": stimulus.price}


def summary(account: ReportData) -> dict[str, Any]:
    findings, design = account.findings, account.findings.design
    return {
        "title": design.title,
        "notice": " ".join(
            filter(None, (wording.SYNTHETIC, wording.NO_NORMS, wording.preview_notice(design)))
        ),
        "headline": headline(account),
        "verdicts": {each[0].item.name: wording.answer(each) for each in findings.rankings},
        "results": [asdict(row) for row in result_rows(account)],
        "segments": list(segment_rows(account)),
        "themes": list(theme_rows(account)),
        "prices": list(price_rows(account)),
        "answers": asdict(findings.tally),
        "validation": asdict(account.validation) if account.validation else None,
        "exclusions": findings.exclusions,
        "errors": findings.errors,
        "panel": {
            "size": len(design.panel.personas),
            "description": wording.describe_panel(design.panel),
            "make_up": findings.make_up,
        },
        "models": [asdict(setup) for setup in account.setups],
        "embedder": design.embedder,
        "mapping": design.mapping,
        "language": design.language,
        "cost": {
            "dollars": account.dollars,
            "known_dollars": account.known_dollars,
            "items": [asdict(each) for each in account.spending],
        },
    }


def answer_rows(design: Design, outcomes: Iterable[Outcome]) -> Iterator[list[Any]]:
    """A header, then a row for each answer that was asked for."""
    points = max(len(item.labels) for item in design.items)
    attributes = design.panel.attributes
    before = ["concept", "price", "question", "model", "persona", "weight"]
    after = ["wording", "method", "sample", "text", "status", "reason", "cut_off", "ssr_mean"]
    after += [f"ssr_p{point}" for point in range(1, points + 1)]
    own = [f"persona_{name}" if name in (*before, *after) else name for name in attributes]
    yield [*before, *own, *after]
    for outcome in outcomes:
        cell, shares = outcome.cell, outcome.distribution or []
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
            mean_of(outcome, design),
            *shares,
            *[None] * (points - len(shares)),
        ]


def mean_of(outcome: Outcome, design: Design) -> float | None:
    shares, start = outcome.distribution, design.items[outcome.cell.question].start
    return sum(point * share for point, share in enumerate(shares, start)) if shares else None
