"""What goes into the record and comes out of it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from types import MappingProxyType
from typing import Literal, NamedTuple

from ssr_panel.models.protocols import Usage


class Labels(NamedTuple):
    """What a reply is about, for whoever queries the record. Any of it can be left out."""

    concept: str = ""
    price: str | None = None
    question: str = ""
    sample: int = 1
    """Which repeat of the same request it is, from 1."""
    persona_id: str = ""
    persona: Mapping[str, str] = MappingProxyType({})
    method: str = ""


@dataclass(frozen=True)
class Screened:
    text: str
    excluded: str | None = None
    """Why the reply is not an opinion."""
    point: int | None = None
    """The place on the scale, from 0, of a reply that is a rating."""


class Answer(NamedTuple):
    text: str
    excluded: str | None
    cut_off: bool


class StoredRating(NamedTuple):
    key: str
    distribution: Sequence[float] | None
    flag: str | None = None
    """Why it has no distribution."""
    variants: bytes | None = None
    evidence: bytes | None = None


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
