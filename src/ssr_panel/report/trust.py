"""Agreement with people and the gain from a calibration, in words and for a terminal."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from rich.console import RenderableType
from rich.text import Text

from ssr_panel.analysis.insights import share_in_order
from ssr_panel.analysis.validation import ATTAINMENT_TARGET, KS_TARGET, Agreement, Validation
from ssr_panel.errors import Speller, in_python, worded
from ssr_panel.report.builders.validation import (
    INTERVALS,
    agreement_table,
    by_question,
    cross_validation_table,
)
from ssr_panel.report.console import draw_cell, draw_table, new_table, plain
from ssr_panel.report.grids import Grid, flatten
from ssr_panel.report.phrases import count
from ssr_panel.report.table import Estimate, Table
from ssr_panel.report.wording import gain
from ssr_panel.study.calibration import Correction

_COLUMNS_IN_A_TERMINAL = 3
# An error counts as smaller only below this share of the other.
_CLEARLY_SMALLER = 0.95


def reading(result: Agreement) -> list[str]:
    """The figures in plain sentences."""
    sentences = [_pairs(result), _error(result), _ks_similarity(result)]
    if result.attainment is not None:
        interval = result.intervals.get("attainment")
        sentences.append(f"Attainment {_against(ATTAINMENT_TARGET, result.attainment, interval)}.")
    own_scales = ", each on its own scale" if result.human_scale else ""
    for effect in result.effects:
        half = "older" if effect.attribute == "age" else "richer"
        sentences.append(
            f"The {half} half rates {effect.human.value:+.2f} among people and "
            f"{effect.synthetic.value:+.2f} in the panel{own_scales}: {effect.verdict}."
        )
    sentences.append(result.reason)
    return [sentence for sentence in sentences if sentence]


def _pairs(result: Agreement) -> str | None:
    if result.pairs_told_apart:
        return (
            f"Of {count(result.pairs_told_apart, 'pair')} that people told apart, "
            f"{share_in_order(result):.0%} are in the same order, where chance gives 50%."
        )
    if result.pairs_told_apart == 0 and len(result.concepts) > 1:
        return "People told no two concepts apart."
    return None


def _error(result: Agreement) -> str | None:
    if result.error is None or result.error_constant is None:
        return None
    if result.error > result.error_constant:
        comparison = "larger"
    elif result.error < _CLEARLY_SMALLER * result.error_constant:
        comparison = "smaller"
    else:
        comparison = "not much smaller"
    return f"The error is {comparison} than that of guessing the other concepts' average."


def _ks_similarity(result: Agreement) -> str | None:
    if result.ks_similarity is None:
        return None
    interval = result.intervals.get("ks_similarity")
    text = f"KS similarity {_against(KS_TARGET, result.ks_similarity, interval)}."
    if result.ks_constant is not None:
        comparison = "above" if result.ks_similarity > result.ks_constant else "not above"
        text += f" It is {comparison} that of the constant."
    return text


def _against(target: float, value: float, interval: tuple[float, float] | None) -> str:
    text = "meets its target" if value >= target else "misses its target"
    if interval and interval[0] < target < interval[1]:
        text += ", though its interval spans it"
    return text


def grids(validation: Validation) -> Iterator[Grid]:
    """One for each question. Every cell is text."""
    for results in by_question(validation).values():
        grid = flatten(agreement_table(validation.survey, results))
        # A slide or a sheet has no sentences beside its table to say why rows are missing.
        first = results[0]
        if first.human_scale:
            why = (
                f"People answered on another scale, of {first.human_points} points "
                f"({first.human_scale}), so there is no KS similarity, error or bias."
            )
            grid = replace(grid, note=f"{why} {grid.note}")
        yield grid


def render_validation(
    validation: Validation, *, spell: Speller = in_python
) -> Iterator[RenderableType]:
    for results in by_question(validation).values():
        for start in range(0, len(results), _COLUMNS_IN_A_TERMINAL):
            shown = results[start : start + _COLUMNS_IN_A_TERMINAL]
            table = agreement_table(validation.survey, shown)
            if start == 0:
                yield plain(table.title, "bold")
            yield _draw_agreement(table, shown)
        for result in results:
            yield plain(f"\n{result.name}: {' '.join(reading(result))}")
        yield plain("")
    for note in validation.notes:
        yield plain(worded(note, spell))
    footnote = INTERVALS
    if not all(result.human_scale for result in validation.results):
        footnote += " The constant predicts each concept by the average of the others."
    yield plain(footnote, "dim")


def _draw_agreement(table: Table, results: Sequence[Agreement]) -> RenderableType:
    drawn = new_table("", [column.heading for column in table.columns])
    drawn.add_row("Concepts", *(str(len(result.concepts)) for result in results))
    # Only a single column has room for the interval beside its figure.
    separator = "\n" if len(table.columns) > 1 else "  "
    for row in table.rows:
        estimates = [row.cell(column.key, Estimate) for column in table.columns]
        drawn.add_row(row.name, *(_draw_estimate(estimate, separator) for estimate in estimates))
    return drawn


def _draw_estimate(estimate: Estimate, separator: str) -> Text:
    text = draw_cell(estimate.figure)
    if estimate.interval.ends:
        text.append(f"{separator}({estimate.interval})", "dim")
    return text


def render_calibration(
    corrections: Sequence[Correction], notes: Sequence[str], *, spell: Speller = in_python
) -> Iterator[RenderableType]:
    for correction in corrections:
        table = cross_validation_table(correction)
        yield plain(table.title, "bold")
        yield draw_table(table, table.columns)
        yield plain(f"{gain(correction)}\n")
    for note in notes:
        yield plain(worded(note, spell))
