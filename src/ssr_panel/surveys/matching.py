"""Finding a run's concepts and questions among a survey's names and headings."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from ssr_panel.errors import InputError
from ssr_panel.study.concepts import Stimulus
from ssr_panel.study.design import Item
from ssr_panel.study.prices import price_amounts
from ssr_panel.tables.cells import bare
from ssr_panel.tables.source import Source

# A Mac Roman no-break space, read as Windows-1252.
_MAC_SPACE = re.compile(r"(?<=[a-z])Ê(?=\w)")
_PART = re.compile(r"\s[-–]\s(.+)$|\[(.+)\]$")
_BOILERPLATE = re.compile(
    r"\b(how|much|likely|would|will|do|does|is|are|be|you|your|think|to|of|for|it|this|that|these"
    r"|each|following|product|concept|idea|please|rate|if|at|all|again)s?\b"
)
_FILLER = re.compile(r"\b(the|a|an|q?\d+)\b")
_NOTHING = "(?!)"
# Headings that open with fewer characters in common may do so by chance.
_SHORTEST_SHARED_OPENING = 9


def _words(text: str) -> str:
    return bare(_MAC_SPACE.sub(" ", text).replace("+", " plus "))


def _name_key(name: str) -> str:
    return _words(name).removeprefix("the ")


class Concepts:
    """Finds a run's stimuli by the names that a survey gives them."""

    def __init__(self, stimuli: Sequence[Stimulus]) -> None:
        self._stimuli = stimuli
        self._by_label = {stimulus.label: index for index, stimulus in enumerate(stimuli)}
        self._by_name: dict[str, list[int]] = defaultdict(list)
        for index, stimulus in enumerate(stimuli):
            with_price = f"{stimulus.concept} {stimulus.price or ''}"
            for name in {stimulus.concept, stimulus.label, with_price}:
                indexes = self._by_name[_name_key(name)]
                if index not in indexes:
                    indexes.append(index)
        # "A" or "2" inside a sentence is seldom a concept.
        long_names = [name for name in self._by_name if len(name) > 2]
        longest_first = sorted(long_names, key=len, reverse=True)
        any_long_name = "|".join(re.escape(name) for name in longest_first)
        self._inside = re.compile(rf"\b({any_long_name or _NOTHING})\b")

    def named(self, name: str, price: str = "") -> int | None:
        """The place of a stimulus in the run's list."""
        if name in self._by_label:
            found = [self._by_label[name]]
        else:
            found = self._by_name.get(_name_key(name), [])
        stimuli = self._stimuli
        if price and any(stimuli[index].price for index in found):
            found = [index for index in found if _amount(stimuli[index].price) == _amount(price)]
        if len(found) > 1:
            labels = [stimuli[index].label for index in found[:3]]
            raise InputError(
                f"'{name}' could be {' or '.join(labels)}.",
                "Add a column `price`, or use the whole name.",
            )
        return found[0] if found else None

    def in_heading(self, heading: str) -> tuple[int, str] | None:
        """The concept that a column is about, and the rest of its words."""
        stimulus = self.named(heading)
        if stimulus is not None:
            return stimulus, ""

        if part := _PART.search(heading):
            stimulus = self.named(part[1] or part[2])
            if stimulus is not None:
                return stimulus, _words(heading[: part.start()])

        words = _words(heading)
        long_names = set(self._inside.findall(words))
        if not long_names:
            return self._with_short_name(heading)
        if len(long_names) > 1:
            return None
        (name,) = long_names
        stimulus = self.named(name)
        return None if stimulus is None else (stimulus, words.replace(name, " "))

    def _with_short_name(self, heading: str) -> tuple[int, str] | None:
        """A short name counts only in its own case, and not as the first word, which may be "A"."""
        later_words = re.findall(r"[^\W_]+", heading)[1:]
        names = [word for word in later_words if word in self._by_label]
        if len(names) != 1:
            return None
        (name,) = names
        return self._by_label[name], _words(heading.replace(name, " "))


