"""Rated texts, summed up without their rows."""

import os
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass, fields
from html import escape
from typing import Any

from rich.console import Group as Renderables
from rich.console import RenderableType

from ssr_panel.analysis.groups import Group
from ssr_panel.analysis.row_calibration import Gain
from ssr_panel.errors import InputError, Speller, in_python, worded
from ssr_panel.files import check_output, expand_home
from ssr_panel.report import console, text_groups
from ssr_panel.report.builders.themes import accuracy_table, breakdown_table
from ssr_panel.report.code_data import breakdown_rows, frame_rows
from ssr_panel.report.text_report import TextCodes, TextReport
from ssr_panel.runs.data_frames import Columns, Tabular, share_columns
from ssr_panel.study.code_frame import CodeFrame
from ssr_panel.study.scales import Scale
from ssr_panel.themes.results import Themes

NOT_A_RESPONDENT = "not a respondent"
_MOST_THEMES_SHOWN, _MOST_GROUPS_SIDE_BY_SIDE = 12, 6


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
    codes: TextCodes | None = None
    problem: str | None = None
    """Why the job stopped short, or None."""
    sheet: str | None = None
    """The sheet that was rated, if the workbook has several."""

    @property
    def themes(self) -> Sequence[Themes] | None:
        """By group, if the texts were coded."""
        return self.codes.by_group if self.codes else None

    @property
    def frame(self) -> CodeFrame | None:
        """The frame as it was applied, with all that it learned."""
        return self.codes.overall.frame if self.codes else None

    def save_frame(self, file: str | os.PathLike[str]) -> None:
        """As .yaml, .csv or .xlsx, to edit it or to apply it to the next wave."""
        from ssr_panel.study.code_frame_file import check_frame_format, write_frame

        path = expand_home(file)
        check_frame_format(path)
        check_output(path)
        if not (self.frame and self.frame.codes):
            raise InputError("These texts have no code frame to save.", "Code them first.")
        write_frame(path, self.frame)

    def save_report(self, file: str | os.PathLike[str], title: str = "Rated texts") -> None:
        """As a page, for .html, or a workbook, for .xlsx."""
        path, flags = expand_home(file), dict(self.flags.most_common())
        check_output(path)
        notes = [*filter(None, [self.problem]), *self.notes]
        TextReport(title, self.results, self.scale, flags, notes, self.codes).write(path)

    def to_dict(self) -> dict[str, Any]:
        """The object that `ssr rate` prints as JSON."""
        themes = None if self.themes is None else [asdict(found) for found in self.themes]
        codes, accuracy = self.codes, self.codes.accuracy if self.codes else None
        return {
            "results": [_as_dict(group) for group in self.results],
            "flags": dict(self.flags.most_common()),
            "labels": self.scale.labels,
            "start": self.scale.start,
            "mapping": self.mapping,
            "calibration": asdict(self.gain) if self.gain else None,
            "notes": self.notes,
            "themes": themes,
            "frame": frame_rows(codes.overall.frame) if codes else None,
            "codes": list(breakdown_rows(codes.overall.breakdowns)) if codes else None,
            "accuracy": [asdict(code) for code in accuracy] if accuracy else None,
            "sheet": self.sheet,
            "problem": self.problem,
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
        return Renderables(*table, *notes, *self._render_codes())

    def _render_codes(self) -> Iterator[RenderableType]:
        if not self.codes:
            return
        found = self.codes.overall
        if not found.frame.codes:
            yield console.plain("\nNo reason recurs in the texts, so there are no codes.")
            return
        yield from console.render_themes(found.themes, _MOST_THEMES_SHOWN)
        narrow = [it for it in found.breakdowns if len(it.names) <= _MOST_GROUPS_SIDE_BY_SIDE]
        if found.breakdowns and not narrow:
            yield from console.render_themes(self.codes.by_group)
        tables = [breakdown_table(breakdown) for breakdown in narrow]
        if self.codes.accuracy:
            tables.append(accuracy_table(self.codes.accuracy))
        for table in tables:
            yield console.plain(f"\n{table.title}", "bold")
            yield console.draw_table(table, table.columns)
            yield console.plain(table.note, "dim")

    def __rich__(self) -> Renderables:
        return self.render(in_python)

    def __repr__(self) -> str:
        return console.as_text(self.__rich__())

    def _repr_html_(self) -> str:
        return f"<pre>{escape(repr(self))}</pre>"


def _as_dict(group: Group) -> dict[str, Any]:
    """`asdict` would copy every value, which is slow for thousands of groups."""
    return {field.name: getattr(group, field.name) for field in fields(group)}
