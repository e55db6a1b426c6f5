"""The parts of terminal output. Every cell is `Text`, so that no name is read as markup."""

import io
from collections.abc import Iterator, Sequence
from itertools import accumulate
from typing import TYPE_CHECKING

import rich.table
from rich import box
from rich.console import Console, RenderableType
from rich.text import Text

from ssr_panel.progress import printable
from ssr_panel.report.builders.themes import TITLES, group_name, theme_tables
from ssr_panel.report.palette import scale_colours
from ssr_panel.report.table import Cell, Column, Distribution, Figure, Kind, ScaleTable, Table

if TYPE_CHECKING:
    from ssr_panel.themes.results import Themes

_BAR_WIDTH = 25
_MOST_GROUPS_WITH_THEMES, _MOST_THEMES_OF_A_KIND = 6, 3
# Neighbouring points differ in shade too, for a terminal or a log without colour.
_SHADES = {2: "░█", 3: "░▒█", 4: "░▒▓█", 5: "·░▒▓█"}


def plain(text: str, style: str = "") -> Text:
    return Text(printable(text), style)


def new_table(stub: str, figures: Sequence[str], bars: str | None = None) -> rich.table.Table:
    """From the headings over the names, over each column of figures, and over the bars."""
    drawn = rich.table.Table(box=box.SIMPLE_HEAD, pad_edge=False, show_edge=False)
    drawn.add_column(stub, overflow="fold", min_width=8)
    for heading in figures:
        drawn.add_column(plain(heading), justify="right", no_wrap=True)
    if bars:
        drawn.add_column(bars, no_wrap=True)
    return drawn


def draw_table(table: Table, columns: Sequence[Column]) -> rich.table.Table:
    """Each row's name and its cells as they are. A distribution must be the last column."""
    figures = [column.heading for column in columns if column.kind is not Kind.DISTRIBUTION]
    has_bars = len(figures) < len(columns)
    bars = table.points.extent if has_bars and isinstance(table, ScaleTable) else None
    drawn = new_table(table.stub, figures, bars)
    for row in table.rows:
        name = plain(f"{row.name} ({row.remark})" if row.remark else row.name)
        drawn.add_row(name, *(_marked(row.cells[column.key]) for column in columns))
    return drawn


def _marked(cell: Cell) -> Text:
    mark = f"{cell.letters} " if isinstance(cell, Figure) and cell.letters else ""
    return plain(mark) + draw_cell(cell)


def draw_cell(cell: Cell) -> Text:
    if isinstance(cell, Distribution):
        return _bar(cell.shares or ())
    if isinstance(cell, Figure):
        return plain(cell.number("-"))
    return plain(str(cell))


def _bar(shares: Sequence[float]) -> Text:
    drawn = Text()
    # Rounding where each part ends, and not its width, keeps all bars the same length.
    for mark, end in zip(_marks(len(shares)), accumulate(shares), strict=False):
        width = round(end * _BAR_WIDTH) - len(drawn)
        drawn.append(mark.plain * width, mark.style)
    return drawn


def _marks(points: int) -> list[Text]:
    """A coloured character for each point of a scale."""
    shades = _SHADES.get(points)
    if shades is None:
        alternating = ("▒▓" * points)[: points - 2]
        shades = f"·{alternating}█"
    return list(map(Text, shades, scale_colours(points)))


def legend(labels: Sequence[str]) -> Text:
    first, *_, last = _marks(len(labels))
    return Text.assemble(first, plain(f" {labels[0]} to "), last, plain(f" {labels[-1]}"))


def render_themes(
    groups: Sequence["Themes"], most: int = _MOST_THEMES_OF_A_KIND
) -> Iterator[RenderableType]:
    """A row for each group, with its `most` main likes beside its main objections."""
    with_themes = [group for group in groups if group.themes]
    if not with_themes:
        return
    drawn = new_table("Why", ())
    for title in TITLES.values():
        drawn.add_column(title)
    for group in with_themes[:_MOST_GROUPS_WITH_THEMES]:
        name = plain(group_name(group.group))
        if group.other is not None:
            name.append(f"\nbase {group.base:,}\n{group.other:.0%} other", "dim")
        drawn.add_row(name, *(_main_themes(table, most) for table in theme_tables(group).values()))
    yield plain("")
    yield drawn


def _main_themes(table: Table, most: int) -> Text:
    lines = [f"{row.cells['share']} {row.name}" for row in table.rows[:most]]
    return plain("\n".join(lines))


def as_text(renderable: RenderableType) -> str:
    text = io.StringIO()
    Console(file=text, width=100, force_jupyter=False, color_system=None).print(renderable)
    return text.getvalue().rstrip()
