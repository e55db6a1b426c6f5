"""Findings as flat tables with one kind of row each, for CSV, Parquet and sheets."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import fields
from typing import Any

from ssr_panel.errors import InputError
from ssr_panel.report import data
from ssr_panel.report.report_data import ReportData
from ssr_panel.study.outcomes import Outcome

TABLES = ("results", "segments", "themes", "codes", "prices", "answers")

# The names of the columns of each type. All others are text.
_TYPES = {
    int: r"n|persona|sample|answers_(rated|planned)",
    bool: r"calibrated|benchmark_is_sure|extrapolated|cut_off|unreliable_attribute",
    float: r"(ssr_)?(mean|p\d+)|top[12]|\w+_(low|high)|benchmark_gap|place_kept|nps|share|link"
    r"|effective_base|margin|revenue_index|weight",
}
# An attribute with one of these names is renamed in the table, so the column is still ours.
_NEVER_ATTRIBUTES = {"persona", "sample", "weight", "cut_off"}


def table(
    name: str, report: ReportData, outcomes: Iterable[Outcome]
) -> tuple[list[str], Iterator[list[Any]]]:
    """Its header and rows. Each row says that its respondents are synthetic."""
    if name == "answers":
        rows = data.answer_rows(report.findings.design, outcomes, report.mentions)
        header = next(rows)
    else:
        makers = {
            "results": _flat_results,
            "segments": data.segment_rows,
            "themes": data.theme_rows,
            "codes": data.code_rows,
            "prices": data.price_rows,
        }
        records = list(makers[name](report))
        if not records:
            raise InputError(f"This run has no {name}.", "Export another table.")
        header = list(records[0])
        rows = (list(record.values()) for record in records)
    return [*header, "respondents"], ([*row, "synthetic"] for row in rows)


def types(header: Sequence[str], report: ReportData) -> list[type]:
    """A persona's attribute is text, whatever it is called."""
    attributes: set[str] = set()
    if "persona" in header:
        attributes = set(report.findings.design.panel.attributes) - _NEVER_ATTRIBUTES
    return [str if name in attributes else _type_of(name) for name in header]


def _type_of(column: str) -> type:
    for value_type, names in _TYPES.items():
        if re.fullmatch(names, column):
            return value_type
    return str


def _flat_results(report: ReportData) -> Iterator[dict[str, Any]]:
    """With a column for each end of an interval, and for each point of the longest scale."""
    points = max(len(item.labels) for item in report.findings.design.items)
    names = [field.name for field in fields(data.Row)]
    for row in data.result_rows(report):
        flat: dict[str, Any] = {}
        for name in names:
            value = getattr(row, name)
            if name.endswith("interval"):
                flat[f"{name}_low"], flat[f"{name}_high"] = value or (None, None)
            elif name not in ("distribution", "answers"):
                flat[name] = value
        shares = data.padded(row.distribution, points)
        flat |= {f"p{point}": share for point, share in enumerate(shares, start=1)}
        yield flat | {"answers_rated": row.answers.rated, "answers_planned": row.answers.planned}
