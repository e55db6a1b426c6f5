"""Codes as plain data, for JSON and flat tables."""

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Any

from ssr_panel.study.code_frame import OTHER, CodeFrame

if TYPE_CHECKING:
    from ssr_panel.analysis.codes import Breakdown

_DIFFERENCES = {1: "higher", 0: None, -1: "lower"}


def frame_rows(frame: CodeFrame) -> list[dict[str, Any]]:
    return [{"name": code.name, "definition": code.definition} for code in frame.codes]


def breakdown_rows(breakdowns: Iterable["Breakdown"]) -> Iterator[dict[str, Any]]:
    """A row for each code and kind in each group that has any texts."""
    for table in breakdowns:
        for group, (name, base) in enumerate(zip(table.names, table.bases, strict=True)):
            if not base:
                continue
            about = {"by": table.title, "group": name, "n": base}
            for (code, kind), shares in table.shares.items():
                difference = _DIFFERENCES[table.marks[code, kind][group]]
                share = float(shares[group])
                yield about | {"code": code, "kind": kind, "share": share, "difference": difference}
            share = float(table.other[group])
            yield about | {"code": OTHER, "kind": None, "share": share, "difference": None}
