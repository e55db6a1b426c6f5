"""Groups of rated texts, as a compact table."""

from collections.abc import Callable, Iterator, Mapping, Sequence

from rich.console import RenderableType

from ssr_panel.analysis.groups import Group
from ssr_panel.analysis.row_calibration import FEWEST_LABELS_IN_A_GROUP, Gain
from ssr_panel.rating.ordinal import SMALLEST_ADJUSTED_GROUP
from ssr_panel.report import phrases
from ssr_panel.report.console import bar, legend, new_table, plain
from ssr_panel.study.scales import Scale

_MOST_SHOWN = 60
_UNEVEN_UNRATED = 0.1


def render(
    groups: Sequence[Group], scale: Scale, flags: Mapping[str, int], gain: Gain | None
) -> Iterator[RenderableType]:
    figures: dict[str, Callable[[Group], str]] = {
        "Rated": lambda group: f"{group.n:,}",
        "Unrated": lambda group: f"{group.unrated:.0%}",
        "Mean": lambda group: _points(group.mean),
    }
    has_adjusted = any(group.adjusted for group in groups)
    if has_adjusted:
        figures["Adjusted"] = lambda group: _points(group.adjusted_mean)
    if any(group.interval for group in groups):
        figures["95% interval"] = lambda group: phrases.span(group.interval, ".2f")
    if any(group.nps is not None for group in groups):
        figures["NPS"] = lambda group: "-" if group.nps is None else f"{group.nps:+.0f}"
    # With a calibration's columns, a terminal has no room for the bars.
    bars = None if len(figures) > 4 else f"{scale.start} to {scale.start + scale.points - 1}"
    table = new_table("Group", list(figures), bars)
    for group in groups[:_MOST_SHOWN]:
        name = "All" if group.group is None else group.group or "(blank)"
        cells = (figure(group) for figure in figures.values())
        table.add_row(plain(name), *cells, *[bar(group.distribution or ())] * bool(bars))
    yield table
    if bars:
        yield legend(scale.point_labels)
    if len(groups) > _MOST_SHOWN:
        yield plain(f"{phrases.count(len(groups) - _MOST_SHOWN, 'more group')}: --json lists all.")
    if flags:
        yield plain(f"\nUnrated: {phrases.reasons(flags)}.")
    unrated = [group.unrated for group in groups]
    if unrated and max(unrated) - min(unrated) >= _UNEVEN_UNRATED:
        yield plain("The groups differ in their unrated share, which can bias a comparison.")
    if gain:
        verdict = "gains" if gain.calibrated < min(gain.raw, gain.histogram) else "shows no gain"
        yield plain(
            f"Calibrated on {gain.labelled:,} rows, it {verdict} in cross-validation: a ranked "
            f"probability score of {gain.calibrated:.3f}, against {gain.raw:.3f} raw and "
            f"{gain.histogram:.3f} for the labels' histogram. Adjusted is for all rows of a group "
            f"with {FEWEST_LABELS_IN_A_GROUP} labels or more, and holds only if those are a random "
            "sample."
        )
    elif has_adjusted:
        yield plain(
            "Mean averages the rows, which understates differences. Adjusted corrects that for a "
            f"group of {SMALLEST_ADJUSTED_GROUP} or more.",
            "dim",
        )


def _points(mean: float | None) -> str:
    return "-" if mean is None else f"{mean:.2f}"
