"""Groups of rated texts, for a terminal."""

from collections.abc import Iterator, Mapping, Sequence

from rich.console import RenderableType

from ssr_panel.analysis.groups import Group
from ssr_panel.analysis.row_calibration import FEWEST_LABELS_IN_A_GROUP, Gain
from ssr_panel.errors import Message, Setting, Speller, in_python, worded
from ssr_panel.rating.ordinal import SMALLEST_ADJUSTED_GROUP
from ssr_panel.report import phrases
from ssr_panel.report.builders.groups import group_table
from ssr_panel.report.console import draw_table, legend, plain
from ssr_panel.report.table import Kind
from ssr_panel.study.scales import Scale

_MOST_SHOWN = 60
# With a calibration's columns, a terminal has no room for the bars.
_MOST_FIGURES_BESIDE_BARS = 4
_UNEVEN_UNRATED = 0.1


def render(
    groups: Sequence[Group],
    scale: Scale,
    flags: Mapping[str, int],
    gain: Gain | None,
    *,
    spell: Speller = in_python,
) -> Iterator[RenderableType]:
    table = group_table(groups, scale, most_rows=_MOST_SHOWN)
    figures = [column for column in table.columns if column.kind is not Kind.DISTRIBUTION]
    if len(figures) > _MOST_FIGURES_BESIDE_BARS:
        yield draw_table(table, figures)
    else:
        yield draw_table(table, table.columns)
        yield legend(table.points.labels)

    if len(groups) > _MOST_SHOWN:
        hidden = phrases.count(len(groups) - _MOST_SHOWN, "more group")
        yield plain(worded(Message(f"{hidden}: ", Setting("results"), " lists all."), spell))
    if flags:
        yield plain(f"\nUnrated: {phrases.reasons(flags)}.")
    unrated = [group.unrated for group in groups]
    if unrated and max(unrated) - min(unrated) >= _UNEVEN_UNRATED:
        yield plain("The groups differ in their unrated share, which can bias a comparison.")
    if gain:
        yield plain(_describe_gain(gain))
    elif table.has("adjusted"):
        yield plain(
            "Mean averages the rows, which understates differences. Adjusted corrects that for a "
            f"group of {SMALLEST_ADJUSTED_GROUP} or more.",
            "dim",
        )


def _describe_gain(gain: Gain) -> str:
    verdict = "gains" if gain.calibrated < min(gain.raw, gain.histogram) else "shows no gain"
    return (
        f"Calibrated on {gain.labelled:,} rows, it {verdict} in cross-validation: a ranked "
        f"probability score of {gain.calibrated:.3f}, against {gain.raw:.3f} raw and "
        f"{gain.histogram:.3f} for the labels' histogram. Adjusted is for all rows of a group "
        f"with {FEWEST_LABELS_IN_A_GROUP} labels or more, and holds only if those are a random "
        "sample."
    )
