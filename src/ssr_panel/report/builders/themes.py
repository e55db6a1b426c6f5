"""Likes and objections: those of one concept or group of texts, and groups side by side."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np

from ssr_panel.report.table import BASE, Cell, Column, Figure, Form, Kind, Note, Row, Table
from ssr_panel.study.code_frame import OTHER, CodeFrame

if TYPE_CHECKING:
    from ssr_panel.analysis.codes import Breakdown
    from ssr_panel.themes.results import Accuracy, Theme, Themes

TITLES = {"like": "Likes", "objection": "Objections"}
"""By kind of theme."""
_NO_THEMES = "None recurs."
_MARKS = {1: "▲", 0: "", -1: "▼"}
_ABOUT_MARKS = (
    "▲ and ▼ mark a share that is clearly above or below that of all the others, at 95% over the "
    "whole table. A base under 30 is not tested."
)

_COLUMNS = (
    Column("share", "Share"),
    Column("link", "Link"),
    Column("quote", "Quote", Kind.NOTE),
)


def theme_tables(themes: "Themes") -> dict[str, Table]:
    """By kind, with the most common theme first."""
    tables = {}
    for kind, title in TITLES.items():
        rows = [_row(theme) for theme in themes.of_kind(kind)]
        tables[kind] = Table(title, "Theme", _COLUMNS, rows, note="" if rows else _NO_THEMES)
    return tables


def _row(theme: "Theme") -> Row:
    quote = theme.quotes[0]
    cells: dict[str, Cell] = {
        "share": Figure(theme.share, Form.PERCENT),
        "link": Figure(theme.link, Form.GAP),
        "quote": Note(quote.excerpt, source=quote.text),
    }
    return Row(theme.label, cells)


def breakdown_table(breakdown: "Breakdown") -> Table:
    """A row for the bases, for each like, for each objection, and for texts with no code."""
    keys = [f"group {number}" for number in range(len(breakdown.names))]
    columns = [
        Column(key, group_name(name)) for key, name in zip(keys, breakdown.names, strict=True)
    ]

    def cells(shares: np.ndarray, marks: np.ndarray) -> dict[str, Cell]:
        return {
            key: Figure(None if np.isnan(share) else share, Form.PERCENT, _MARKS[mark])
            for key, share, mark in zip(keys, shares.tolist(), marks.tolist(), strict=True)
        }

    bases = {key: Figure(n, Form.COUNT) for key, n in zip(keys, breakdown.bases, strict=True)}
    rows = [Row(BASE, bases, role="total")]
    for code, kind in sorted(breakdown.shares, key=lambda key: key[1]):
        shares, marks = breakdown.shares[code, kind], breakdown.marks[code, kind]
        rows.append(Row(code, cells(shares, marks), remark=kind))
    rows.append(Row(OTHER, cells(breakdown.other, np.zeros(len(keys), int)), remark="no code"))
    return Table(f"Codes by {breakdown.title}", "Code", columns, rows, _ABOUT_MARKS)


def frame_table(frame: CodeFrame) -> Table:
    rows = [Row(code.name, {"definition": Note(code.definition or "")}) for code in frame.codes]
    return Table("The code frame", "Code", [Column("definition", "Definition", Kind.NOTE)], rows)


def accuracy_table(accuracies: Sequence["Accuracy"]) -> Table:
    columns = [
        Column("rows", "Texts"),
        Column("precision", "Precision"),
        Column("recall", "Recall"),
    ]
    rows = []
    for code in accuracies:
        cells = {
            "rows": Figure(code.rows, Form.COUNT),
            "precision": Figure(code.precision, Form.PERCENT),
            "recall": Figure(code.recall, Form.PERCENT),
        }
        rows.append(Row(code.name, cells))
    note = (
        "Cross-validated on the rows that you coded. Precision: of the rows given a code, how many "
        "you gave it. Recall: of the rows that you gave it, how many were found."
    )
    return Table("How well each code is learned", "Code", columns, rows, note)


def group_name(name: str | None) -> str:
    return "All" if name is None else name or "(blank)"
