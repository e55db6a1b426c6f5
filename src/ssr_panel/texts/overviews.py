"""A table and its ratings in brief, for a front end that lays them out itself."""

from pathlib import Path
from typing import Any

from ssr_panel.report.palette import scale_colours
from ssr_panel.tables.opening import open_table
from ssr_panel.texts.summary import Summary


def describe_table(file: Path) -> dict[str, Any]:
    """Its columns' names and its number of rows. Every row is read, so any fault shows now."""
    with open_table(file) as source:
        row_count = sum(1 for _ in source.rows())
    return {"columns": source.distinct_names(), "rows": row_count}


def describe_ratings(summary: Summary) -> dict[str, Any]:
    """The summary, with the colour in which reports draw each point of its scale."""
    return summary.to_dict() | {"colours": scale_colours(summary.scale.points)}
