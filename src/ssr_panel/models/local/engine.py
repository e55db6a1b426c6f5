"""What a local generation engine offers."""

from collections import deque
from collections.abc import Mapping
from dataclasses import dataclass
from threading import Event
from typing import Protocol

from ssr_panel.errors import InputError
from ssr_panel.models.protocols import Request

_SHORTEST_ANSWER_TOKENS = 50


@dataclass(eq=False)
class Ticket:
    """A request in the queue. Equal requests still have different tickets."""

    request: Request


@dataclass(frozen=True)
class Completion:
    ticket: Ticket
    text: str
    cut_off: bool
    input_tokens: int
    output_tokens: int


YES_AND_NO = ("Yes", "No")


def odds_of_yes(ticket: Ticket, yes: float, no: float, input_tokens: int) -> Completion:
    """From the logits of the first token of each word."""
    return Completion(ticket, f"{yes - no:.4f}", False, input_tokens, output_tokens=1)


class Engine(Protocol):
    @property
    def description(self) -> Mapping[str, str]:
        """How the model is run, for the record."""

    def step(self, waiting: deque[Ticket], abandoned: Event) -> list[Completion]:
        """Take tickets from `waiting` and work a little. Others may be appended meanwhile."""


def take_samples(waiting: deque[Ticket], most: int) -> list[Ticket]:
    """The next ticket, and those right behind it that ask the same."""
    tickets = [waiting.popleft()]
    first = tickets[0].request
    while waiting and len(tickets) < most:
        following = waiting[0].request
        if following.prompt != first.prompt or following.sampling != first.sampling:
            break
        tickets.append(waiting.popleft())
    return tickets


def ending_tokens(configured: int | list[int] | None, of_tokenizer: int | None) -> list[int]:
    """The tokens that end an answer. A model's configuration and its tokenizer can disagree."""
    stated = configured if isinstance(configured, list) else [configured]
    return [token for token in (*stated, of_tokenizer) if token is not None]


def room_to_answer(prompt_tokens: int, max_tokens: int, window: int) -> int:
    """The most tokens that the answer may have. Raises if that is too few to be of use."""
    if prompt_tokens + min(max_tokens, _SHORTEST_ANSWER_TOKENS) > window:
        raise InputError(
            f"The prompt has {prompt_tokens:,} tokens, and this model reads {window:,} with its "
            "answer.",
            "Shorten the concept or the context, or use another model.",
        )
    return min(max_tokens, window - prompt_tokens)
