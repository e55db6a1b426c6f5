"""Rated texts, summed up without their rows."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from html import escape
from typing import TYPE_CHECKING, Any

from rich.console import Group as Renderables

from ssr_panel.analysis.groups import Group
from ssr_panel.analysis.row_calibration import Gain
from ssr_panel.report import console, text_groups
from ssr_panel.runs.data_frames import Columns, Tabular, share_columns
from ssr_panel.study.scales import Scale

if TYPE_CHECKING:
    from ssr_panel.themes.results import Themes

NOT_A_RESPONDENT = "not a respondent"


@dataclass(frozen=True, repr=False)
class Summary(Tabular):
    """As a data frame, it has a row for each group."""

    results: list[Group]
    flags: Counter[str]
    """How many rows have each."""
    scale: Scale
    mapping: str
    gain: Gain | None = None
    notes: Sequence[str] = ()
    themes: Sequence["Themes"] | None = None
    problem: str | None = None
    """Why the job stopped short, or None."""
    sheet: str | None = None
    """The one that was rated, of a workbook that has several."""

    def to_dict(self) -> dict[str, Any]:
        """What `ssr rate --json` prints."""
        return {
            "results": [dict(vars(group)) for group in self.results],
            "flags": dict(self.flags.most_common()),
            "labels": self.scale.labels,
            "start": self.scale.start,
            "mapping": self.mapping,
            "calibration": asdict(self.gain) if self.gain else None,
            "notes": self.notes,
            "themes": self.themes and [asdict(each) for each in self.themes],
            "sheet": self.sheet,
        }

    def _columns(self) -> Columns:
        names = "group", "rows", "n", "unrated", "mean", "adjusted_mean"
        plain = {name: [getattr(each, name) for each in self.results] for name in names}
        return plain | share_columns("p", [each.distribution for each in self.results])

    def __rich__(self) -> Renderables:
        flags = dict(self.flags.most_common())
        # Those rows are in no group, so a note counts them apart from the unrated ones.
        flags.pop(NOT_A_RESPONDENT, None)
        table = text_groups.render(self.results, self.scale, flags, self.gain)
        return Renderables(
            *table, *map(console.plain, self.notes), *console.render_themes(self.themes or ())
        )

    def __repr__(self) -> str:
        return console.as_text(self.__rich__())

    def _repr_html_(self) -> str:
        return f"<pre>{escape(repr(self))}</pre>"
