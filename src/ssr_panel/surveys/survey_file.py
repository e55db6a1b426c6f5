"""What the reader of each layout works from: the table, the run, and the user's hints."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from ssr_panel.errors import Message
from ssr_panel.study.design import Design
from ssr_panel.surveys.hints import Hints
from ssr_panel.surveys.labels import NOTHING_REVERSED, Coding
from ssr_panel.surveys.matching import Concepts
from ssr_panel.surveys.other_scale import plain_scale, says_yes_or_no, stated_scale
from ssr_panel.surveys.results import HumanResults, OtherScale
from ssr_panel.tables.read import Table

_MOST_LISTED = 20


@dataclass(frozen=True)
class SurveyFile:
    table: Table
    design: Design
    hints: Hints
    concepts: Concepts
    notes: list[str] = field(default_factory=list)
    """What the user is told of how the file was read. Readers add to it."""

    def note_names(self, what: str, names: Sequence[str]) -> None:
        if not names:
            return
        listed = ", ".join(names[:_MOST_LISTED])
        if len(names) > _MOST_LISTED:
            listed += f" and {len(names) - _MOST_LISTED} more"
        self.notes.append(Message(what, f": {listed}."))

    def column_or_blanks(self, name: str) -> list[str]:
        if self.table.has(name):
            return self.table.column(name)
        return [""] * len(self.table.rows)

    def study_coding(self, question: int, column: int | None = None) -> Coding:
        """How to read answers on the scale of one of the run's questions.

        An SPSS `column` has codes.
        """
        item = self.design.questions[question]
        return Coding(
            labels=item.labels,
            start=item.start,
            stated=self.hints.labels,
            missing=self.hints.missing,
            reverse=self.hints.reverse,
            codes={} if column is None else self.table.source.codes.get(column, {}),
            any_length=True,
        )

    def coding(self, question: int, column: int | None = None) -> Coding:
        """The same, on the scale whose labels the user listed, if any."""
        return stated_scale(self.study_coding(question, column))

    def coding_to_fit(
        self,
        question: int,
        counts: Mapping[str, int],
        column: int | None = None,
        *,
        lists_every_point: bool = False,
    ) -> Coding:
        """The same, on the file's own scale if the study's doesn't fit and that one is plain.

        `counts` has how often each cell stands.
        """
        coding = self.coding(question, column)
        if coding.stated:
            return coding
        # By their numbers, a few of "1 - Yes" and "2 - No" fit any scale, the wrong way round.
        may_fit = not says_yes_or_no(coding, counts)
        if may_fit and coding.fits(counts, self.table.name, lists_every_point=lists_every_point):
            return coding
        plain = plain_scale(coding, counts, lists_every_point=lists_every_point)
        if plain is None:
            return coding
        if coding.reverse and not plain.reverse:
            self.notes.append(NOTHING_REVERSED)
        return plain

    def with_scale(self, results: HumanResults, question: int, coding: Coding) -> HumanResults:
        """Results that were read with `coding`, marked and noted if its scale is another."""
        item, points = self.design.questions[question], len(coding.labels)
        if coding.length_is_known:
            self.notes.append(
                f"People's answers to {item.name} were read on a scale of {points} points, from "
                f"low to high: {coding.name}."
            )
        if points == len(item.labels):
            return results
        return replace(results, other_scale=OtherScale(coding.name, points, item.start))
