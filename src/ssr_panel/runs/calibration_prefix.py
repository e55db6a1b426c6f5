"""A calibration holds only for vectors made with the prefix that it was fitted under."""

from itertools import product

from ssr_panel.errors import InputError
from ssr_panel.models.embedding_inputs import prefix_by_name
from ssr_panel.models.names import parse_name
from ssr_panel.record.store import Record
from ssr_panel.study.calibrated import correction_for
from ssr_panel.study.design import Design


class OtherPrefixError(InputError):
    """A calibration was fitted on other vectors than those that it would correct."""


def prefixes_of_ratings(record: Record) -> list[str]:
    """For each question, what the embedder put before the answers that are rated."""
    questions = range(len(record.design.items))
    return [_or_earliest(record.prefix(question), record.design) for question in questions]


def check_prefixes(design: Design, prefixes: list[str]) -> None:
    for item, prefix in zip(design.items, prefixes, strict=True):
        for model, method in product(design.models, design.methods):
            correction = method.uses_embedder and correction_for(design, item, model, method)
            if correction and _or_earliest(correction.prefix, design) != prefix:
                raise OtherPrefixError(
                    f"The calibration was fitted on ratings for which {design.embedder} was given "
                    "its texts with another prefix, so it doesn't hold for these.",
                    "Calibrate again on a run that this version has rated. A finished run is rated "
                    "again when it grows, as by one more persona.",
                )


def _or_earliest(prefix: str | None, design: Design) -> str:
    """The versions that didn't store a prefix gave one only to local e5 models."""
    if prefix is not None:
        return prefix
    name = parse_name(design.embedder)
    return prefix_by_name(name.name) if name.provider == "local" else ""
