"""Each text's codes, and the likes and objections that they add up to.

Records hold the fields of `Mention`, `Themes`, `Theme` and `Quote`. Every report imports this
module, so it imports nothing heavy.
"""

import re
from dataclasses import dataclass
from typing import Literal, NamedTuple

from ssr_panel.study.code_frame import SEPARATOR

Kind = Literal["like", "objection"]
CODE_COLUMNS = ("ssr_codes", "ssr_objections", "ssr_code_words")

_LONGEST_EXCERPT = 400
_MANY_GIVERS, _SMALLEST_SHARE = 10, 0.04


class Mention(NamedTuple):
    """One text giving one code."""

    code: str
    kind: Kind
    words: str
    """The clause that supports it, word for word."""
    fit: float
    """How surely that clause has the code, up to 1. The surest are quoted."""


Mentions = tuple[Mention, ...]


def code_cells(mentions: Mentions) -> list[str]:
    """A text's values for `CODE_COLUMNS`."""
    objections = [mention for mention in mentions if mention.kind == "objection"]
    return [
        SEPARATOR.join(mention.code for mention in mentions),
        SEPARATOR.join(mention.code for mention in objections),
        SEPARATOR.join(mention.words.replace(SEPARATOR, " ") for mention in mentions),
    ]


@dataclass(frozen=True)
class Accuracy:
    """How well one code is learned from the rows that the user coded."""

    name: str
    rows: int
    """How many different texts among them have it."""
    precision: float | None
    recall: float | None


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
    """Whether the name is a respondent's own words, as in some stored runs."""
    share: float
    """The weighted share of the personas or rows that give it."""
    link: float | None
    """The mean rating of those who give it, less that of the others."""
    quotes: tuple[Quote, ...]
    givers: int | None = None
    """How many personas or rows give it."""

    @property
    def recurs(self) -> bool:
        """A rare theme that few give is too often made of the coder's mistakes."""
        if self.givers is None or self.givers >= _MANY_GIVERS:
            return True
        return self.givers > 1 and self.share >= _SMALLEST_SHARE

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
    other: float | None = None
    """The share that gives no code."""

    def of_kind(self, kind: str) -> list[Theme]:
        """Those that recur."""
        return [theme for theme in self.themes if theme.kind == kind and theme.recurs]
