"""Findings as flat tables with one kind of row each, for CSV, Parquet and sheets."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from ssr_panel.errors import InputError
from ssr_panel.report import data
from ssr_panel.report.report_data import ReportData
from ssr_panel.study.outcomes import Outcome

TABLES = ("results", "segments", "themes", "prices", "answers")

_TYPES = {
    int: r"n|persona|sample|answers_(rated|planned)",
    bool: r"calibrated|benchmark_is_sure|extrapolated|cut_off|unreliable_attribute",
    float: r"(ssr_)?(mean|p\d+)|top[12]|\w+_(low|high)|benchmark_gap|place_kept|nps|share|link"
    r"|effective_base|margin|revenue_index|weight",
}


def table(
    name: str, account: ReportData, outcomes: Iterable[Outcome]
) -> tuple[list[str], Iterator[list[Any]]]:
    """Its header and rows. Each row says that its respondents are synthetic."""
    if name == "answers":
        rows = data.answer_rows(account.findings.design, outcomes)
        header = next(rows)
    else:
        makers = {
            "segments": data.segment_rows,
            "themes": data.theme_rows,
            "prices": data.price_rows,
        }
        records = list(makers.get(name, _results)(account))
        if not records:
            raise InputError(f"This run has no {name}. Export another table.")
        header, rows = list(records[0]), (list(each.values()) for each in records)
    return [*header, "respondents"], ([*row, "synthetic"] for row in rows)


def types(header: Sequence[str], account: ReportData) -> list[type]:
    """A persona's attribute is text, whatever it is called."""
    own = set(account.findings.design.panel.attributes) if "persona" in header else set()
    own -= {"persona", "sample", "weight", "cut_off"}
    return [
        next(
            (it for it, names in _TYPES.items() if re.fullmatch(names, name) and name not in own),
            str,
        )
        for name in header
    ]


def _results(account: ReportData) -> Iterator[dict[str, Any]]:
    points = max(len(item.labels) for item in account.findings.design.items)
    for row in data.result_rows(account):
        flat: dict[str, Any] = {}
        for name, value in vars(row).items():
            if name.endswith("interval"):
                flat[f"{name}_low"], flat[f"{name}_high"] = value or (None, None)
            elif name not in ("distribution", "answers"):
                flat[name] = value
        shares = [*(row.distribution or ()), *[None] * points][:points]
        flat |= {f"p{point}": share for point, share in enumerate(shares, start=1)}
        yield flat | {"answers_rated": row.answers.rated, "answers_planned": row.answers.planned}
