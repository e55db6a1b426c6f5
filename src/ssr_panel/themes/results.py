"""Likes and objections: who gives each, and how they rate.

The record stores the fields of `Themes`, `Theme` and `Quote`. Every report imports this module, so
it imports nothing heavy.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

Kind = Literal["like", "objection"]

_LONGEST_EXCERPT = 400


class Voice(NamedTuple):
    """All that one persona said of a concept, or one row's text."""

    texts: Sequence[str]
    rating: float
    weight: float


@dataclass(frozen=True)
class Quote:
    text: str
    """A whole answer, word for word."""
    clause: str
    """The part of it that gives the reason."""

    @property
    def excerpt(self) -> str:
        """The sentence that holds the clause, or the clause alone if that sentence is too long."""
        sentences = re.split(r"(?<=[.!?])\s+|\n", self.text)
        holder = next((sentence for sentence in sentences if self.clause in sentence), self.clause)
        if len(holder) > _LONGEST_EXCERPT:
            return self.clause
        return holder.strip('"“” ')


@dataclass(frozen=True)
class Theme:
    name: str
    kind: Kind
    is_quoted: bool
    """Whether the name is a respondent's own words."""
    share: float
    """The weighted share of the coded voices that give it."""
    link: float | None
    """The mean rating of those who give it, less that of the others."""
    quotes: tuple[Quote, ...]

    @property
    def label(self) -> str:
        return f"“{self.name}”" if self.is_quoted else self.name


@dataclass(frozen=True)
class Themes:
    group: str | None
    base: int
    """How many personas or rows were coded."""
    themes: tuple[Theme, ...]
    """The most common first."""

    def of_kind(self, kind: str) -> list[Theme]:
        return [theme for theme in self.themes if theme.kind == kind]
