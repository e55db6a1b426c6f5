"""Findings as plain data: `summary.json`, and the rows of `answers.csv`."""

from collections.abc import Iterable, Iterator
from dataclasses import asdict, dataclass, replace
from typing import Any

import numpy as np

from ssr_panel.analysis.findings import Findings, Ranking, Score, Tally, status
from ssr_panel.analysis.summary import expected_points
from ssr_panel.record.rows import Outcome
from ssr_panel.report import wording
from ssr_panel.report.account import Account
from ssr_panel.study.design import Design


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
    prediction_interval: tuple[float, float] | None = None
    """90%, for the mean that people would give. This and the rest need a calibration."""
    top2_prediction_interval: tuple[float, float] | None = None
    extrapolated: bool | None = None
    nps: float | None = None


def result_rows(findings: Findings) -> list[Row]:
    """A calibrated ranking gives its raw rows, then its calibrated ones."""
    rows = []
    for ranking in (each for rankings in findings.rankings for each in rankings):
        rows += (raw := [_raw_row(ranking, score) for score in ranking.scores])
        rows += [
            replace(row, calibrated=True, interval=None, **vars(forecast))
            for row, forecast in zip(raw, ranking.forecasts, strict=True)
            if forecast
        ]
    return rows


def _raw_row(ranking: Ranking, score: Score) -> Row:
    return Row(
        concept=score.stimulus.concept,
        price=score.stimulus.price,
        question=ranking.item.name,
        wording=None,
        model=ranking.model,
        method=ranking.method,
        calibrated=False,
        n=score.n,
        distribution=score.distribution,
        mean=score.mean.value if score.mean else None,
        top2=score.top2,
        interval=score.interval,
        answers=score.tally,
    )


def summary(account: Account) -> dict[str, Any]:
    findings, design = account.findings, account.findings.design
    return {
        "title": design.title,
        "notice": " ".join(filter(None, (wording.SYNTHETIC, wording.preview_notice(design)))),
        "verdicts": {each[0].item.name: wording.answer(each) for each in findings.rankings},
        "results": [asdict(row) for row in result_rows(findings)],
        "answers": asdict(findings.tally),
        "validation": asdict(account.validation) if account.validation else None,
        "exclusions": findings.exclusions,
        "errors": findings.errors,
        "panel": {
            "size": len(design.sample.personas),
            "description": wording.describe_panel(design.sample),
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
    attributes = design.sample.attributes
    before = ["concept", "price", "question", "model", "persona", "weight"]
    after = ["method", "sample", "text", "status", "reason", "cut_off", "ssr_mean"]
    after += [f"ssr_p{point}" for point in range(1, points + 1)]
    own = [f"persona_{name}" if name in (*before, *after) else name for name in attributes]
    yield [*before, *own, *after]
    for outcome in outcomes:
        cell, shares = outcome.cell, outcome.distribution or []
        stimulus, persona = design.stimuli[cell.stimulus], design.sample.personas[cell.persona]
        yield [
            stimulus.concept,
            stimulus.price,
            design.items[cell.question].name,
            design.models[cell.model].name,
            persona.number,
            persona.weight,
            *map(persona.attributes.get, attributes),
            cell.method,
            cell.sample + 1,
            outcome.text,
            status(outcome),
            outcome.excluded or outcome.error,
            outcome.cut_off,
            float(expected_points(np.array(shares), design.items[cell.question].start))
            if shares
            else None,
            *shares,
            *[None] * (points - len(shares)),
        ]
