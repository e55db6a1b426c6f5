"""The likes and objections of one concept, or of one group of texts."""

from typing import TYPE_CHECKING

from ssr_panel.report.table import Cell, Column, Figure, Form, Kind, Note, Row, Table

if TYPE_CHECKING:
    from ssr_panel.themes.results import Theme, Themes

TITLES = {"like": "Likes", "objection": "Objections"}
"""By kind of theme."""
_NO_THEMES = "None recurs."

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
