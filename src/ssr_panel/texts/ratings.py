"""What rating texts gives: a distribution for each row, and a summary for each group."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from html import escape
from itertools import chain
from typing import TYPE_CHECKING, Any

import numpy as np
from rich.console import Group as Renderables

from ssr_panel.analysis.groups import Block, Group, Grouping, summarise, with_labels
from ssr_panel.analysis.row_calibration import (
    FEWEST_LABELS,
    RowCalibration,
    calibrate_rows,
    sampling_gap,
)
from ssr_panel.analysis.summary import Floats, expected_points, pooled
from ssr_panel.errors import InputError
from ssr_panel.progress import ConsoleWatcher
from ssr_panel.runs.data_frames import Columns, Tabular, column_of
from ssr_panel.study.language import ENGLISH
from ssr_panel.study.scales import Scale
from ssr_panel.surveys.labels import Coding
from ssr_panel.texts.summary import Summary

if TYPE_CHECKING:
    from ssr_panel.themes.results import Themes

_ROWS_SHOWN = 20
_MOST_GROUPS_WITH_THEMES = 500


def rating_columns(points: int) -> list[str]:
    return [*(f"ssr_p{point}" for point in range(1, points + 1)), "ssr_mean", "ssr_flag"]


def human_points(cells: Sequence[str], scale: Scale, *coding: Any) -> tuple[Floats, list[str]]:
    """Each row's point from 0, or NaN, and notes. `coding` has the later fields of `Coding`."""
    reader = Coding(scale.point_labels, scale.start, *coding)
    points, notes = reader.decode(cells, "the column of people's ratings")
    return np.array([points.get(cell, np.nan) for cell in cells]), notes


