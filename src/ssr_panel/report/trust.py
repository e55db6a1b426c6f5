"""Agreement with people and the gain from a calibration, in words and as compact tables."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from rich.console import RenderableType

from ssr_panel.analysis.validation import ATTAINMENT_TARGET, KS_TARGET, Agreement, Validation
from ssr_panel.report.console import new_table, plain
from ssr_panel.report.grids import Grid
from ssr_panel.report.phrases import count, heading, span
from ssr_panel.report.wording import gain
from ssr_panel.study.calibration import Correction

INTERVALS = "Ranges are 95% intervals, from resampling the concepts."


def scorecard(results: Sequence[Agreement]) -> dict[str, list[tuple[str, str]]]:
    """By figure, each result's value and interval."""
    unit = "points" if results[0].measure == "mean" else "top-two share"
    figures = {
        f"KS similarity (target {KS_TARGET})": ("ks_similarity", ".2f"),
        "… of the constant": ("ks_constant", ".2f"),
        "Correlation": ("correlation", ".2f"),
        "… between halves of the people": ("reliability", ".2f"),
        f"Attainment (target {ATTAINMENT_TARGET:.0%})": ("attainment", ".0%"),
        f"Error in {unit}": ("error", ".2f"),
        "… of guessing the average": ("error_constant", ".2f"),
        "Bias": ("bias", "+.2f"),
    }

    def cell(result: Agreement, key: str, form: str) -> tuple[str, str]:
        value, ends = getattr(result, key), result.intervals.get(key)
        return "-" if value is None else format(value, form), span(ends, form)

    return {name: [cell(each, *how) for each in results] for name, how in figures.items()}


def reading(result: Agreement) -> list[str]:
    """What a sceptic would ask, answered."""
    sentences = []
    if result.pairs_told_apart:
        share = (result.pairs_in_order or 0) / result.pairs_told_apart
        sentences.append(
            f"Of {count(result.pairs_told_apart, 'pair')} that people told apart, {share:.0%} are "
            "in the same order, where chance gives 50%."
        )
    elif result.pairs_told_apart == 0 and len(result.concepts) > 1:
        sentences.append("People told no two concepts apart.")
    if result.error is not None and result.error_constant is not None:
        than = "smaller" if result.error < 0.95 * result.error_constant else "not much smaller"
        than = "larger" if result.error > result.error_constant else than
        sentences.append(f"The error is {than} than that of guessing the other concepts' average.")
    if result.ks_similarity is not None:
        sentence = f"KS similarity {_against(result, 'ks_similarity', KS_TARGET)}"
        if result.ks_constant is not None:
            is_ahead = result.ks_similarity > result.ks_constant
            sentence += f". It is {'above' if is_ahead else 'not above'} that of the constant"
        sentences.append(f"{sentence}.")
    if result.attainment is not None:
        sentences.append(f"Attainment {_against(result, 'attainment', ATTAINMENT_TARGET)}.")
    for effect in result.effects:
        half = "older" if effect.attribute == "age" else "richer"
        sentences.append(
            f"The {half} half rates {effect.human.value:+.2f} among people and "
            f"{effect.synthetic.value:+.2f} in the panel: {effect.verdict}."
        )
    return [*sentences, *filter(None, [result.reason])]


def _against(result: Agreement, key: str, target: float) -> str:
    value = getattr(result, key)
    low, high = result.intervals.get(key, (value, value))
    doubt = ", though its interval spans it" * (low < target < high)
    return f"{'meets' if value >= target else 'misses'} its target{doubt}"


def by_question(validation: Validation) -> dict[str, list[Agreement]]:
    return {name: list(each) for name, each in groupby(validation.results, lambda it: it.question)}


def grids(validation: Validation) -> Iterator[Grid]:
    for question, results in by_question(validation).items():
        rows = [
            [name, *(f"{value} ({ends})" if ends else value for value, ends in cells)]
            for name, cells in scorecard(results).items()
        ]
        title = f"{heading(question)}, against the people in {validation.survey}"
        yield Grid(title, ["Figure", *(each.name for each in results)], rows, INTERVALS)


def render_validation(validation: Validation) -> Iterator[RenderableType]:
    for question, results in by_question(validation).items():
        yield plain(f"{heading(question)}, against the people in {validation.survey}", "bold")
        # Three columns of figures fit a terminal.
        for some in (results[at : at + 3] for at in range(0, len(results), 3)):
            table = new_table("", [each.name for each in some])
            table.add_row("Concepts", *(str(len(each.concepts)) for each in some))
            for name, cells in scorecard(some).items():
                apart = "\n" if len(some) > 1 else "  "
                table.add_row(
                    name, *(plain(a) + plain(b and f"{apart}({b})", "dim") for a, b in cells)
                )
            yield table
        for each in results:
            yield plain(f"\n{each.name}: {' '.join(reading(each))}")
        yield plain("")
    yield from map(plain, validation.notes)
    yield plain(
        f"{INTERVALS} The constant predicts each concept by the average of the others.", "dim"
    )


def render_calibration(
    corrections: Sequence[Correction], notes: Sequence[str]
) -> Iterator[RenderableType]:
    for each in corrections:
        yield plain(f"{each.name}, fitted on {each.fit.concepts} concepts", "bold")
        table = new_table("Each concept left out in turn", ("Calibrated", "Raw", "Constant"))
        for name, row in (
            ("KS similarity", each.ks_similarity),
            (f"Error in the {each.measure}", each.error),
        ):
            if row:
                table.add_row(name, *(f"{value:.3f}" for value in vars(row).values()))
        yield table
        yield plain(f"{gain(each)}\n")
    yield from map(plain, notes)
