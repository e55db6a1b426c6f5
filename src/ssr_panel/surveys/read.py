"""A human survey in any usual layout, matched with a run's concepts and questions."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from typing import TypedDict, TypeVar

import numpy as np

from ssr_panel.errors import InputError, suggest
from ssr_panel.study.design import Design
from ssr_panel.study.respondents import (
    CONCEPT,
    RATING,
    RESPONDENT,
    demographics,
    first_column,
    respondents,
)
from ssr_panel.study.scales import built_in_scales
from ssr_panel.surveys.labels import Coding
from ssr_panel.surveys.matching import Battery, Concepts, batteries, likeness
from ssr_panel.surveys.results import HumanResults, People
from ssr_panel.surveys.summaries import BASE, MEAN, counts_down, from_counts, numbers, read_summary
from ssr_panel.tables.cells import bare
from ssr_panel.tables.read import Table, amounts, read_table

_Found = TypeVar("_Found")
_SHARES = ("percent", "percentage", "pct", "share", "%")
_COUNTS = ("count", "frequency", "freq", "responses", "n", *_SHARES)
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
    reader = _Reader(_without_strays(table), design, hints)
    questions = reader.read()
    for at, results in questions.items():
        absent = [each.label for n, each in enumerate(design.stimuli) if n not in results.stimuli]
        reader.note(f"Without human ratings of {design.questions[at].name}", absent)
    return HumanSurvey(Path(table.name).name, questions, tuple(dict.fromkeys(reader.notes)))


def _without_strays(table: Table) -> Table:
    """Qualtrics keeps previews among the responses, and people add a row of averages."""
    kept = [
        at
        for at, row in enumerate(table.rows)
        if not (
            {"Survey Preview", "Spam"} & {*row[:6]}
            or (at == len(table.rows) - 1 > 20 and bare(row[0]) in (*MEAN, *BASE))
        )
    ]
    return Table(table.source, [table.rows[at] for at in kept], [table.lines[at] for at in kept])


class _Reader:
    def __init__(self, table: Table, design: Design, hints: Hints) -> None:
        self._table, self._design, self._hints = table, design, hints
        self._concepts = Concepts(design.stimuli)
        self.notes: list[str] = []
        names = [item.name for item in design.questions]
        self._asked = [at for at, it in enumerate(names) if bare(hints.question or it) == bare(it)]
        if not self._asked:
            hint = suggest(hints.question or "", names)
            raise InputError(f"The run has no question '{hints.question}'. {hint}")

    def note(self, what: str, names: Sequence[str]) -> None:
        more = f" and {len(names) - _MOST_LISTED} more" * (len(names) > _MOST_LISTED)
        self.notes += [f"{what}: {', '.join(names[:_MOST_LISTED])}{more}."] * bool(names)

    def read(self) -> dict[int, HumanResults]:
        table, named = self._table, cache(self._concepts.named)
        if not table.has(CONCEPT[0]) and (
            found := batteries(table.source, self._concepts, self._hints.column or "")
        ):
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
                priced = {
                    (at, price) for at, price in zip(stimuli, prices, strict=True) if at is not None
                }
                if len(priced) > len(dict(priced)) and not any(
                    it.price for it in self._design.stimuli
                ):
                    raise InputError(
                        f"{table.name} has a concept at several prices, and the run has one. Keep "
                        "the rows of that price."
                    )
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
        column = hints.column if table.has(hints.column or "") else None
        if hints.column and not column:
            parts = {ask: it for ask, it in parts.items() if bare(hints.column) in bare(ask)}
            if not parts:
                hint = suggest(hints.column, table.source.header)
                raise InputError(f"{table.name} has no column '{hints.column}'. {hint}")
        headings = [column] if column else table.source.header
        own = self._by_question(dict(zip(headings, headings, strict=True)), sure=True)
        if own and len(parts) == 1:
            jobs = {at: (next(iter(parts.values())), name) for at, name in own.items()}
        else:
            name = column or first_column(table, RATING) or ""
            jobs = {at: (rows, name) for at, rows in self._by_question(parts).items()}

        found = {}
        for at, (rows, name) in jobs.items():
            places = np.array([stimuli[row] for row in rows])
            if (
                name
                and (count := first_column(table, _COUNTS))
                and not first_column(table, RESPONDENT)
            ):
                read = self._counts_long(at, rows, places, name, count)
            elif name:
                rated = table.source.index(name)
                read = self._ratings(at, [(row, rated, stimuli[row]) for row in rows])
            elif summary := read_summary(table, rows, places, self._coding(at)):
                read = summary
            else:
                raise InputError(
                    f"{table.name} has no column of ratings, counts, top2 or mean. Name one "
                    f"`rating`, or give --column: {', '.join(table.source.header[:20])}."
                )
            found[at] = read[0]
            self.notes += read[1]
        return found

    def _wide(self, found: Sequence[Battery]) -> dict[int, HumanResults]:
        table = self._table

        def values(columns: Iterable[int]) -> set[str]:
            return {row[at] for row in table.rows for at in columns} - {""}

        def has_ratings(battery: Battery) -> bool:
            # Beside the ratings there may be comments on each concept, or ticks.
            given = values(battery.columns)
            return 1 < len(given) <= 20 and sum(len(each.split()) > 3 for each in given) < 8

        wanted = list(filter(has_ratings, found)) or found
        # One heading that mentions a concept in passing is no rival to a whole battery.
        wanted = [each for each in wanted if len(each.columns) > 1] or wanted
        results = {}
        for at, battery in self._by_question({each.stem: each for each in wanted}).items():
            given, header = values(battery.columns), table.source.header
            # Where a heading is just a concept's name, only its values show a column to be alike.
            others = (
                it for it in range(len(header)) if not (battery.stem or it in battery.columns)
            )
            alike = [header[it] for it in others if it and set() < values([it]) <= given]
            self.note("Not in the run", battery.strangers or alike)
            corner = bare(header[0])
            is_down = (
                len(table.rows) < 16
                and 0 not in battery.columns
                and (
                    corner
                    in (
                        *RATING,
                        "point",
                        "label",
                        "scale",
                        "",
                        bare(self._design.questions[at].name),
                    )
                    and not (corner == "" and table.rows[0][0] == "0")
                )
            )
            if is_down:
                results[at], notes = counts_down(table, battery.columns, self._coding(at))
            else:
                rows = range(len(table.rows))
                cells = [(r, column, it) for column, it in battery.columns.items() for r in rows]
                results[at], notes = self._ratings(at, cells)
            self.notes += notes
        return results

    def _by_question(self, found: Mapping[str, _Found], *, sure: bool = False) -> dict[int, _Found]:
        """Which of the file's questions is which of the run's. `sure` allows no fallback."""
        items = self._design.questions
        likes = {(at, words): likeness(items[at], words) for at in self._asked for words in found}
        pairs = {
            at: words
            for (at, words), like in likes.items()
            if like >= _LIKE_ENOUGH
            and sum(it >= like for (q, w), it in likes.items() if q == at or w == words) == 1
        }
        if not (pairs or sure):
            pairs = {self._asked[0]: self._only_question(list(found))}
        self.notes += [
            f"'{words}' was taken as {items[at].name}." for at, words in pairs.items() if words
        ]
        return {at: found[words] for at, words in pairs.items()}

    def _only_question(self, asked: Sequence[str]) -> str:
        name, hints = self._table.name, self._hints
        if len(asked) > 1:
            raise InputError(
                f"{name} asks several things, and it is unclear which is the run's question: "
                f"{', '.join(map(repr, asked[:6]))}. Give words of its heading as --column."
            )
        is_another = bare(asked[0]).replace(" ", "_") in built_in_scales()
        if len(self._asked) > 1 or (is_another and not (hints.question or hints.column)):
            names = ", ".join(self._design.questions[at].name for at in self._asked)
            raise InputError(f"Which question does {name} answer? Give --question: {names}.")
        return asked[0]

    def _coding(self, question: int, column: int = -1) -> Coding:
        item, hints = self._design.questions[question], self._hints
        coding = Coding(item.labels, item.start, hints.labels, hints.missing, hints.reverse)
        return replace(coding, codes=self._table.source.codes.get(column, {}))

    def _ratings(
        self, question: int, cells: Sequence[tuple[int, int, int]]
    ) -> tuple[HumanResults, list[str]]:
        """From the row, column and stimulus of each cell."""
        table, coding = self._table, self._coding(question, cells[0][1])
        points, notes = coding.decode((table.rows[row][at] for row, at, _ in cells), table.name)
        rated = [
            (r, it, points[table.rows[r][at]]) for r, at, it in cells if table.rows[r][at] in points
        ]
        if not rated:
            raise InputError(f"{table.name} has no rating of any of the run's concepts.")
        rows, stimuli, chosen = map(np.array, zip(*rated, strict=True))
        people = np.array(respondents(table))[rows]
        if len(set(zip(people, stimuli, strict=True))) < 0.9 * len(rows):
            raise InputError(
                f"In {table.name}, people rate a concept more than once. If it has several "
                "questions, name the column that tells them apart `question`."
            )
        every_point = len(set(stimuli.tolist())) * len(coding.labels)
        is_tally = len(set(zip(stimuli, chosen, strict=True))) == every_point == len(rows)
        if (
            is_tally
            and len(table.source.header) > 2
            and len(set(rows.tolist())) == len(rows)
            and not first_column(table, RESPONDENT)
        ):
            raise InputError(
                f"{table.name} has each point once for each concept, as a tally would. Name the "
                "column of figures `count` or `percent`."
            )
        weights = self._weights(rows)
        kept = weights > 0
        who = People(people[kept], stimuli[kept], chosen[kept], weights[kept], demographics(table))
        return HumanResults.of_people(who, coding.start, len(coding.labels)), notes

    def _weights(self, rows: np.ndarray) -> np.ndarray:
        table = self._table
        if not (
            name := self._hints.weight or first_column(table, ("weight", "weights", "wt", "wgt"))
        ):
            likely = [each for each in table.source.header if "weight" in bare(each).split()[:2]]
            self.note("Not weighted. To use one of these, give --weight", likely)
            return np.ones(len(rows))
        column = table.column(name)
        weights = np.array(amounts([column[r] for r in rows], name, lambda n: table.place(rows[n])))
        if not weights.any():
            raise InputError(f"Every '{name}' in {table.name} is 0. Give some row a weight.")
        self.notes.append(f"Weighted by the column {name}.")
        return weights

    def _counts_long(
        self, question: int, rows: Sequence[int], stimuli: np.ndarray, rating: str, count: str
    ) -> tuple[HumanResults, list[str]]:
        table, (places, concept) = self._table, np.unique(stimuli, return_inverse=True)
        labels, figures = (
            np.array(table.column(rating))[rows],
            numbers(table, rows, count, counts=True),
        )
        columns = [
            (label, np.bincount(concept, figures * (labels == label), len(places)).astype(float))
            for label in dict.fromkeys(labels.tolist())
        ]
        bases = None
        if base := first_column(table, ("base", "sample size")):
            bases = np.zeros(len(places))
            bases[concept] = numbers(table, rows, base, counts=True)
        marked = count in _SHARES or "%" in table.column(count)[rows[0]]
        return from_counts(
            places, columns, bases, self._coding(question), table.name, marked=marked
        )
