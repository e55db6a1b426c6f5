"""What the rest of the product knows of a model."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Literal, Protocol

import numpy as np
from numpy.typing import NDArray

from ssr_panel.errors import SSRError
from ssr_panel.study.images import Image

Ending = Literal["complete", "cut_off", "refused", "repetition"]
Reads = Literal["English", "many", "unknown"]


@dataclass(frozen=True)
class Prompt:
    system: str
    user: tuple[str | Image, ...]

    @property
    def images(self) -> tuple[Image, ...]:
        return tuple(part for part in self.user if isinstance(part, Image))

    @property
    def user_text(self) -> str:
        """The user's message, with a mark that names each image."""
        return "".join(
            part if isinstance(part, str) else f"<image {part.digest[:16]}>" for part in self.user
        )


@dataclass(frozen=True)
class Sampling:
    temperature: float
    top_p: float
    max_tokens: int


@dataclass(frozen=True)
class Request:
    prompt: Prompt
    sampling: Sampling
    seed: int


@dataclass(frozen=True)
class Usage:
    """What a request used. None stands for what the provider didn't say."""

    input_tokens: int | None = None
    """With those of images."""
    output_tokens: int | None = None
    """With those of reasoning."""
    reasoning_tokens: int | None = None
    dollars: float | None = None


@dataclass(frozen=True)
class Reply:
    text: str
    ending: Ending
    model: str
    """As the provider named it, or a local model's revision."""
    settings: Mapping[str, object]
    """As they were really sent or applied."""
    usage: Usage
    reasoned: bool = False
    """Whether reasoning came apart from the text. Not every server counts its tokens."""


@dataclass(frozen=True)
class Pace:
    """How many requests a model starts with at once, the most it may get, and how long each has."""

    first: int
    most: int
    timeout: float | None
    """None for a model in this process, which can't hang and can't be overloaded."""
    steady: bool = True
    """Whether past replies say how long the next should take."""


class RequestError(SSRError):
    """This request failed, and would again. Any other SSRError stops the whole run."""


class TransientError(RequestError):
    """A fault that may pass."""

    def __init__(
        self,
        message: str,
        *,
        overloaded: bool = False,
        retry_after: float | None = None,
        maybe_billed: bool = False,
    ) -> None:
        super().__init__(message)
        self.overloaded, self.retry_after, self.maybe_billed = overloaded, retry_after, maybe_billed


class Respondent(Protocol):
    """A language model. Creating one checks what can be checked cheaply; `load` does the rest."""

    @property
    def pace(self) -> Pace: ...

    @property
    def room_to_reason(self) -> int:
        """Tokens that its settings let it spend before it answers."""

    def check(self, prompt: Prompt) -> None:
        """Raise InputError if the prompt is known not to fit."""

    def load(self) -> None: ...

    async def respond(self, request: Request) -> Reply: ...

    async def aclose(self) -> None: ...


class Embedder(Protocol):
    @property
    def reads(self) -> Reads:
        """The languages that it was made for."""

    @property
    def prefix(self) -> str:
        """What it puts before each text."""

    def knows_word(self, word: str) -> bool:
        """Whether a word in lower case is in its vocabulary. True if that is unknown."""

    def load(self) -> None:
        """Do any slow set-up now instead of in the first `embed`."""

    def embed(self, texts: Sequence[str]) -> tuple[NDArray[np.float32], Usage]:
        """A vector for each text, in order."""
