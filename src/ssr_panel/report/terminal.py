"""Findings as compact tables. Every cell is `Text`, so that no name is read as markup."""

import io
from collections.abc import Iterator, Sequence
from itertools import accumulate

from rich import box
from rich.console import Console, RenderableType
from rich.table import Table
from rich.text import Text

from ssr_panel.analysis.comparisons import letter
from ssr_panel.analysis.findings import Ranking
from ssr_panel.analysis.themes import Themes
from ssr_panel.progress import printable
from ssr_panel.report import wording
from ssr_panel.report.account import Account
from ssr_panel.report.headline import headline
from ssr_panel.report.palette import scale_colours

_BAR_WIDTH = 25
_MOST_WITH_THEMES = 6
# Neighbouring points differ in shade too, for a terminal or a log without colour.
_SHADES = {2: "░█", 3: "░▒█", 4: "░▒▓█", 5: "·░▒▓█"}


def plain(text: str, style: str = "") -> Text:
    return Text(printable(text), style)


def render(account: Account) -> Iterator[RenderableType]:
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
                yield plain(f"\n{wording.describe_calibration(ranking)}")
                yield _calibrated_table(ranking)
        yield legend(item.labels)
    yield from render_themes(
        [account.themes[at] for at in account.insights[0].lead.contest] if account.themes else []
    )
    yield plain(f"\n{wording.describe_answers(findings)} {wording.describe_cost(account)}")
    yield plain(" ".join(wording.notices(account)), "dim")


def render_themes(groups: Sequence[Themes]) -> Iterator[RenderableType]:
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


def _calibrated_table(ranking: Ranking) -> Table:
    rows = [(ranking.scores[at], it) for at in ranking.order if (it := ranking.forecasts[at])]
    has_nps = any(forecast.nps is not None for _, forecast in rows)
    table = new_table("Calibrated", ["Mean", "Range", "Top 2", "Range", *["NPS"] * has_nps])
    for score, forecast in rows:
        table.add_row(
            plain(score.stimulus.label) + plain(" (extrapolated)" * forecast.extrapolated, "dim"),
            f"{forecast.mean:.2f}",
            wording.span(forecast.prediction_interval, ".2f"),
            "-" if forecast.top2 is None else f"{forecast.top2:.0%}",
            wording.span(forecast.top2_prediction_interval, ".0%"),
            *[f"{forecast.nps or 0:+.0f}"] * has_nps,
        )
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
