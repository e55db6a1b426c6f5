"""Likes and objections: who gives each, and how they rate. The record stores these fields."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from ssr_panel.analysis.summary import Floats
from ssr_panel.themes.clauses import clauses
from ssr_panel.themes.coding import Codebook, Kind, Reason, code, leanings
from ssr_panel.themes.context import about_the_thing

# Embedding takes most of the time, so a large study is coded on a random sample.
_CLAUSES_IN_ALL, _MOST_CLAUSES_IN_A_GROUP = 4_000, 3_000
_FEWEST_VOICES = 30
_SMALLEST_SHARE, _CONTRARY_LINK = 0.04, 0.45
_MOST_OF_A_KIND, _QUOTES = 6, 2

# Each of one voice's texts, with its clauses in order.
_Answers = dict[str, list[str]]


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
        """The sentence that holds the clause."""
        sentences = re.split(r"(?<=[.!?])\s+|\n", self.text)
        found = next((each for each in sentences if self.clause in each), self.clause)
        return found.strip('"“” ') if len(found) <= 400 else self.clause


@dataclass(frozen=True)
class Theme:
    name: str
    kind: Kind
    is_quoted: bool
    share: float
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
        return [each for each in self.themes if each.kind == kind]


def find_themes(
    groups: Sequence[tuple[str | None, Sequence[Voice]]],
    embed: Callable[[list[str]], Floats],
    book: Codebook,
) -> tuple[Themes, ...]:
    allowance = min(_CLAUSES_IN_ALL / max(len(groups), 1), _MOST_CLAUSES_IN_A_GROUP)
    found = []
    for name, voices in groups:
        sample, said = _sample(voices, allowance)
        givers = _givers(said, embed, book)
        themes = [_theme(reason, it, sample) for reason, it in givers.items() if len(it) > 1]
        themes = sorted((it for it in themes if _is_credible(it)), key=lambda it: -it.share)
        kept = [
            each
            for at, each in enumerate(themes)
            if sum(other.kind == each.kind for other in themes[:at]) < _MOST_OF_A_KIND
        ]
        found.append(Themes(name, len(sample), tuple(kept)))
    return tuple(found)


def _givers(
    said: Sequence[_Answers], embed: Callable[[list[str]], Floats], book: Codebook
) -> dict[Reason, dict[int, tuple[float, Quote]]]:
    """Who gives each reason, with their most typical clause for it and how typical that is."""
    rows = list(dict.fromkeys(it for answers in said for each in answers.values() for it in each))
    if not rows:
        return {}
    points = book.place(embed(rows))
    leaning = leanings(rows, points, book)
    leans = dict(zip(rows, leaning, strict=True))
    quotes = [
        [Quote(text, it) for text, each in answers.items() for it in about_the_thing(each, leans)]
        for answers in said
    ]
    counts = Counter(clause for theirs in quotes for clause in {it.clause for it in theirs})
    kept = [at for at, each in enumerate(rows) if each in counts]
    coded = code({rows[at]: counts[rows[at]] for at in kept}, points[kept], leaning[kept], book)
    givers: dict[Reason, dict[int, tuple[float, Quote]]] = defaultdict(dict)
    for who, theirs in enumerate(quotes):
        for quote in (each for each in theirs if each.clause in coded):
            reason, typical = coded[quote.clause]
            if typical > givers[reason].get(who, (-np.inf,))[0]:
                givers[reason][who] = typical, quote
    return givers


def _is_credible(theme: Theme) -> bool:
    """An "objection" whose givers rate far higher than the rest was misread, and the other way."""
    against = (theme.link or 0) * (1 if theme.kind == "objection" else -1)
    return theme.share >= _SMALLEST_SHARE and against < _CONTRARY_LINK


def _sample(voices: Sequence[Voice], allowance: float) -> tuple[list[Voice], list[_Answers]]:
    sample: list[Voice] = []
    said = []
    seen: set[str] = set()
    for at in np.random.default_rng(0).permutation(len(voices)):
        is_enough = len(seen) > allowance and len(sample) >= _FEWEST_VOICES
        if is_enough or len(seen) > _MOST_CLAUSES_IN_A_GROUP:
            break
        sample.append(voices[at])
        said.append({text: clauses(text) for text in voices[at].texts})
        seen.update(*said[-1].values())
    return sample, said


def _theme(
    reason: Reason, givers: dict[int, tuple[float, Quote]], voices: Sequence[Voice]
) -> Theme:
    ratings, weights = np.array([(each.rating, each.weight) for each in voices]).T
    gives = np.isin(np.arange(len(voices)), list(givers))
    link = None
    if (~gives).sum() > 1:
        theirs, others = (np.average(ratings[it], weights=weights[it]) for it in (gives, ~gives))
        link = float(theirs - others)
    # Of two that are as typical, the shorter answer makes the better quote.
    ranked = sorted(givers.values(), key=lambda it: len(it[1].text) / 3000 - it[0])
    quotes = list({quote.text: quote for _, quote in ranked}.values())[:_QUOTES]
    return Theme(*reason, float(weights[gives].sum() / weights.sum()), link, tuple(quotes))
