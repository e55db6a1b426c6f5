"""What coded texts add up to: each theme's share and effect, and where groups differ."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from ssr_panel.analysis.summary import ERROR_RATE, Floats
from ssr_panel.study.code_frame import CodeFrame
from ssr_panel.themes.results import Kind, Mention, Mentions, Quote, Theme, Themes

Key = tuple[str, Kind]
"""A code's name, and whether it is given as a like or an objection."""

_FEWEST_FOR_A_LINK = 3
_MOST_QUOTES = 2
# An answer that is longer by this many characters loses a whole unit of fit as a quote.
_CHARACTERS_TO_A_UNIT = 3000
_COMMENTS_IN_ALL, _FEWEST_COMMENTS, _MOST_COMMENTS = 4_000, 5, 200


class Split(NamedTuple):
    """A way to divide the texts into groups."""

    title: str
    names: Sequence[str | None]
    groups: np.ndarray
    """Each text's group, as a place in `names`."""


class Comment(NamedTuple):
    quote: Quote
    rating: float | None


@dataclass(frozen=True)
class Breakdown:
    title: str
    names: Sequence[str | None]
    bases: Sequence[int]
    effective_bases: Floats
    shares: Mapping[Key, Floats]
    """The commonest first. Each has a value for each group, which is NaN for an empty one."""
    marks: Mapping[Key, np.ndarray]
    """1 where a group is clearly above all the others together, -1 where below, or else 0."""
    other: Floats
    """The share that gives no code."""


@dataclass(frozen=True)
class CodeFindings:
    frame: CodeFrame
    model: str | None
    """The language model that the frame was found or learned with, if that was done here."""
    themes: tuple[Themes, ...]
    """By group."""
    comments: Sequence[Mapping[Key, Sequence[Comment]]]
    """By group: all that give each theme, or a random sample of them."""
    breakdowns: Sequence[Breakdown]
    notes: Sequence[str] = ()


@dataclass(frozen=True)
class CodedTexts:
    """Each field has an entry for each text. A voice is a persona, or a row of a file."""

    texts: Sequence[str]
    mentions: Sequence[Mentions]
    ratings: Floats
    """NaN for a text without one."""
    voices: np.ndarray
    weights: Floats
    """That of the text's voice, and above 0."""

    def themes(self, split: Split) -> tuple[Themes, ...]:
        counted = _Counted(self, split)
        by_group: list[list[Theme]] = [[] for _ in split.names]
        for key, given in self._given.items():
            rows = np.array(list(given))
            shares, links = counted.shares(rows), counted.links(rows)
            givers = counted.voices_among(rows)
            for group, own_rows in _by_group(rows, split).items():
                quotes = self._best_quotes({row: given[row] for row in own_rows})
                link = _finite(links[group])
                share, count = float(shares[group]), int(givers[group])
                by_group[group].append(Theme(*key, False, share, link, quotes, count))
        other = counted.shares(self._uncoded)
        return tuple(
            Themes(name, int(base), _commonest_first(themes), _finite(uncoded))
            for name, base, themes, uncoded in zip(
                split.names, counted.bases, by_group, other, strict=True
            )
        )

    def comments(self, split: Split) -> list[dict[Key, list[Comment]]]:
        """Drawn at random, so that a reader who checks a code isn't shown only its best."""
        room = _COMMENTS_IN_ALL // max(len(self._given) * len(split.names), 1)
        most = min(max(room, _FEWEST_COMMENTS), _MOST_COMMENTS)
        found: list[dict[Key, list[Comment]]] = [{} for _ in split.names]
        for key, given in self._given.items():
            shuffled = np.random.default_rng(0).permutation(list(given))
            for group, rows in _by_group(shuffled, split).items():
                found[group][key] = [
                    Comment(Quote(self.texts[row], given[row].words), _finite(self.ratings[row]))
                    for row in rows[:most]
                ]
        return found

    def breakdown(self, split: Split) -> Breakdown:
        counted = _Counted(self, split)
        rows = {key: list(given) for key, given in self._given.items()}
        order = sorted(rows, key=lambda key: -self.weights[rows[key]].sum())
        shares = {key: counted.shares(np.array(rows[key])) for key in order}
        by_key = np.array(list(shares.values())).reshape(len(shares), len(split.names))
        marks = dict(zip(order, _clear_differences(by_key, counted.effective), strict=True))
        bases, other = counted.bases.tolist(), counted.shares(self._uncoded)
        return Breakdown(split.title, split.names, bases, counted.effective, shares, marks, other)

    @cached_property
    def _given(self) -> dict[Key, dict[int, Mention]]:
        """For each theme, its mentions by text."""
        given: dict[Key, dict[int, Mention]] = defaultdict(dict)
        for row, mentions in enumerate(self.mentions):
            for mention in mentions:
                given[mention.code, mention.kind][row] = mention
        return given

    @cached_property
    def _uncoded(self) -> np.ndarray:
        return np.flatnonzero([not mentions for mentions in self.mentions])

    def _best_quotes(self, mentions: Mapping[int, Mention]) -> tuple[Quote, ...]:
        """From different answers. Of two that fit as well, the shorter makes the better quote."""

        def merit(row: int) -> float:
            return mentions[row].fit - len(self.texts[row]) / _CHARACTERS_TO_A_UNIT

        by_text = {self.texts[row]: row for row in sorted(mentions, key=merit, reverse=True)}
        best = list(by_text.items())[:_MOST_QUOTES]
        return tuple(Quote(text, mentions[row].words) for text, row in best)


