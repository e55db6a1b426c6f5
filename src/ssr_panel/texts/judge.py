"""Have a model judge each row of a table in words, and rate those words."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

from ssr_panel.errors import InputError, SSRError
from ssr_panel.runs.ask import ask_each
from ssr_panel.runs.options import Options
from ssr_panel.study.scales import Scale
from ssr_panel.tables.cells import tidy
from ssr_panel.tables.source import Source
from ssr_panel.texts.ratings import Ratings

# Braces around quotes, as in JSON, stay text.
_COLUMN = re.compile(r"\{([^{}\"]+)\}")
_SYSTEM = (
    "You are a careful judge. Answer the question in one or two plain sentences, in words and not "
    "with a number."
)
_NOT_ANSWERED = "not answered"


def columns_in(template: str) -> list[str]:
    if not (names := _COLUMN.findall(template)):
        raise InputError(
            "--ask names no column, so every row would get the same question. Write a column's "
            'name in braces, such as "Is this polite? {message}".'
        )
    return names


def judge(source: Source, template: str, scale: Scale, folder: Path, options: Options) -> Ratings:
    """The ratings' texts are the model's answers. Rows that ask the same share one answer."""
    columns = {name: source.index(name) for name in columns_in(template)}
    first_lines: dict[str, int] = {}
    prompts: list[str | None] = []
    for line, cells in source.rows():
        prompts.append(prompt := _fill(template, columns.items(), cells))
        if prompt:
            first_lines.setdefault(prompt, line)
    if not first_lines:
        raise InputError(f"Every row of {source.name} has a blank among {', '.join(columns)}.")

    named = {f"{source.unit} {line}": prompt for prompt, line in first_lines.items()}
    options = replace(options, mapping=options.mapping or "ordinal")
    outcomes, _, cause = ask_each(
        named, scale, folder, options, system=_SYSTEM, title="Judged rows", samples=1, temperature=0
    )
    asked = list(first_lines)
    by_prompt = {asked[outcome.cell.stimulus]: outcome for outcome in outcomes}

    distributions = np.full((len(prompts), scale.points), np.nan)
    texts: list[str] = []
    flags: list[str | None] = []
    for row, prompt in enumerate(prompts):
        outcome = by_prompt.get(prompt or "")
        texts.append((outcome.text if outcome else None) or "")
        if outcome and outcome.distribution:
            distributions[row] = outcome.distribution
            flags.append(None)
        else:
            why = outcome.excluded if outcome else None
            flags.append(why or (_NOT_ANSWERED if prompt else "blank"))

    problem = None
    if missing := flags.count(_NOT_ANSWERED):
        problem = f"{cause}\nRun the same command again to get the missing {missing:,}."
    if all(flags):
        raise SSRError(problem or f"No reply could be rated ({flags[0]}). Try another model.")
    return Ratings(texts, distributions, flags, scale, str(options.mapping), problem=problem)


def _fill(template: str, columns: Iterable[tuple[str, int]], cells: Sequence[object]) -> str | None:
    values = {name: tidy(cells[at]).encode(errors="replace").decode() for name, at in columns}
    # One pass, so that braces in a cell stay text.
    return _COLUMN.sub(lambda found: values[found[1]], template) if all(values.values()) else None
