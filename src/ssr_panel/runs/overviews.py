"""Estimates and validations in brief, for a front end that lays them out itself."""

from dataclasses import asdict
from typing import Any

from ssr_panel.errors import Message, sentences
from ssr_panel.progress import duration
from ssr_panel.report import phrases, trust
from ssr_panel.runs.estimate import Estimate
from ssr_panel.runs.validate import ValidationResult


def what_it_takes(estimate: Estimate) -> Message:
    """The answers, cost and time, and any caveats, as one paragraph."""
    models = ", ".join(workload.model for workload in estimate.models)
    shortest, longest = estimate.seconds
    return sentences(
        [
            f"{phrases.count(estimate.requests, 'answer')} from {models}.",
            f"Cost: {phrases.money(estimate.dollars)}.",
            f"Time: roughly {duration(shortest)} to {duration(longest)}.",
            *estimate.caveats,
        ]
    )


def validation_tables(result: ValidationResult) -> list[dict[str, Any]]:
    """Each has a title, a header, rows and a note."""
    return [asdict(grid) for grid in trust.grids(result._validation)]


def validation_readings(result: ValidationResult) -> list[str]:
    """What the figures mean, in a paragraph for each question, model and method."""
    return [
        f"{agreement.name}: {' '.join(trust.reading(agreement))}" for agreement in result.results
    ]
