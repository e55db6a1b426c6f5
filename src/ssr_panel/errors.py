"""The two ways in which a job ends early, and messages that each front end words its own way."""

import copy
from collections.abc import Callable, Iterable
from contextvars import ContextVar
from dataclasses import dataclass
from difflib import get_close_matches
from typing import Self

Location = tuple[str | int, ...]
"""The keys that lead to a value in a study."""


@dataclass(frozen=True)
class Setting:
    """Something that the caller chooses: a keyword in Python, a flag, or a form's field."""

    name: str
    """As the Python API spells it."""
    value: str | bool | None = None
    """One to suggest."""


@dataclass(frozen=True)
class Resume:
    """The step of going on with a run. It opens a sentence."""


Term = Setting | Resume
Speller = Callable[[Term], str]
"""How one front end says each term."""


def in_python(term: Term) -> str:
    if isinstance(term, Resume):
        return "Run the study again with the same folder"
    return f"`{term.name}`" if term.value is None else f"`{term.name}={term.value!r}`"


SPELLER: ContextVar[Speller] = ContextVar("speller", default=in_python)
"""That of the front end whose command is running."""


class Message(str):
    """Text that names settings. As a string, it has them in the terms of `SPELLER`.

    That string is what goes into a run's files. Build on one with `Message(...)`, since an
    f-string or a join keeps only the string.
    """

    parts: tuple[str | Term, ...]

    def __new__(cls, *parts: str | Term) -> Self:
        flat: list[str | Term] = []
        for part in parts:
            flat += part.parts if isinstance(part, Message) else [part]
        message = super().__new__(cls, _spelt(flat, SPELLER.get()))
        message.parts = tuple(flat)
        return message


def worded(text: str, spell: Speller) -> str:
    """Any message, in a front end's terms."""
    return _spelt(text.parts, spell) if isinstance(text, Message) else text


def _spelt(parts: Iterable[str | Term], spell: Speller) -> str:
    return "".join(part if isinstance(part, str) else spell(part) for part in parts)


def sentences(texts: Iterable[str], separator: str = " ") -> Message:
    """Like `separator.join`, but it keeps the settings, and skips what is empty."""
    parts = [part for text in texts if text for part in (separator, text)]
    return Message(*parts[1:])


class SSRError(Exception):
    """The job stopped short: a download failed, a provider refused, the disk is full.

    Attributes:
        cause: What went wrong.
        fix: What to do about it.
        place: Where, in words, such as a file and its line.
        location: The same as keys, if the fault is in a study.
    """

    def __init__(
        self, cause: str, fix: str = "", *, place: str = "", location: Location = ()
    ) -> None:
        super().__init__(cause)
        self.cause, self.fix, self.place, self.location = cause, fix, place, location

    @property
    def setting(self) -> Setting | None:
        """The one that the fix would change, if any."""
        parts = Message(self.fix, self.cause).parts
        return next((part for part in parts if isinstance(part, Setting)), None)

    @property
    def explanation(self) -> Message:
        """The cause and the fix, for a front end that shows them at their place."""
        return sentences((self.cause, self.fix))

    @property
    def message(self) -> Message:
        return sentences((self.place, self.explanation), ": ")

    def within(self, place: str, location: Location = ()) -> Self:
        """The same fault, as part of a wider place."""
        error = copy.copy(self)
        error.cause = sentences((self.place, self.cause), ": ")
        error.place, error.location = place, location
        return error

    def __str__(self) -> str:
        return str(self.message)


class InputError(SSRError, ValueError):
    """Something that the user gave is wrong, and no work was started on it."""


def suggest(typed: str, known: Iterable[str], *, otherwise: str | None = None) -> str:
    """A sentence that names the nearest known word, or else all of them."""
    by_folded = {word.casefold(): word for word in known}
    if nearest := get_close_matches(typed.casefold(), by_folded, n=1, cutoff=0.7):
        return f"Did you mean '{by_folded[nearest[0]]}'?"
    return otherwise or f"Choose from: {', '.join(list(by_folded.values())[:30])}."
