"""A code frame: the named topics that texts are sorted under."""

from collections.abc import Iterable
from dataclasses import dataclass

OTHER = "Other"
NO_CODE = ("other", "none")
"""In lower case, the names that stand for no code."""
SEPARATOR = "|"
MOST_CODES = 200


@dataclass(frozen=True)
class Code:
    name: str
    definition: str | None = None
    examples: tuple[str, ...] = ()
    """Texts that the user put under it."""
    learned: tuple[str, ...] | None = None
    """Texts that a model put under it. None for a new code, which has yet to be learned."""


@dataclass(frozen=True)
class CodeFrame:
    codes: tuple[Code, ...]
    other: Code = Code(OTHER)
    """Its texts have no code."""
    likes: tuple[str, ...] = ()
    objections: tuple[str, ...] = ()
    """These two are clauses whose side was in doubt, and was decided."""

    @property
    def names(self) -> list[str]:
        return [code.name for code in self.codes]

    @property
    def is_learned(self) -> bool:
        """If so, it is fixed: a text's codes depend only on the frame and that text."""
        return all(code.learned is not None for code in self.codes)


def single_spaced(text: str) -> str:
    return " ".join(text.split())


def distinct(texts: Iterable[str]) -> tuple[str, ...]:
    """In order, each on one line, and without blanks."""
    return tuple(dict.fromkeys(filter(None, map(single_spaced, texts))))


def as_matched(text: str) -> str:
    """Texts that differ only in case, spaces or a last full stop are coded alike."""
    return single_spaced(text).lower().rstrip(".!") or text