@dataclass(frozen=True, eq=False, repr=False)
class Ratings(Tabular):
    """A row for each text, in order. A flagged row has no rating, and is NaN."""

    texts: Sequence[str] | None
    """None for vectors."""
    distributions: Floats
    flags: Sequence[str | None]
    scale: Scale
    mapping: str
    by: Sequence[str] | None = None
    weights: Floats | None = None
    index: Any = None
    """That of a pandas column, so that the ratings join its frame."""
    problem: str | None = None
    """Why the job stopped short, or None."""
    calibration: RowCalibration | None = None
    notes: Sequence[str] = ()
    language: str = ENGLISH
    embedder: str | None = None
    themes: Sequence["Themes"] | None = None
    """By group, after `with_themes`."""

    @staticmethod
    def join(parts: Iterable["Ratings"]) -> "Ratings":
        """One rater's results for several lists, such as a cluster's, as if of one list."""
        every = list(parts)
        if len({(it.scale.anchors, it.scale.start, it.mapping, it.embedder) for it in every}) != 1:
            raise InputError("Join one or more ratings of one Rater: one scale and one embedder.")
        if any(each.calibration or each.themes for each in every):
            raise InputError("Join the ratings first, then calibrate them or find their themes.")

        def joined(field: str) -> Any:
            columns = [getattr(each, field) for each in every]
            if len({each is None for each in columns}) > 1:
                raise InputError(f"Only some of these ratings have `{field}`. Give it to all.")
            if isinstance(columns[0], np.ndarray):
                return np.concatenate(columns)
            if field == "index" and columns[0] is not None:
                return columns[0].append(columns[1:])
            return None if columns[0] is None else list(chain.from_iterable(columns))

        fields = "texts", "distributions", "flags", "by", "weights", "index"
        return replace(every[0], **{each: joined(each) for each in fields})

    @property
    def means(self) -> Floats:
        return expected_points(self.distributions, self.scale.start)

    @property
    def distribution(self) -> Floats | None:
        """The weighted average of the rated rows."""
        counted = self._weights > 0
        return pooled(self.distributions[counted], self._weights[counted])

    @property
    def results(self) -> list[Group]:
        """A summary of each group, or of all rows."""
        return self.summary.results

    @cached_property
    def summary(self) -> Summary:
        start, fitted, weights = self.scale.start, self.calibration, self._weights
        grouping, numbers = self._groups
        groups = summarise(
            grouping.names,
            lambda: [Block(self.distributions, weights, numbers)],
            start=start,
            points=self.scale.points,
            adjust=self.mapping == "ordinal" and not fitted,
        )
        if fitted:
            groups = [
                with_labels(group, fitted.guesses[rows], fitted.truth[rows], weights[rows], start)
                for group, rows in zip(groups, grouping.rows(numbers), strict=True)
            ]
        flags, gain = Counter(filter(None, self.flags)), fitted.gain if fitted else None
        return Summary(
            groups, flags, self.scale, self.mapping, gain, self.notes, self.themes, self.problem
        )

    def with_themes(self, texts: Sequence[str] | None = None) -> "Ratings":
        """With each group's likes and objections. Rated vectors need their `texts`."""
        from ssr_panel.runs.themes import themes_of
        from ssr_panel.themes.results import Voice

        said, means, weights = self.texts if texts is None else texts, self.means, self._weights
        if said is None or len(said) != len(self):
            raise InputError("Themes are found in texts. Give `texts`, one for each row.")
        grouping, numbers = self._groups
        if len(grouping.names) > _MOST_GROUPS_WITH_THEMES:
            raise InputError(
                f"Themes are found for at most {_MOST_GROUPS_WITH_THEMES} groups. Use fewer."
            )
        counted = np.isfinite(means) & (weights > 0)
        groups = [
            (name, [Voice([said[at]], means[at], weights[at]) for at in its[counted[its]].tolist()])
            for name, its in zip(grouping.names, grouping.rows(numbers), strict=True)
        ]
        return replace(self, themes=themes_of(groups, self.language, ConsoleWatcher()))

    def calibrated(
        self,
        human: Iterable[object],
        *,
        labels: Sequence[str] = (),
        missing: Sequence[str] = (),
        reverse: bool | None = None,
    ) -> "Ratings":
        """Corrected by people's ratings of a random sample of the rows. The others have None."""
        cells = column_of("human", human, len(self), self.index)
        given = human_points(cells, self.scale, labels, missing, reverse)
        return self.calibrated_on(*given, check_direction=reverse is None)

    def calibrated_on(self, given: Floats, notes: list[str], *, check_direction: bool) -> "Ratings":
        both = np.isfinite(given + self.means)
        if both.sum() < FEWEST_LABELS or not given[both].std():
            raise InputError(
                f"A calibration needs {FEWEST_LABELS} rated rows with people's ratings that vary, "
                f"and there are {both.sum()}. Have a larger random sample rated."
            )
        r = np.corrcoef(given[both], self.means[both])[0, 1]
        if check_direction and r < -1.65 / both.sum() ** 0.5:
            raise InputError(
                f"People's ratings look reversed: they correlate {r:.2f} with the texts'. Give "
                "--reverse to turn them, or --no-reverse to keep them."
            )
        self._refuse_picked_rows(both)
        fitted = calibrate_rows(self.distributions, given)
        return replace(self, distributions=fitted.distributions, calibration=fitted, notes=notes)

    def _refuse_picked_rows(self, labelled: np.ndarray) -> None:
        rated, (_, groups) = np.isfinite(self.means), self._groups
        gap = sampling_gap(self.means[rated], labelled[rated], groups[rated], self.scale.points)
        if gap is not None:
            raise InputError(
                f"The rows with people's ratings are not a random sample: their texts are rated "
                f"{abs(gap):.2f} points {'higher' if gap > 0 else 'lower'} than all the texts, so "
                "they would bias the result. Have a random sample rated. If each group was "
                "sampled apart, name the groups with --by."
            )

    @property
    def _weights(self) -> Floats:
        return np.ones(len(self)) if self.weights is None else self.weights

    @property
    def _groups(self) -> tuple[Grouping, np.ndarray]:
        grouping = Grouping([None] if self.by is None else self.by)
        return grouping, grouping.numbers([None] * len(self) if self.by is None else self.by)

    def cells(self) -> Iterator[list[Any]]:
        """Each row's values for `rating_columns`."""
        numbers = np.column_stack([self.distributions, self.means])
        for row, flag in zip(map(np.ndarray.tolist, numbers), self.flags, strict=True):
            yield [*([None] * len(row) if flag else row), flag]

    def to_dict(self) -> dict[str, Any]:
        """What `ssr rate --json` prints."""
        return self.summary.to_dict()

    def to_pandas(self) -> Any:
        frame = super().to_pandas()
        return frame if self.index is None else frame.set_axis(self.index)

    def __len__(self) -> int:
        return len(self.flags)

    def _columns(self) -> Columns:
        values = [*self.distributions.T.tolist(), self.means.tolist(), list(self.flags)]
        rated = dict(zip(rating_columns(self.scale.points), values, strict=True))
        return rated if self.texts is None else {"text": list(self.texts), **rated}

    def __rich__(self) -> Renderables:
        return self.summary.__rich__()

    def __repr__(self) -> str:
        return repr(self.summary)

    def _repr_html_(self) -> str:
        def cell(value: object) -> str:
            return f"{value:.2f}" if isinstance(value, float) else escape(str(value or ""))

        head = "".join(f"<th>{name}</th>" for name in ("text", *rating_columns(self.scale.points)))
        texts = (self.texts or [""] * _ROWS_SHOWN)[:_ROWS_SHOWN]
        body = "".join(
            f"<tr>{''.join(f'<td>{cell(each)}</td>' for each in (text, *cells))}</tr>"
            for text, cells in zip(texts, self.cells(), strict=False)
        )
        return f"{self.summary._repr_html_()}<table><tr>{head}</tr>{body}</table>"
