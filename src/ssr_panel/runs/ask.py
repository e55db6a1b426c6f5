"""Put plain prompts to a model, through the same runner and record as a study."""

from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from ssr_panel.errors import InputError
from ssr_panel.runs.blocking import block_on
from ssr_panel.runs.open_run import open_run
from ssr_panel.runs.options import Options
from ssr_panel.study.concepts import Stimulus
from ssr_panel.study.design import MOST_ANSWERS, Item
from ssr_panel.study.outcomes import Outcome
from ssr_panel.study.scales import Scale
from ssr_panel.study.schema import Study


class Asked(NamedTuple):
    outcomes: list[Outcome]
    embedder: str
    problem: str | None
    """Why the run stopped short, or why a request failed."""


def ask_each(
    prompts: Mapping[str, str],
    scale: Scale,
    folder: Path,
    options: Options,
    *,
    system: str,
    checks_scale: bool = True,
    **study_keys: object,
) -> Asked:
    """Ask the named prompts, and rate the replies on `scale`."""
    if len(prompts) > MOST_ANSWERS:
        raise InputError(f"A run holds at most {MOST_ANSWERS:,} answers. Split the file.")
    study = Study(
        concepts=[{"name": "row", "text": "row"}],
        panel={"demographics": False, "size": 1},
        prompt={"system": system, "user": "{concept}"},
        **study_keys,
    )
    design = options.design(study)
    if len(design.models) > 1:
        raise InputError("This takes one model. Give --model once.")
    labels, question = scale.point_labels, scale.question or "Rating"
    design = replace(
        design,
        study_file=None,
        stimuli=tuple(Stimulus(name, text=text) for name, text in prompts.items()),
        items=(Item("rating", question, scale.topic, labels, scale.anchors, scale.start),),
    )
    with open_run(design, folder, options, is_survey=False, checks_scales=checks_scale) as opened:
        block_on(opened.work())
        outcomes = list(opened.record.outcomes())
    error = next((each.error for each in outcomes if each.error), None)
    return Asked(outcomes, design.embedder, opened.stopped_by or error)
