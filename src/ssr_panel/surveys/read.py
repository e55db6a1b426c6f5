"""A human survey in any usual layout, matched with a run's concepts and questions."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from typing import TypedDict, TypeVar

import numpy as np

from ssr_panel.errors import InputError, suggest
from ssr_panel.study.design import Design
from ssr_panel.study.respondents import CONCEPT, RATING, demographics, first_column, respondents
from ssr_panel.surveys.labels import Coding
from ssr_panel.surveys.matching import Battery, Concepts, batteries, likeness
from ssr_panel.surveys.results import HumanResults, People
from ssr_panel.surveys.summaries import BASE, from_counts, numbers, read_summary
from ssr_panel.tables.cells import bare
from ssr_panel.tables.read import Table, amounts, read_table

_Found = TypeVar("_Found")
_MOST_LISTED = 20
_LIKE_ENOUGH = 0.4


class SurveyOptions(TypedDict, total=False):
    """The keywords of `validate` and `calibrate`. `Hints` has their meanings."""

    question: str | None
    column: str | None
    weight: str | None
    labels: Sequence[str]
    missing: Sequence[str]
    reverse: bool | None
    encoding: str | None


@dataclass(frozen=True)
class Hints:
    """What the user says of a file that doesn't explain itself."""

    question: str | None = None
    """The run's question that the file answers."""
    column: str | None = None
    """The column of ratings, or words that the headings of a wide file's ratings share."""
    weight: str | None = None
    labels: Sequence[str] = ()
    """What stands in the file for each point, from low to high."""
    missing: Sequence[str] = ()
    """Values to leave out."""
    reverse: bool | None = None
    """Whether the file runs from high to low. None stops at one that looks so."""
    encoding: str | None = None


@dataclass(frozen=True)
class HumanSurvey:
    name: str
    questions: Mapping[int, HumanResults]
    """By place in the run's list."""
    notes: tuple[str, ...]


def read_survey(path: Path, design: Design, hints: Hints) -> HumanSurvey:
    named = (*CONCEPT[:1], *RATING[:1], *(each.concept for each in design.stimuli))
    table = read_table(path, expected=named, encoding=hints.encoding, strict=False)
    reader = _Reader(table, design, hints)
    questions = reader.read()
    for at, results in questions.items():
        absent = [each.label for n, each in enumerate(design.stimuli) if n not in results.stimuli]
        reader.note(f"Without human ratings of {design.items[at].name}", absent)
    return HumanSurvey(Path(table.name).name, questions, tuple(dict.fromkeys(reader.notes)))


