"""Rated texts as a page or a workbook of their own."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from ssr_panel.analysis.groups import Group
from ssr_panel.errors import InputError
from ssr_panel.files import replacing
from ssr_panel.report import phrases
from ssr_panel.report.builders.groups import group_table
from ssr_panel.report.builders.themes import accuracy_table, group_name
from ssr_panel.report.table import Kind, ScaleTable
from ssr_panel.study.scales import Scale
from ssr_panel.themes.results import Accuracy, Themes

if TYPE_CHECKING:
    from ssr_panel.analysis.codes import CodeFindings
    from ssr_panel.report.sheets import Sheets

_MOST_GROUPS = 500
_ABOUT_ADJUSTED = "Mean averages the rows, which understates differences. Adjusted corrects that."
_ESTIMATES = "A model rated these texts: the ratings are estimates, and not their writers’ own."


@dataclass(frozen=True)
class TextCodes:
    overall: "CodeFindings"
    """With all texts as its one group."""
    by_group: Sequence[Themes]
    accuracy: Sequence[Accuracy] | None


@dataclass(frozen=True)
class TextReport:
    title: str
    groups: Sequence[Group]
    scale: Scale
    flags: Mapping[str, int]
    notes: Sequence[str]
    codes: TextCodes | None

    @property
    def ratings(self) -> ScaleTable:
        return group_table(self.groups, self.scale, most_rows=_MOST_GROUPS)

    @property
    def size(self) -> str:
        rows, rated = (sum(getattr(group, name) for group in self.groups) for name in ("rows", "n"))
        return f"{rated:,} of {phrases.count(rows, 'text')} rated."

    @property
    def method(self) -> list[str]:
        lines = [_ESTIMATES, *self.notes]
        if self.flags:
            lines.append(f"Unrated: {phrases.reasons(self.flags)}.")
        if len(self.groups) > _MOST_GROUPS:
            lines.append(f"Only the first {_MOST_GROUPS} of {len(self.groups):,} groups are shown.")
        if self.ratings.has("adjusted"):
            lines.append(_ABOUT_ADJUSTED)
        if self.codes:
            lines.append(phrases.describe_coding(self.codes.overall.model))
        return lines

    def write(self, path: Path) -> None:
        check_report_format(path)
        if path.suffix.lower() == ".xlsx":
            self._write_workbook(path)
            return
        from ssr_panel.report.page import environment

        page = environment().get_template("texts.html")
        with replacing(path) as file:
            file.write(page.render(report=self, accuracy_table=accuracy_table))

    def _write_workbook(self, path: Path) -> None:
        from ssr_panel.report import grids
        from ssr_panel.report.sheets import Sheets
        from ssr_panel.tables.write import new_workbook

        with new_workbook(path) as book:
            sheets = Sheets(book, notice=_ESTIMATES)
            sheets.summary(self.title, [self.size], self.method, [])
            figures = [it for it in self.ratings.columns if it.kind is not Kind.DISTRIBUTION]
            sheets.grids("Ratings", [grids.with_shares(self.ratings, figures)])
            if self.codes:
                _add_codes(sheets, self.codes)


def _add_codes(sheets: "Sheets", codes: TextCodes) -> None:
    from ssr_panel.report import grids

    overall = codes.overall.themes
    groups = overall if overall == codes.by_group else (*overall, *codes.by_group)
    themes = (
        [group_name(of.group), it.kind, it.name, it.share, of.base, it.link, it.quotes[0].text]
        for of in groups
        for it in of.themes
    )
    header = ["group", "kind", "theme", "share", "n", "link", "quote"]
    sheets.flat("Themes", header, [str, str, str, float, int, float, str], themes)

    tables = grids.code_grids(codes.overall)
    if codes.accuracy:
        tables.append(grids.flatten(accuracy_table(codes.accuracy)))
    sheets.grids("Codes", tables)

    comments = (
        [name, kind, comment.rating, comment.quote.clause, comment.quote.text]
        for (name, kind), of_theme in codes.overall.comments[0].items()
        for comment in of_theme
    )
    header = ["theme", "kind", "ssr_mean", "quote", "text"]
    sheets.flat("Sample of comments", header, [str, str, float, str, str], comments)


def check_report_format(path: Path) -> None:
    if path.suffix.lower() not in (".html", ".xlsx"):
        raise InputError(f"{path} can't be a report.", "End it in .html or .xlsx.")
