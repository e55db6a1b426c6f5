"""What the user says of a human survey that doesn't explain itself."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TypedDict


class SurveyOptions(TypedDict, total=False):
    """The keywords of `validate` and `calibrate`. `Hints` has their meanings."""

    question: str | None
    sheet: str | None
    column: str | None
    weight: str | None
    labels: Sequence[str]
    missing: Sequence[str]
    reverse: bool | None
    encoding: str | None


@dataclass(frozen=True)
class Hints:
    question: str | None = None
    """The run's question that the file answers."""
    sheet: str | None = None
    """Of a workbook. By default, the one that names the concepts."""
    column: str | None = None
    """The column of ratings, or words that the headings of a wide file's ratings share."""
    weight: str | None = None
    labels: Sequence[str] = ()
    """What stands in the file for each point of its scale, however many, from low to high."""
    missing: Sequence[str] = ()
    """Values to leave out."""
    reverse: bool | None = None
    """Whether the file runs from high to low. None stops at one that looks so."""
    encoding: str | None = None
