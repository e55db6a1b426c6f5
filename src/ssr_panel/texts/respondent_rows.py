"""The rows of a file that are people's answers, and the way back to the whole file."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from ssr_panel.errors import InputError
from ssr_panel.report import phrases
from ssr_panel.tables.cells import Rows
from ssr_panel.tables.qualtrics import is_export, not_a_person
from ssr_panel.tables.source import Source
from ssr_panel.tables.spss import Missing
from ssr_panel.texts.rated_rows import Batches, Cells
from ssr_panel.texts.ratings import Ratings
from ssr_panel.texts.summary import NOT_A_RESPONDENT, Summary


class RespondentRows:
    """A file with and without the previews, tests and spam that Qualtrics marks.

    Attributes:
        whole: Every row. All of them go to the output.
        people: The rows that are rated and counted.
        left_out: How many rows are not among those.
    """

    def __init__(self, whole: Source) -> None:
        self.whole = self.people = whole
        self._is_left_out = not_a_person(whole)
        self.left_out = 0
        if is_export(whole):
            counts = Counter(self._is_left_out(cells) for _, cells in whole.rows())
            self.left_out, people = counts[True], counts[False]
            if not people:
                raise InputError(
                    f"Qualtrics marks every row of {whole.name} as a preview, a test or spam.",
                    "Export it with real responses, or delete the columns Status and "
                    "DistributionChannel.",
                )
        if self.left_out:
            self.people = replace(whole, read=self._people)

    def _people(self) -> Rows:
        return ((line, cells) for line, cells in self.whole.rows() if not self._is_left_out(cells))

    def restored(self, batches: Batches) -> Batches:
        """People's rated rows, with the other rows and SPSS's missing values put back."""
        if self.left_out:
            batches = self._with_left_out(batches)
        if self.whole.codes:
            batches = ((map(_as_shown, rows), ratings) for rows, ratings in batches)
        return batches

    def _with_left_out(self, batches: Batches) -> Iterator[tuple[list[Cells], Ratings]]:
        stream = (cells for _, cells in self.whole.rows())
        for _, ratings in batches:
            rows: list[Cells] = []
            places: list[int] = []
            while len(places) < len(ratings):
                cells = next(stream)
                if not self._is_left_out(cells):
                    places.append(len(rows))
                rows.append(cells)
            yield rows, _spread(ratings, places, len(rows))
        if trailing := list(stream):
            yield trailing, _spread(ratings, [], len(trailing))

    def accounted_for(self, summary: Summary) -> Summary:
        """With a count of every row that is in no group's figures."""
        flags, notes = summary.flags.copy(), list(summary.notes)
        if self.left_out:
            flags[NOT_A_RESPONDENT] = self.left_out
            notes.append(
                f"Left out of every figure: {phrases.count(self.left_out, 'row')} that Qualtrics "
                "marks as a preview, a test or spam."
            )
        for kind, count in self.whole.skipped.items():
            if count:
                notes.append(f"Skipped {phrases.count(count, kind)}.")
        return replace(summary, flags=flags, notes=notes, sheet=self.whole.sheet)


def _as_shown(cells: Cells) -> Cells:
    return [cell.shown if isinstance(cell, Missing) else cell for cell in cells]


def _spread(ratings: Ratings, places: list[int], rows: int) -> Ratings:
    """Ratings for `rows` rows: `ratings` in order at `places`, and a flag everywhere else."""
    distributions = np.full((rows, ratings.scale.points), np.nan)
    distributions[places] = ratings.distributions[: len(places)]
    texts = [""] * rows
    flags: list[str | None] = [NOT_A_RESPONDENT] * rows
    for place, text, flag in zip(places, ratings.texts or (), ratings.flags, strict=False):
        texts[place], flags[place] = text, flag
    coded = ratings.coded
    if coded:
        by_place = dict(zip(places, coded.mentions, strict=False))
        coded = replace(coded, mentions=[by_place.get(place, ()) for place in range(rows)])
    return Ratings(texts, distributions, flags, ratings.scale, ratings.mapping, coded=coded)
