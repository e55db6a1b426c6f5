"""The cells of a design, and what became of each."""

from typing import NamedTuple


class Cell(NamedTuple):
    """Where an answer belongs: a place in each of the design's lists."""

    model: int
    persona: int
    question: int
    stimulus: int
    sample: int
    method: str


class Outcome(NamedTuple):
    """What became of a cell that was asked."""

    cell: Cell
    text: str | None
    cut_off: bool
    excluded: str | None
    error: str | None
    distribution: list[float] | None
    variants: bytes | None
    """Its mean with each anchor set alone, from 1, as little-endian doubles."""
