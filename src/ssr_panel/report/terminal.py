"""Findings as compact tables for a terminal."""

from collections.abc import Iterator

from rich.console import RenderableType
from rich.table import Table

from ssr_panel.analysis.comparisons import letter
from ssr_panel.analysis.findings import Ranking
from ssr_panel.report import grids, wording
from ssr_panel.report.console import bar, legend, new_table, plain, render_themes
from ssr_panel.report.headline import headline
from ssr_panel.report.report_data import ReportData


def render(account: ReportData) -> Iterator[RenderableType]:
    findings = account.findings
    yield plain(findings.design.title, "bold")
    yield plain("\n".join(headline(account)))
    for rankings in findings.rankings:
        item = rankings[0].item
        yield plain(f"\n{item.text}", "bold")
        if rankings is not findings.rankings[0]:
            yield plain(wording.answer(rankings))
        for ranking in rankings:
            if len(rankings) > 1:
                yield plain(f"\n{ranking.name}", "italic")
            yield _table(ranking, account.letters)
            if ranking.correction:
                yield from _calibrated(grids.calibrated(ranking))
        yield legend(item.labels)
    yield from render_themes(
        [account.themes[at] for at in account.insights[0].lead.contest] if account.themes else []
    )
    yield plain(f"\n{wording.describe_answers(findings)} {wording.describe_cost(account)}")
    yield plain(" ".join(wording.notices(account)), "dim")


def _table(ranking: Ranking, letters: bool) -> Table:
    item = ranking.item
    table = new_table("Concept", ("n", "Mean", "Top 2"), f"{item.start} to {item.end}")
    for at in ranking.order:
        score = ranking.scores[at]
        mean = f"{score.mean.value:.2f}" if score.mean else "-"
        if score.mean and score.mean.margin is not None:
            mean += f" ±{score.mean.margin:.2f}"
        label = plain(score.stimulus.label)
        if letters:
            label = plain(f"{letter(at)} ", "dim") + label
            mean += f" {score.beats}"
        if score.standing:
            label.append(f" [{wording.verdict_of(score.standing)}]", "dim")
        if missing := wording.shortfall(score.tally):
            label.append(f" ({missing})", "dim")
        top2 = "-" if score.top2 is None else f"{score.top2:.0%}"
        table.add_row(label, str(score.n), mean, top2, bar(score.distribution or ()))
    return table


def _calibrated(grid: grids.Grid) -> Iterator[RenderableType]:
    table = new_table("Calibrated", grid.header[1:])
    for row in grid.rows:
        table.add_row(*(plain(str(cell)) for cell in row))
    yield from (plain(f"\n{grid.note}"), table)
