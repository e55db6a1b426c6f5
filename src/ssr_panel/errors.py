"""The two ways in which a job ends early. Each message gives the place, the cause and the fix."""

from collections.abc import Iterable
from difflib import get_close_matches


class SSRError(Exception):
    """The job stopped short: a download failed, a provider refused, the disk is full."""


class InputError(SSRError, ValueError):
    """Something that the user gave is wrong, and no work was started on it."""

    def __init__(
        self, cause: str, *, place: str = "", location: tuple[str | int, ...] = ()
    ) -> None:
        """`location` is the keys that lead to the fault, and `place` says that in words."""
        super().__init__(f"{place}: {cause}" if place else cause)
        self.cause, self.location = cause, location


def suggest(typed: str, known: Iterable[str], *, otherwise: str | None = None) -> str:
    """A sentence that names the nearest known word, or else all of them."""
    by_folded = {word.casefold(): word for word in known}
    if nearest := get_close_matches(typed.casefold(), by_folded, n=1, cutoff=0.7):
        return f"Did you mean '{by_folded[nearest[0]]}'?"
    return otherwise or f"Choose from: {', '.join(list(by_folded.values())[:30])}."
