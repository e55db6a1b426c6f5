"""From what stands in a survey's cells, numbers or labels, to the points of a scale."""

import math
import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from ssr_panel.errors import InputError, Message, Setting
from ssr_panel.surveys import scale_length
from ssr_panel.surveys.usual_labels import is_off_the_scale, is_unsure, side_of, usual_order
from ssr_panel.tables.cells import bare

NOTHING_REVERSED = "The labels were read by their words, so nothing was reversed."

_NUMBER_FIRST = re.compile(
    r"\(?(?P<number>-?\d+(?:[.,]\d+)?)\)?(?:\s*[-–=:.)]?\s*(?P<words>\D.*))?", re.S
)
_NUMBER_LAST = re.compile(r"(?P<words>\D.*?)\W*[(\[](?P<number>\d+)[)\]]", re.S)


class Answer(NamedTuple):
    """What a cell such as "5 - Very likely" says."""

    number: float | None
    words: str


@dataclass(frozen=True)
class Coding:
    """How one question's cells are read."""

    labels: Sequence[str]
    """The scale's own, from low to high."""
    start: int
    stated: Sequence[str] = ()
    """What the user says stands in the file, from low to high."""
    missing: Sequence[str] = ()
    reverse: bool | None = None
    codes: Mapping[str, float] = field(default_factory=dict)
    """The numbers behind SPSS labels."""
    any_length: bool = False
    """Whether the user may list the labels of a scale of another length."""
    length_is_known: bool = False
    """Whether this is the file's own scale, so that unused points raise no doubt."""

    @property
    def end(self) -> int:
        return self.start + len(self.labels) - 1

    @property
    def name(self) -> str:
        """Such as "1 to 7", or "no, yes"."""
        if len(self.labels) > 2 and all(label.isdecimal() for label in self.labels):
            return f"{self.labels[0]} to {self.labels[-1]}"
        return ", ".join(self.labels)

    def answers(self, cells: Iterable[str]) -> dict[str, Answer]:
        """What each cell says, without those that stand for no rating."""
        return {cell: self._split(cell) for cell in cells if not self._is_missing(cell)}

    def fits(self, counts: Mapping[str, int], place: str, *, lists_every_point: bool) -> bool:
        """Whether cells, each with how often it stands, can be read on this scale."""
        try:
            self._to_points(counts, place, lists_every_point=lists_every_point)
        except scale_length.OffTheScaleError:
            return False
        return True

    def decode(self, cells: Iterable[str], place: str) -> tuple[dict[str, int], list[str]]:
        """Each rating's point from 0, and notes. A cell that is no rating is left out."""
        counts = Counter(filter(None, cells))
        point_of, notes = self._to_points(counts, place, lists_every_point=False)
        left_out = [f"'{cell}' ({counts[cell]:,})" for cell in counts if cell not in point_of]
        return point_of, notes + _left_out_note(left_out)

    def decode_tally(
        self, counts: Mapping[str, int], place: str, *, lists_every_point: bool
    ) -> tuple[dict[str, int], list[str]]:
        """The same for the labels of a table of counts or shares, each with its figures' sum."""
        point_of, notes = self._to_points(counts, place, lists_every_point=lists_every_point)
        left_out = [f"'{label}'" for label in counts if label not in point_of]
        return point_of, notes + _left_out_note(left_out)

    def _to_points(
        self, counts: Mapping[str, int], place: str, *, lists_every_point: bool
    ) -> tuple[dict[str, int], list[str]]:
        points = len(self.labels)
        if self.stated and len(self.stated) != points:
            raise InputError(
                Message(
                    f"The scale has {points} points, and ",
                    Setting("labels"),
                    f" names {len(self.stated)}.",
                ),
                "Name each point, from low to high.",
            )
        answers = self.answers(counts)
        notes = []
        by_label = self._by_label(answers)
        if self.stated:
            point_of, by_words = by_label, False
        elif len(by_label) == len(answers):
            point_of, by_words = by_label, True
        elif usual := self._by_usual_wording(answers):
            point_of, by_words = usual, True
            order = sorted(usual, key=lambda cell: usual[cell])
            notes.append(f"Labels were read from low to high as: {', '.join(order)}.")
        else:
            point_of, by_words = by_label | self._by_number(answers), False

        unplaced = {cell: counts[cell] for cell in answers if cell not in point_of}
        self._refuse_unknown(unplaced, place)
        if point_of and not self.stated:
            # Length comes first, since the top of a short scale can pass for a low point.
            evidence = self._ends_too_close(answers, point_of if by_words else by_label)
            if not evidence:
                evidence = scale_length.in_ratings(
                    self._at_each_point(point_of, counts),
                    self.start,
                    by_words=by_words,
                    lists_every_point=lists_every_point,
                )
            if evidence and not self.length_is_known:
                raise scale_length.shorter_scale(
                    place, evidence, self.start, points, any_length=self.any_length
                )
            if self.reverse is None and not by_words:
                self._refuse_reversed(answers, by_label, place)

        # Words say which end is which, whatever their codes.
        if self.reverse and by_words:
            notes.append(NOTHING_REVERSED)
        elif self.reverse:
            point_of = {cell: points - 1 - point for cell, point in point_of.items()}
        return point_of, notes

    def has_low_point(self, headings: Iterable[str]) -> bool:
        """Whether these run down to one of the scale's lowest two points, or to a negative end."""
        answers = {heading: self._split(heading) for heading in headings}
        point_of = self._by_number(answers) | self._by_label(answers)
        if point_of:
            return min(point_of.values()) < 2
        sides = {side_of(answer.words) for answer in answers.values()}
        return -1 in sides and 1 in sides

    def _is_missing(self, cell: str) -> bool:
        missing = set(map(label_key, self.missing))
        if label_key(cell) in missing:
            return True
        if label_key(cell) in map(label_key, (*self.stated, *self.labels)):
            return False
        number, words = self._split(cell)
        if number is not None and (math.isnan(number) or label_key(str(number)) in missing):
            return True
        return is_off_the_scale(words) or not bare(cell)

    def _split(self, cell: str) -> Answer:
        if cell in self.codes:
            return Answer(self.codes[cell], bare(cell))
        if found := _NUMBER_FIRST.fullmatch(cell) or _NUMBER_LAST.fullmatch(cell):
            return Answer(float(found["number"].replace(",", ".")), bare(found["words"] or ""))
        return Answer(None, bare(cell))

    def _by_label(self, answers: Mapping[str, Answer]) -> dict[str, int]:
        """The cells that hold one of the user's labels, or else one of the scale's own."""
        known = {label_key(label): point for point, label in enumerate(self.stated or self.labels)}
        point_of = {}
        for cell, (number, words) in answers.items():
            if self.stated:
                keys = [label_key(cell), words, label_key(str(number))]
            elif words:
                keys = [label_key(cell), words]
            else:
                continue
            if points := [known[key] for key in keys if key in known]:
                point_of[cell] = points[0]
        return point_of

    def _by_usual_wording(self, answers: Mapping[str, Answer]) -> dict[str, int] | None:
        labels = {answer.words for answer in answers.values()}
        if "" in labels:
            return None
        order = usual_order(labels, len(self.labels))
        if order is None:
            return None
        return {cell: order[words] for cell, (_, words) in answers.items() if words in order}

    def _by_number(self, answers: Mapping[str, Answer]) -> dict[str, int]:
        return {
            cell: int(number) - self.start
            for cell, (number, _) in answers.items()
            if number is not None and number in range(self.start, self.end + 1)
        }

    def _ends_too_close(
        self, answers: Mapping[str, Answer], by_label: Mapping[str, int]
    ) -> str | None:
        # The numbers behind SPSS labels follow no order, since an editor adds choices at the end.
        by_label = {cell: point for cell, point in by_label.items() if cell not in self.codes}
        number_at = {point: answers[cell].number for cell, point in by_label.items()}
        low, high = number_at.get(0), number_at.get(len(self.labels) - 1)
        if low is None or high is None:
            return None
        return scale_length.in_numbered_ends(low, high, len(self.labels))

    def _at_each_point(self, point_of: Mapping[str, int], counts: Mapping[str, int]) -> list[int]:
        at_each_point = [0] * len(self.labels)
        for cell, point in point_of.items():
            at_each_point[point] += counts[cell]
        return at_each_point

    def _refuse_reversed(
        self, answers: Mapping[str, Answer], by_label: Mapping[str, int], place: str
    ) -> None:
        """Stop at a cell whose words and number lie on opposite sides of the scale."""
        top = len(self.labels) - 1
        for cell, point in self._by_number(answers).items():
            from_middle = point - top / 2
            own_label_disagrees = (by_label.get(cell, point) - top / 2) * from_middle < 0
            end_disagrees = point in (0, top) and side_of(answers[cell].words) * from_middle < 0
            if own_label_disagrees or end_disagrees:
                raise InputError(
                    f"The scale in {place} looks reversed: '{cell}' has the number "
                    f"{point + self.start}.",
                    Message(
                        "Give ",
                        Setting("reverse", True),
                        " to turn it, or ",
                        Setting("reverse", False),
                        " to keep it.",
                    ),
                )

    def _refuse_unknown(self, unplaced: Mapping[str, int], place: str) -> None:
        """`unplaced` counts the cells that got no point."""
        unknown = [cell for cell in unplaced if not is_unsure(bare(cell))]
        if unknown:
            listed = ", ".join(f"'{cell[:50]}' ({unplaced[cell]:,})" for cell in unknown[:12])
            scale = self.name if self.length_is_known else f"{self.start} to {self.end}"
            cause = f"{place} has values that are not on the scale of {scale}: {listed}."
            if self.any_length:
                cause += " They could be codes for no answer, or points of another scale."
            raise scale_length.OffTheScaleError(
                cause,
                Message(
                    "Give ",
                    Setting("labels"),
                    " for each point from low to high, and ",
                    Setting("missing"),
                    " for each value to leave out.",
                ),
            )


def _left_out_note(values: Sequence[str]) -> list[str]:
    return [f"Left out as no rating: {', '.join(values)}."] if values else []


def label_key(text: str) -> str:
    """So that 4, 4.0 and 4,0 are one value, and -4 another."""
    try:
        return repr(float(text.replace(",", ".")))
    except ValueError:
        return bare(text)
