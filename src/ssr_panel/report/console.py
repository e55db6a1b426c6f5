"""The parts of terminal output. Every cell is `Text`, so that no name is read as markup."""

import io
from collections.abc import Iterator, Sequence
from itertools import accumulate
from typing import TYPE_CHECKING

from rich import box
from rich.console import Console, RenderableType
from rich.table import Table
from rich.text import Text

from ssr_panel.progress import printable
from ssr_panel.report.palette import scale_colours

if TYPE_CHECKING:
    from ssr_panel.themes.results import Themes

_BAR_WIDTH = 25
_MOST_WITH_THEMES = 6
# Neighbouring points differ in shade too, for a terminal or a log without colour.
_SHADES = {2: "░█", 3: "░▒█", 4: "░▒▓█", 5: "·░▒▓█"}


def plain(text: str, style: str = "") -> Text:
    return Text(printable(text), style)


def render_themes(groups: Sequence["Themes"]) -> Iterator[RenderableType]:
    table = new_table("Why", ())
    for name in ("Likes", "Objections"):
        table.add_column(name)
    for found in [each for each in groups if each.themes][:_MOST_WITH_THEMES]:
        kinds = (found.of_kind(kind)[:3] for kind in ("like", "objection"))
        cells = ("\n".join(f"{it.share:.0%} {it.label}" for it in kind) for kind in kinds)
        table.add_row(plain("All" if found.group is None else found.group), *map(plain, cells))
    if table.row_count:
        yield from (plain(""), table)


def legend(labels: Sequence[str]) -> Text:
    first, *_, last = _marks(len(labels))
    return Text.assemble(first, plain(f" {labels[0]} to "), last, plain(f" {labels[-1]}"))


def new_table(first: str, figures: Sequence[str], last: str | None = None) -> Table:
    table = Table(box=box.SIMPLE_HEAD, pad_edge=False, show_edge=False)
    table.add_column(first, overflow="fold", min_width=8)
    for name in figures:
        table.add_column(plain(name), justify="right", no_wrap=True)
    if last:
        table.add_column(last, no_wrap=True)
    return table


def _marks(points: int) -> list[Text]:
    shades = _SHADES.get(points) or "·" + ("▒▓" * points)[: points - 2] + "█"
    return list(map(Text, shades, scale_colours(points)))


def bar(shares: Sequence[float]) -> Text:
    drawn = Text()
    for mark, end in zip(_marks(len(shares)), accumulate(shares), strict=False):
        drawn.append(mark.plain * (round(end * _BAR_WIDTH) - len(drawn)), mark.style)
    return drawn


def as_text(renderable: RenderableType) -> str:
    text = io.StringIO()
    Console(file=text, width=100, force_jupyter=False, color_system=None).print(renderable)
    return text.getvalue().rstrip()
