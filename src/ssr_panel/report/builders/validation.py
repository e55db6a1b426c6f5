"""Agreement with people, and the gain from a calibration."""

from collections.abc import Sequence
from itertools import groupby

from ssr_panel.analysis.validation import ATTAINMENT_TARGET, KS_TARGET, Agreement, Validation
from ssr_panel.report.phrases import count, heading
from ssr_panel.report.table import Column, Estimate, Figure, Form, Interval, Kind, Row, Table
from ssr_panel.study.calibration import Correction, Errors

INTERVALS = "Ranges are 95% intervals, from resampling the concepts."


def by_question(validation: Validation) -> dict[str, list[Agreement]]:
    groups = groupby(validation.results, lambda result: result.question)
    return {question: list(results) for question, results in groups}


def agreement_table(survey: str, results: Sequence[Agreement]) -> Table:
    """One question's, with a row for each figure and a column for each model and method."""
    columns = [
        Column(
            f"result {index}", result.name, Kind.ESTIMATE, count(len(result.concepts), "concept")
        )
        for index, result in enumerate(results)
    ]

    def row(name: str, field: str, form: Form = Form.POINTS, *, yardstick: bool = False) -> Row:
        cells = {
            column.key: _estimate(result, field, form)
            for column, result in zip(columns, results, strict=True)
        }
        return Row(name, cells, role="yardstick" if yardstick else "plain")

    unit = "points" if results[0].measure == "mean" else "top-two share"
    distributions = [
        row(f"KS similarity (target {KS_TARGET})", "ks_similarity"),
        row("… of the constant", "ks_constant", yardstick=True),
    ]
    order = [
        row("Correlation", "correlation"),
        row("… between halves of the people", "reliability", yardstick=True),
        row(f"Attainment (target {ATTAINMENT_TARGET:.0%})", "attainment", Form.PERCENT),
    ]
    levels = [
        row(f"Error in {unit}", "error"),
        row("… of guessing the average", "error_constant", yardstick=True),
        row("Bias", "bias", Form.GAP),
    ]
    rows = order if results[0].human_scale else [*distributions, *order, *levels]
    title = f"{heading(results[0].question)}, against the people in {survey}"
    return Table(title, "Figure", columns, rows, INTERVALS)


def _estimate(result: Agreement, field: str, form: Form) -> Estimate:
    figure = Figure(getattr(result, field), form)
    return Estimate(figure, Interval(result.intervals.get(field), form))


def cross_validation_table(correction: Correction) -> Table:
    columns = [
        Column("calibrated", "Calibrated"),
        Column("raw", "Raw"),
        Column("constant", "Constant"),
    ]
    rows = []
    if correction.ks_similarity:
        rows.append(_errors_row("KS similarity", correction.ks_similarity))
    rows.append(_errors_row(f"Error in the {correction.measure}", correction.error))
    title = f"{correction.name}, fitted on {correction.fit.concepts} concepts"
    return Table(title, "Each concept left out in turn", columns, rows)


def _errors_row(name: str, errors: Errors) -> Row:
    values = {"calibrated": errors.calibrated, "raw": errors.raw, "constant": errors.constant}
    return Row(name, {key: Figure(value, Form.PRECISE) for key, value in values.items()})