class _Counted:
    """A voice counts once in a group: its texts there share its weight."""

    def __init__(self, coded: CodedTexts, split: Split) -> None:
        self._groups, self._size, self._ratings = split.groups, len(split.names), coded.ratings
        pairs = coded.voices.astype(np.int64) * self._size + split.groups
        _, firsts, self._pair, counts = np.unique(
            pairs, return_index=True, return_inverse=True, return_counts=True
        )
        self._group_of_pair = split.groups[firsts]
        self._weights = coded.weights / counts[self._pair]
        self._weighted_ratings = self._weights * coded.ratings
        self._totals = self._sum(self._weights, slice(None))
        self.bases = np.bincount(self._group_of_pair, minlength=self._size)
        squares = self._sum(coded.weights**2, firsts)
        self.effective = np.nan_to_num(_divided(self._totals**2, squares))

    def shares(self, rows: np.ndarray) -> Floats:
        return _divided(self._sum(self._weights, rows), self._totals)

    def voices_among(self, rows: np.ndarray) -> np.ndarray:
        is_among = np.zeros(len(self._group_of_pair), bool)
        is_among[self._pair[rows]] = True
        return np.bincount(self._group_of_pair[is_among], minlength=self._size)

    def links(self, rows: np.ndarray) -> Floats:
        """The mean rating of these texts less that of the others. NaN if either are too few."""
        gives = np.zeros(len(self._groups), bool)
        gives[rows] = True
        is_rated = np.isfinite(self._ratings)
        return self._means(gives & is_rated) - self._means(~gives & is_rated)

    def _means(self, rows: np.ndarray) -> Floats:
        means = _divided(self._sum(self._weighted_ratings, rows), self._sum(self._weights, rows))
        return np.where(self.voices_among(rows) >= _FEWEST_FOR_A_LINK, means, np.nan)

    def _sum(self, values: Floats, rows: np.ndarray | slice) -> Floats:
        return np.bincount(self._groups[rows], values[rows], self._size).astype(float)


def _clear_differences(shares: Floats, bases: Floats) -> np.ndarray:
    """Each group against the rest, by Fisher's exact test on the effective bases.

    Bonferroni's correction covers the whole table. Where the groups are the same personas seeing
    different concepts, the test is on the safe side.

    Args:
        shares: Shape (themes, groups).
        bases: Shape (groups,).
    """
    from ssr_panel.analysis.comparisons import is_large_enough_to_test

    is_tested = is_large_enough_to_test(bases) & is_large_enough_to_test(bases.sum() - bases)
    if not (is_tested.any() and len(shares)):
        return np.zeros(shares.shape, int)
    # It is slow to import.
    from scipy.stats import hypergeom

    sizes = np.rint(bases)
    counts = np.rint(np.nan_to_num(shares) * sizes)
    chance = hypergeom(sizes.sum(), counts.sum(axis=1, keepdims=True), sizes)
    # Of two groups, each one's test is the other's.
    tests = len(shares) * (1 if (sizes > 0).sum() == 2 else is_tested.sum())
    limit = ERROR_RATE / 2 / tests
    is_above, is_below = chance.sf(counts - 1) < limit, chance.cdf(counts) < limit
    return np.asarray(is_tested * (is_above.astype(int) - is_below))


def _by_group(rows: np.ndarray, split: Split) -> dict[int, list[int]]:
    found = defaultdict(list)
    for row, group in zip(rows.tolist(), split.groups[rows].tolist(), strict=True):
        found[group].append(row)
    return found


def _commonest_first(themes: Sequence[Theme]) -> tuple[Theme, ...]:
    return tuple(sorted(themes, key=lambda theme: (-round(theme.share, 9), theme.name)))


def _finite(number: float) -> float | None:
    return float(number) if np.isfinite(number) else None


def _divided(above: Floats, below: Floats) -> Floats:
    """NaN where there is nothing to divide by."""
    return np.asarray(np.divide(above, below, out=np.full(len(above), np.nan), where=below > 0))
