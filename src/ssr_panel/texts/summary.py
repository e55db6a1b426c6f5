"""Rated texts, summed up without their rows."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import asdict, dataclass, fields
from html import escape
from typing import TYPE_CHECKING, Any

from rich.console import Group as Renderables

from ssr_panel.analysis.groups import Group
from ssr_panel.analysis.row_calibration import Gain
from ssr_panel.errors import Speller, in_python, worded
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
    """How many rows have each flag."""
    scale: Scale
    mapping: str
    gain: Gain | None = None
    """What a calibration achieved, if there was one."""
    notes: Sequence[str] = ()
    themes: Sequence["Themes"] | None = None
    problem: str | None = None
    """Why the job stopped short, or None."""
    sheet: str | None = None
    """The sheet that was rated, if the workbook has several."""

    def to_dict(self) -> dict[str, Any]:
        """The object that `ssr rate` prints as JSON."""
        themes = None if self.themes is None else [asdict(found) for found in self.themes]
        return {
            "results": [_as_dict(group) for group in self.results],
            "flags": dict(self.flags.most_common()),
            "labels": self.scale.labels,
            "start": self.scale.start,
            "mapping": self.mapping,
            "calibration": asdict(self.gain) if self.gain else None,
            "notes": self.notes,
            "themes": themes,
            "sheet": self.sheet,
        }

    def _columns(self) -> Columns:
        columns: Columns = {}
        for name in ("group", "rows", "n", "unrated", "mean", "adjusted_mean"):
            columns[name] = [getattr(group, name) for group in self.results]
        return columns | share_columns("p", [group.distribution for group in self.results])

    def render(self, spell: Speller) -> Renderables:
        flags = dict(self.flags.most_common())
        # Those rows are in no group, so a note counts them apart from the unrated ones.
        flags.pop(NOT_A_RESPONDENT, None)
        table = text_groups.render(self.results, self.scale, flags, self.gain, spell=spell)
        notes = [console.plain(worded(note, spell)) for note in self.notes]
        return Renderables(*table, *notes, *console.render_themes(self.themes or ()))

    def __rich__(self) -> Renderables:
        return self.render(in_python)

    def __repr__(self) -> str:
        return console.as_text(self.__rich__())

    def _repr_html_(self) -> str:
        return f"<pre>{escape(repr(self))}</pre>"


def _as_dict(group: Group) -> dict[str, Any]:
    """`asdict` would copy every value, which is slow for thousands of groups."""
    return {field.name: getattr(group, field.name) for field in fields(group)}