class _Reader:
    def __init__(self, table: Table, design: Design, hints: Hints) -> None:
        self._table, self._design, self._hints = table, design, hints
        self._concepts = Concepts(design.stimuli)
        self.notes: list[str] = []
        names = [item.name for item in design.items]
        self._asked = [at for at, it in enumerate(names) if bare(hints.question or it) == bare(it)]
        if not self._asked:
            hint = suggest(hints.question or "", names)
            raise InputError(f"The run has no question '{hints.question}'. {hint}")

    def note(self, what: str, names: Sequence[str]) -> None:
        more = f" and {len(names) - _MOST_LISTED} more" * (len(names) > _MOST_LISTED)
        self.notes += [f"{what}: {', '.join(names[:_MOST_LISTED])}{more}."] * bool(names)

    def read(self) -> dict[int, HumanResults]:
        table, named = self._table, cache(self._concepts.named)
        if not table.has(CONCEPT[0]) and (found := batteries(table.source, self._concepts)):
            return self._wide(found)
        prices = table.column("price") if table.has("price") else [""] * len(table.rows)
        stated = first_column(table, CONCEPT)
        for column in filter(lambda at: at is not None, (stated, *range(len(table.source.header)))):
            cells = table.column(column or 0)
            stimuli = [named(cell, price) for cell, price in zip(cells, prices, strict=True)]
            if any(at is not None for at in stimuli):
                strangers = (
                    f"{c} {p}".strip()
                    for c, p, at in zip(cells, prices, stimuli, strict=True)
                    if c and at is None
                )
                self.note("Not in the run", list(dict.fromkeys(strangers)))
                return self._long({row: at for row, at in enumerate(stimuli) if at is not None})
            if bare(str(column)) == CONCEPT[0]:
                break
        own = list(dict.fromkeys(table.column(stated) if stated else table.source.header))
        labels = [each.label for each in self._design.stimuli]
        raise InputError(
            f"{table.name} names none of the run's concepts. It has: {', '.join(own[:8])}. The run "
            f"has: {', '.join(labels[:8])}. Use those, in a column `concept` or in headings."
        )

    def _long(self, stimuli: Mapping[int, int]) -> dict[int, HumanResults]:
        """`stimuli` is by row."""
        table, hints = self._table, self._hints
        parts: dict[str, list[int]] = {}
        asks = table.column("question") if table.has("question") else [""] * len(table.rows)
        for row in stimuli:
            parts.setdefault(asks[row], []).append(row)
        chosen = hints.column or first_column(table, RATING)
        own = self._by_question(
            dict(zip(table.source.header, table.source.header, strict=True)), sure=True
        )
        if own and not hints.column and len(parts) == 1:
            jobs = {at: (list(stimuli), column) for at, column in own.items()}
        else:
            jobs = {at: (rows, chosen or "") for at, rows in self._by_question(parts).items()}

        found = {}
        for at, (rows, column) in jobs.items():
            places = np.array([stimuli[row] for row in rows])
            if column:
                found[at] = self._ratings(
                    at, [(r, table.source.index(column), stimuli[r]) for r in rows]
                )
            elif summary := read_summary(table, rows, places, self._coding(at), self.notes):
                found[at] = summary
            else:
                raise InputError(
                    f"{table.name} has no column of ratings, counts, top2 or mean. Name one "
                    f"`rating`, or give --column: {', '.join(table.source.header[:20])}."
                )
        return found

    def _wide(self, found: Sequence[Battery]) -> dict[int, HumanResults]:
        table, words = self._table, bare(self._hints.column or "")
        source, rows = table.source, range(len(table.rows))

        def is_wanted(battery: Battery) -> bool:
            if words:
                headings = source.headings(next(iter(battery.columns)))
                return any(words in bare(heading) for heading in headings)
            # Beside the ratings there may be comments on each concept, or ticks.
            values = {bare(row[at]) for row in table.rows for at in battery.columns} - {""}
            is_prose = sum(len(value.split()) > 3 for value in values) > 7
            return len(found) == 1 or (1 < len(values) <= 20 and not is_prose)

        # One heading that mentions a concept in passing is no rival to a whole battery.
        wanted = [each for each in found if is_wanted(each)]
        wanted = [each for each in wanted if len(each.columns) > 1] or wanted
        if not wanted:
            raise InputError(f"No ratings in {table.name} have such a heading. Check --column.")
        results = {}
        for at, battery in self._by_question({each.stem: each for each in wanted}).items():
            self.note("Not in the run", battery.strangers)
            if bare(source.header[0]) in (*RATING, "point", "label", "scale") and len(rows) < 16:
                results[at] = self._counts_down(at, battery)
            else:
                cells = [(r, column, it) for column, it in battery.columns.items() for r in rows]
                results[at] = self._ratings(at, cells)
        return results

    def _by_question(self, found: Mapping[str, _Found], *, sure: bool = False) -> dict[int, _Found]:
        """Which of the file's questions is which of the run's. `sure` allows no fallback."""
        items = self._design.items
        likes = {(at, words): likeness(items[at], words) for at in self._asked for words in found}
        pairs = {
            at: found[words]
            for (at, words), like in likes.items()
            if like >= _LIKE_ENOUGH
            and sum(it >= like for (q, w), it in likes.items() if q == at or w == words) == 1
        }
        if pairs or sure:
            return pairs
        if len(found) > 1:
            raise InputError(
                f"{self._table.name} asks several things, and none is worded like the run's "
                f"question: {'; '.join(list(found)[:6])}. Give words of one as --column, or use "
                "the question's name."
            )
        if len(self._asked) > 1:
            names = ", ".join(items[at].name for at in self._asked)
            raise InputError(
                f"Which question does {self._table.name} answer? Give --question: {names}."
            )
        return {self._asked[0]: next(iter(found.values()))}

    def _coding(self, question: int, column: int = -1) -> Coding:
        item, hints = self._design.items[question], self._hints
        coding = Coding(item.labels, item.start, hints.labels, hints.missing, hints.reverse)
        return replace(coding, codes=self._table.source.codes.get(column, {}))

    def _ratings(self, question: int, cells: Sequence[tuple[int, int, int]]) -> HumanResults:
        """From the row, column and stimulus of each cell."""
        table, coding = self._table, self._coding(question, cells[0][1])
        points, notes = coding.decode((table.rows[row][at] for row, at, _ in cells), table.name)
        self.notes += notes
        rated = [
            (r, it, points[table.rows[r][at]]) for r, at, it in cells if table.rows[r][at] in points
        ]
        if not rated:
            raise InputError(f"{table.name} has no rating of any of the run's concepts.")
        rows, stimuli, chosen = map(np.array, zip(*rated, strict=True))
        people, shape = np.array(respondents(table))[rows], (coding.start, len(coding.labels))
        count = first_column(table, ("count", "frequency", "n"))
        if count and len(set(zip(stimuli, chosen, strict=True))) == len(rows):
            places, concept = np.unique(stimuli, return_inverse=True)
            counts = np.zeros((len(places), shape[1]))
            counts[concept, chosen] = numbers(table, rows.tolist(), count, counts=True)
            return from_counts(table, places, counts, None, coding.start, marked=False)
        weights = np.ones(len(rows))
        if weight := self._hints.weight or first_column(table, ("weight", "weights")):
            column = table.column(weight)
            weights = np.array(
                amounts([column[r] for r in rows], weight, lambda n: table.place(rows[n]))
            )
            self.notes.append(f"Weighted by the column {weight}.")
            if not weights.any():
                raise InputError(f"Every '{weight}' in {table.name} is 0. Give some row a weight.")
        kept = weights > 0
        rated_by = People(
            people[kept], stimuli[kept], chosen[kept], weights[kept], demographics(table)
        )
        return HumanResults.of_people(rated_by, *shape)

    def _counts_down(self, question: int, battery: Battery) -> HumanResults:
        """A row for each point, and a column for each concept."""
        table, coding = self._table, self._coding(question)
        names = table.column(0)
        base = [row for row, name in enumerate(names) if bare(name) in BASE]
        points, notes = coding.decode((it for it in names if bare(it) not in BASE), table.name)
        self.notes += notes
        rows = [row for row, name in enumerate(names) if name in points]
        counts = np.zeros((len(battery.columns), len(coding.labels)))
        for at, column in enumerate(battery.columns):
            np.add.at(
                counts[at],
                [points[names[r]] for r in rows],
                numbers(table, rows, column, counts=True),
            )
        marked = any("%" in cell for row in rows for cell in table.rows[row])
        bases = (
            [numbers(table, base[:1], at, counts=True)[0] for at in battery.columns] if base else []
        )
        stimuli = np.array(list(battery.columns.values()))
        return from_counts(
            table, stimuli, counts, np.array(bases) if bases else None, coding.start, marked=marked
        )
