"""Finding a run's concepts and questions among a survey's names and headings."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import takewhile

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


def _words(text: str) -> str:
    return bare(_MAC_SPACE.sub(" ", text).replace("+", " plus "))


class Concepts:
    def __init__(self, stimuli: Sequence[Stimulus]) -> None:
        self._places: dict[str, list[int]] = defaultdict(list)
        for at, each in enumerate(stimuli):
            for name in {each.concept, each.label, f"{each.concept} {each.price or ''}"}:
                key = _words(name).removeprefix("the ")
                self._places[key] += [at] * (at not in self._places[key])
        self._labels = {each.label: at for at, each in enumerate(stimuli)}
        self._stimuli = stimuli
        names = sorted(filter(None, self._places), key=len, reverse=True)
        # "A" or "2" inside a sentence is seldom a concept.
        long = [re.escape(name) for name in names if len(name) > 2] or ["(?!)"]
        self._inside = re.compile(rf"\b({'|'.join(long)})\b")

    def named(self, name: str, price: str = "") -> int | None:
        key = _words(name).removeprefix("the ")
        exact = self._labels.get(name)
        found = self._places.get(key, []) if exact is None else [exact]
        if price and any(self._stimuli[at].price for at in found):
            found = [at for at in found if _amount(self._stimuli[at].price) == _amount(price)]
        if len(found) > 1:
            raise InputError(
                f"'{name}' could be {' or '.join(self._stimuli[at].label for at in found[:3])}. "
                "Add a column `price`, or use the whole name."
            )
        return found[0] if found else None

    def in_heading(self, heading: str) -> tuple[int, str] | None:
        """The concept that a column is about, and the rest of its words."""
        part, words = _PART.search(heading), _words(heading)
        if (at := self.named(heading)) is not None:
            return at, ""
        if part and (at := self.named(part[1] or part[2])) is not None:
            return at, _words(heading[: part.start()])
        names = set(self._inside.findall(words))
        if len(names) == 1 and (at := self.named(name := names.pop())) is not None:
            return at, words.replace(name, " ")
        short = [word for word in re.findall(r"[^\W_]+", heading)[1:] if word in self._labels]
        if not names and len(short) == 1:
            return self._labels[short[0]], _words(heading.replace(short[0], " "))
        return None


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
    stems: dict[str, dict[int, int]] = defaultdict(dict)
    headings: dict[int, str] = {}
    matched = set()
    for column in range(len(source.header)):
        name, *others = names = source.headings(column)
        headings[column] = others[0] if len(others) == 1 and others[0] else name
        for heading, found in ((each, concepts.in_heading(each)) for each in names):
            if found and column not in matched:
                matched.add(column)
                if not wanted or any(f" {bare(wanted)}" in f" {bare(each)}" for each in names):
                    stem = " ".join(_FILLER.sub("", found[1]).split())
                    # A concept's second column under the same words belongs to another question.
                    while found[0] in stems[stem].values():
                        stem += " (again)"
                    stems[stem][column], headings[column] = found[0], heading
    every = {column: at for columns in stems.values() for column, at in columns.items()}
    if len(stems) == len(every) == len(set(every.values())) > 1:
        # Each concept's question may have its own wording. But "Mint Zero" is not about "Mint".
        is_worded = all(len(stem.split()) > 1 for stem in stems)
        stems = {" ".join(stems): every} if is_worded else {"": stems[""]} if "" in stems else {}

    def strangers(columns: Iterable[int]) -> list[str]:
        places = zip(*(_MAC_SPACE.sub(" ", headings[at]).split() for at in columns), strict=False)
        shared = " ".join(words[0] for words in takewhile(lambda it: len(set(it)) == 1, places))
        others = [text for at, text in headings.items() if at not in matched]
        if len(shared) < 9:
            return []
        return [text[len(shared) :].strip(" -.:?[]") for text in others if text.startswith(shared)]

    return [Battery(stem, columns, strangers(columns)) for stem, columns in stems.items()]


def likeness(item: Item, heading: str) -> float:
    """From 0 to 1: whether a heading is this question's name, or has its telling words."""
    if bare(item.name) == " ".join(_FILLER.sub("", bare(heading)).split()):
        return 1.0
    own, other = (
        set(_BOILERPLATE.sub("", _FILLER.sub("", bare(text))).replace("purchase", "buy").split())
        for text in (item.text, heading)
    )
    return 0.99 * len(own & other) / max(len(own | other), 1)
