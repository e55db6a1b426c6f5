"""The method's smallest form: one concept, one consumer, one answer."""

import os
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TypedDict, Unpack, cast

from ssr_panel.errors import InputError, SSRError, suggest
from ssr_panel.progress import ConsoleWatcher, Silent, Watcher, watching
from ssr_panel.record import database
from ssr_panel.record.store import Record
from ssr_panel.runs.open_run import NothingRatedError
from ssr_panel.runs.options import Options, RunOptions
from ssr_panel.runs.run import run_design
from ssr_panel.study.attributes import CORE_ATTRIBUTES, clean
from ssr_panel.study.methods import SSR
from ssr_panel.study.panel import DrawnPanel, as_personas
from ssr_panel.study.schema import Study
from ssr_panel.tables.cells import column_key


class Rating(TypedDict):
    distribution: list[float]
    mean_pi: float
    qualitative_response: str


class _NotesOnly(Silent):
    """A download is worth a word; the panel and the progress of a single answer are not."""

    def note(self, message: str) -> None:
        ConsoleWatcher().note(message)


def ssr_rating(
    product_concept: str | os.PathLike[str],
    demographics: Mapping[str, object] | None = None,
    *,
    attributes: Sequence[str] = (),
    seed: int = 1,
    **options: Unpack[RunOptions],
) -> Rating:
    """One synthetic consumer's purchase intent. For a survey, use `run`, which keeps a record.

    Args:
        product_concept: Text, or a `Path` to an image.
        demographics: Any of age, gender, income, region and ethnicity. Other keys, such as a
            customer's name, stay out of the prompt.
        attributes: Further keys of `demographics` that may enter the prompt.
        seed: With a local model, another seed gives another answer.
        **options: As for `run`.
    """
    shown = "text" if isinstance(product_concept, str) else "image"
    concept = {"name": "concept", shown: product_concept}
    panel = {"demographics": False, "seed": seed}
    study = Study(concepts=[concept], panel=panel, samples=1, methods=SSR.name)
    options.setdefault("progress", _NotesOnly())
    chosen = Options(**options)
    with watching(chosen.progress) as watcher:
        persona = _persona({} if demographics is None else demographics, attributes, watcher)
    design = replace(chosen.design(study), panel=DrawnPanel(as_personas([persona]), "as given"))
    if len(design.models) > 1:
        raise InputError("ssr_rating takes one model.", "To compare several, use run.")
    with TemporaryDirectory() as folder:
        try:
            (row,) = run_design(design, Path(folder), chosen).results
        except NothingRatedError as error:
            raise SSRError(str(error).splitlines()[0]) from None
        with database.reading(Path(folder)) as connection:
            (outcome,) = Record.current(connection).outcomes()
    # A run that returns has rated its one answer.
    return Rating(
        distribution=cast(list[float], outcome.distribution),
        mean_pi=cast(float, row.mean),
        qualitative_response=cast(str, outcome.text),
    )


def _persona(
    demographics: Mapping[str, object], attributes: Sequence[str], watcher: Watcher
) -> dict[str, str]:
    """As with a file of personas, only the core attributes and the named ones enter a prompt."""
    given = {column_key(str(name)): value for name, value in demographics.items()}
    named = [attributes] if isinstance(attributes, str) else attributes
    for name in named:
        if column_key(name) not in given:
            raise InputError(f"demographics has no '{name}'.", suggest(name, given))
    allowed = {*CORE_ATTRIBUTES, *map(column_key, named)}
    if given and allowed.isdisjoint(given):
        raise InputError(
            f"demographics has none of {', '.join(CORE_ATTRIBUTES)}.",
            "Rename its keys, or list those to use in `attributes`.",
        )
    if left_out := [name for name in given if name not in allowed]:
        watcher.note(f"Left out of the prompt: {', '.join(left_out)}. `attributes` lets one in.")
    return {
        name: clean(name, str(value))
        for name, value in given.items()
        if name in allowed and value is not None
    }
