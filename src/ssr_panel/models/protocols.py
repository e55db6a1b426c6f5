"""What the rest of the product knows of a model."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple, Protocol, Self

import numpy as np
from numpy.typing import NDArray

from ssr_panel.errors import SSRError
from ssr_panel.images import Image

Ending = Literal["complete", "cut_off", "refused", "repetition"]
Reads = Literal["English", "many", "unknown"]


class Turn(NamedTuple):
    role: Literal["system", "user", "assistant"]
    parts: tuple[str | Image, ...]

    @property
    def text(self) -> str:
        """With a mark that names each image."""
        return "".join(
            part if isinstance(part, str) else f"<image {part.digest[:16]}>" for part in self.parts
        )

    def without_images(self) -> "Turn":
        return Turn(self.role, tuple(part for part in self.parts if isinstance(part, str)))


@dataclass(frozen=True)
class Prompt:
    """A system turn, then the user's and the model's in alternation, ending with the user's."""

    turns: tuple[Turn, ...]

    @classmethod
    def of(cls, system: str, *user: str | Image) -> Self:
        return cls((Turn("system", (system,)), Turn("user", user)))

    def continued(self, answer: str, *user: str | Image) -> Self:
        """The same conversation, with the model's answer and the user's next turn."""
        return type(self)((*self.turns, Turn("assistant", (answer,)), Turn("user", user)))

    def with_system(self, system: str) -> Self:
        return type(self)((Turn("system", (system,)), *self.conversation))

    def without_images(self) -> Self:
        return type(self)(tuple(turn.without_images() for turn in self.turns))

    @property
    def system(self) -> str:
        return self.turns[0].text

    @property
    def conversation(self) -> tuple[Turn, ...]:
        """The turns after the system's."""
        return self.turns[1:]

    @property
    def user_text(self) -> str:
        """The last turn, which is the one to answer."""
        return self.turns[-1].text

    @property
    def text(self) -> str:
        """All of it, for measuring its length."""
        return "".join(turn.text for turn in self.turns)

    @property
    def images(self) -> tuple[Image, ...]:
        return tuple(part for turn in self.turns for part in turn.parts if isinstance(part, Image))


@dataclass(frozen=True)
class Sampling:
    temperature: float
    top_p: float
    max_tokens: int


@dataclass(frozen=True)
class OddsOfYes(Sampling):
    """In place of drawing words, a local model replies with its log odds of Yes against No."""

    temperature: float = 0.0
    top_p: float = 1.0
    max_tokens: int = 1


@dataclass(frozen=True)
class FirstLine(Sampling):
    """Only the reply's first line is read, so a local model stops there."""


@dataclass(frozen=True)
class Request:
    prompt: Prompt
    sampling: Sampling
    seed: int


@dataclass(frozen=True)
class Usage:
    """What a request used. None stands for what the provider didn't say."""

    input_tokens: int | None = None
    """Including the tokens of images."""
    output_tokens: int | None = None
    """Including the tokens of reasoning."""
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
    """A fault that may pass.

    Attributes:
        overloaded: Whether the provider asks for fewer requests.
        retry_after: The seconds that it asks to wait, if it says.
        maybe_billed: Whether it may have done the work, and so may charge for it.
    """

    def __init__(
        self,
        cause: str,
        fix: str = "",
        *,
        place: str = "",
        overloaded: bool = False,
        retry_after: float | None = None,
        maybe_billed: bool = False,
    ) -> None:
        super().__init__(cause, fix, place=place)
        self.overloaded = overloaded
        self.retry_after = retry_after
        self.maybe_billed = maybe_billed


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


class Tuned(NamedTuple):
    """A copy of an embedder that was tuned to read the built-in scales."""

    embedder: "Embedder"
    head_of: Callable[[str], NDArray[np.float64]]
    """For a scale's name: the direction in which its answers rise, and then a bias."""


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
