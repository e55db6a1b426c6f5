"""What goes into the record and comes out of it."""

from dataclasses import dataclass
from typing import Literal

from ssr_panel.models.protocols import Prompt, Sampling, Usage
from ssr_panel.study.outcomes import Cell


@dataclass(frozen=True)
class Job:
    """An answer to get. Cells that would send the very same request share a key."""

    key: str
    cell: Cell
    prompt: Prompt
    sampling: Sampling
    source: str | None = None
    """The key of the answer that a follow-up rates."""


@dataclass(frozen=True)
class Screened:
    text: str
    excluded: str | None = None
    """Why the reply is not an opinion."""
    point: int | None = None
    """The place on the scale, from 0, of a reply that is a rating."""


@dataclass(frozen=True)
class Charge:
    model: str
    kind: Literal["answer", "check", "embedding", "lost"]
    usage: Usage
    against_cap: float


@dataclass(frozen=True)
class Spending:
    model: str
    kind: str
    requests: int
    input_tokens: int | None
    output_tokens: int | None
    reasoning_tokens: int | None
    dollars: float | None
    """None unless the cost of every request is known."""
    known_dollars: float


@dataclass(frozen=True)
class Setup:
    """A model as it really ran."""

    model: str
    model_used: str
    settings: dict[str, object]
    answers: int