def _amount(price: str | None) -> float | str:
    amounts = price_amounts([price or ""])
    return amounts[0] if amounts else bare(price or "")


@dataclass(frozen=True)
class Battery:
    """Columns that ask the same thing of different concepts."""

    stem: str
    columns: dict[int, int]
    """Each column's stimulus."""
    strangers: list[str]
    """Headings like these that name no concept of the run."""


def batteries(source: Source, concepts: Concepts, wanted: str) -> list[Battery]:
    """Of the columns whose headings hold the `wanted` words."""
    columns_by_stem: dict[str, dict[int, int]] = defaultdict(dict)
    heading_of: dict[int, str] = {}
    without_concept = []
    for column in range(len(source.header)):
        headings = source.headings(column)
        found = _first_with_concept(headings, concepts)
        if found is None:
            without_concept.append(_wording(headings))
            continue
        if wanted and not any(f" {bare(wanted)}" in f" {bare(heading)}" for heading in headings):
            continue
        heading_of[column], stimulus, other_words = found
        stem = _without_filler(other_words)
        # A concept's second column under the same words belongs to another question.
        while stimulus in columns_by_stem[stem].values():
            stem += " (again)"
        columns_by_stem[stem][column] = stimulus
    found_batteries = []
    for stem, columns in _join_single_columns(columns_by_stem).items():
        own_headings = [heading_of[column] for column in columns]
        found_batteries.append(Battery(stem, columns, _strangers(own_headings, without_concept)))
    return found_batteries


def _first_with_concept(headings: Sequence[str], concepts: Concepts) -> tuple[str, int, str] | None:
    """The heading, its stimulus, and the rest of its words."""
    for heading in headings:
        if found := concepts.in_heading(heading):
            return heading, *found
    return None


def _wording(headings: Sequence[str]) -> str:
    """Qualtrics and SPSS give a column a short name, and one other heading with its question."""
    name, *aliases = headings
    if len(aliases) == 1 and aliases[0]:
        return aliases[0]
    return name


def _join_single_columns(columns_by_stem: dict[str, dict[int, int]]) -> dict[str, dict[int, int]]:
    """Each concept's question may have its own wording."""
    joined: dict[int, int] = {}
    for columns in columns_by_stem.values():
        joined |= columns
    one_column_a_stem = len(joined) == len(columns_by_stem)
    one_column_a_concept = len(joined) == len(set(joined.values()))
    if len(joined) < 2 or not (one_column_a_stem and one_column_a_concept):
        return columns_by_stem
    if all(len(stem.split()) > 1 for stem in columns_by_stem):
        return {" ".join(columns_by_stem): joined}
    # One more word makes another name: "Mint Zero" is not about "Mint".
    return {stem: columns for stem, columns in columns_by_stem.items() if not stem}


def _strangers(own_headings: Sequence[str], other_headings: Iterable[str]) -> list[str]:
    """The ends of the other headings that open as a battery's own do."""
    split = [_MAC_SPACE.sub(" ", heading).split() for heading in own_headings]
    shared_words = []
    for words in zip(*split, strict=False):
        if len(set(words)) > 1:
            break
        shared_words.append(words[0])
    opening = " ".join(shared_words)
    if len(opening) < _SHORTEST_SHARED_OPENING:
        return []
    return [
        heading.removeprefix(opening).strip(" -.:?[]")
        for heading in other_headings
        if heading.startswith(opening)
    ]


def likeness(item: Item, heading: str) -> float:
    """From 0 to 1: whether a heading is this question's name, or has its telling words."""
    if bare(item.name) == _without_filler(bare(heading)):
        return 1.0
    own, other = _telling_words(item.text), _telling_words(heading)
    # Even the same wording ranks below the question's name.
    return 0.99 * len(own & other) / max(len(own | other), 1)


def _without_filler(words: str) -> str:
    return " ".join(_FILLER.sub("", words).split())


def _telling_words(text: str) -> set[str]:
    words = _BOILERPLATE.sub("", _without_filler(bare(text)))
    return set(words.replace("purchase", "buy").split())
