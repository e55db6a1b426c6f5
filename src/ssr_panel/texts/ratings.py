"""What rating texts gives: a distribution for each row, and a summary for each group."""

import os
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from html import escape
from itertools import chain
from typing import TYPE_CHECKING, Any, Unpack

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
from ssr_panel.errors import InputError, Message, Setting
from ssr_panel.files import expand_home
from ssr_panel.report.text_report import TextCodes
from ssr_panel.runs.data_frames import Columns, Tabular, column_of
from ssr_panel.runs.options import Options, RunOptions
from ssr_panel.study.language import ENGLISH, NOT_ENGLISH
from ssr_panel.study.scales import Scale
from ssr_panel.surveys.labels import Coding
from ssr_panel.texts.summary import Summary
from ssr_panel.themes.results import CODE_COLUMNS, Themes, code_cells

if TYPE_CHECKING:
    from ssr_panel.texts.code_texts import CodedRows, CodingPlan, FrameSource

_ROWS_SHOWN = 20
_MOST_GROUPS_WITH_THEMES = 500
# A correlation this many standard errors below 0 is negative at the 5% level, one-sided.
_REVERSED_Z = 1.65


def rating_columns(points: int) -> list[str]:
    return [*(f"ssr_p{point}" for point in range(1, points + 1)), "ssr_mean", "ssr_flag"]


def check_groups_for_themes(grouping: Grouping) -> None:
    if len(grouping.names) > _MOST_GROUPS_WITH_THEMES:
        raise InputError(
            f"Themes are found for at most {_MOST_GROUPS_WITH_THEMES} groups.", "Use fewer."
        )


def human_points(
    cells: Sequence[str],
    scale: Scale,
    *,
    labels: Sequence[str],
    missing: Sequence[str],
    reverse: bool | None,
    codes: Mapping[str, float] | None = None,
) -> tuple[Floats, list[str]]:
    """The point from 0 that a person gave each row, or NaN, and notes on how they were read."""
    reader = Coding(scale.point_labels, scale.start, labels, missing, reverse, codes or {})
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
    coded: "CodedRows | None" = None
    """After `with_themes`."""
    parts_of_by: Mapping[str, Sequence[str]] = field(default_factory=dict)
    """By name, the columns that `by` was made of."""

    @staticmethod
    def join(parts: Iterable["Ratings"]) -> "Ratings":
        """One rater's results for several lists, such as a cluster's, as if of one list."""
        every = list(parts)
        raters = {
            (part.scale.anchors, part.scale.start, part.mapping, part.embedder) for part in every
        }
        if len(raters) != 1:
            raise InputError("Join one or more ratings of one Rater: one scale and one embedder.")
        if any(part.calibration or part.coded for part in every):
            raise InputError("Join the ratings first, then calibrate them or find their themes.")
        joined = {
            name: _joined(name, [getattr(part, name) for part in every])
            for name in ("texts", "distributions", "flags", "by", "weights", "index")
        }
        return replace(every[0], **joined)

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

    @property
    def themes(self) -> Sequence[Themes] | None:
        """By group, after `with_themes`."""
        return self.summary.themes

    @cached_property
    def summary(self) -> Summary:
        start, fitted, weights = self.scale.start, self.calibration, self._weights
        grouping, numbers = self._groups
        groups = summarise(
            grouping.names,
            lambda: [Block(self.distributions, weights, numbers)],
            start=start,
            points=self.scale.points,
            adjust=self.mapping != "paper" and not fitted,
        )
        if fitted:
            groups = [
                with_labels(group, fitted.guesses[rows], fitted.truth[rows], weights[rows], start)
                for group, rows in zip(groups, grouping.rows(numbers), strict=True)
            ]
        return Summary(
            results=groups,
            flags=Counter(filter(None, self.flags)),
            scale=self.scale,
            mapping=self.mapping,
            gain=fitted.gain if fitted else None,
            notes=[*self.notes, *self.coded.notes] if self.coded else self.notes,
            codes=self._codes(),
            problem=self.problem,
        )

    def with_themes(
        self,
        texts: Sequence[str] | None = None,
        *,
        frame: "FrameSource | None" = None,
        coded: Iterable[object] | None = None,
        run: str | os.PathLike[str] | None = None,
        **options: Unpack[RunOptions],
    ) -> "Ratings":
        """With each row's codes, and each group's likes and objections.

        Args:
            texts: One for each row, if vectors were rated.
            frame: A frame's file, or an earlier result's `summary.frame`. Without it, one is found.
            coded: For each row, your own codes joined by |, `none`, or None if it is not coded.
            run: The folder that keeps the language model's replies. By default, ssr-codes for a
                hosted model, and none for a local one.
            **options: As for `run`, such as model and max_cost.
        """
        from ssr_panel.texts.code_texts import CodingPlan

        chosen, cells = Options(**options), None
        if coded is not None:
            column = column_of("coded", coded, len(self), self.index)
            cells = [(f"Row {number}", cell) for number, cell in enumerate(column, start=1)]
        is_hosted = any(not name.startswith("local:") for name in chosen.model_names)
        folder = expand_home(run or "ssr-codes") if run or is_hosted else None
        plan = CodingPlan.of(frame, cells, folder, chosen)
        chosen.check_address(plan.model.name)
        return (self if texts is None else replace(self, texts=texts)).coded_by(plan, chosen)

    def coded_by(self, plan: "CodingPlan", options: Options) -> "Ratings":
        """As `with_themes`, from a plan that has been checked."""
        if self.texts is None or len(self.texts) != len(self):
            raise InputError(
                "Themes are found in texts.",
                Message("Give ", Setting("texts"), ", one for each row."),
            )
        check_groups_for_themes(self._groups[0])
        texts = [text if isinstance(text, str) else "" for text in self.texts]
        # A text can be too terse to rate and still have a topic.
        rows = [
            row
            for row, (text, flag) in enumerate(zip(texts, self.flags, strict=True))
            if text.strip() and (flag != NOT_ENGLISH or (plan.given and plan.given[row]))
        ]
        return replace(self, coded=plan.carry_out(texts, rows, self.language, options))

    def _codes(self) -> TextCodes | None:
        if not (self.coded and self.texts is not None):
            return None
        from ssr_panel.texts.code_summary import summarise_codes

        splits = dict(self.parts_of_by)
        if self.by is not None:
            splits[" and ".join(splits) or "group"] = self.by
        return summarise_codes(self.coded, list(self.texts), self.means, self._weights, splits)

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
        given, notes = human_points(
            cells, self.scale, labels=labels, missing=missing, reverse=reverse
        )
        return self.calibrated_on(given, notes, check_direction=reverse is None)

    def calibrated_on(self, given: Floats, notes: list[str], *, check_direction: bool) -> "Ratings":
        """As `calibrated`, from what `human_points` returns."""
        has_both = np.isfinite(given) & np.isfinite(self.means)
        count = has_both.sum()
        if count < FEWEST_LABELS or given[has_both].std() == 0:
            raise InputError(
                f"A calibration needs {FEWEST_LABELS} rated rows with people's ratings that vary, "
                f"and there are {count}.",
                "Have a larger random sample rated.",
            )
        if check_direction:
            _refuse_reversed(given[has_both], self.means[has_both])
        self._refuse_picked_rows(has_both)
        fitted = calibrate_rows(self.distributions, given)
        return replace(self, distributions=fitted.distributions, calibration=fitted, notes=notes)

    def _refuse_picked_rows(self, labelled: np.ndarray) -> None:
        rated = np.isfinite(self.means)
        _, groups = self._groups
        gap = sampling_gap(self.means[rated], labelled[rated], groups[rated], self.scale.points)
        if gap is None:
            return
        direction = "higher" if gap > 0 else "lower"
        raise InputError(
            "The rows with people's ratings are not a random sample: their texts are rated "
            f"{abs(gap):.2f} points {direction} than all the texts, so they would bias the result.",
            Message(
                "Have a random sample rated. If each group was sampled apart, name the groups "
                "with ",
                Setting("by"),
                ".",
            ),
        )

    @property
    def _weights(self) -> Floats:
        return np.ones(len(self)) if self.weights is None else self.weights

    @property
    def _groups(self) -> tuple[Grouping, np.ndarray]:
        """The groups, and the number of each row's group."""
        if self.by is None:
            grouping = Grouping([None])
            return grouping, grouping.numbers([None] * len(self))
        grouping = Grouping(self.by)
        return grouping, grouping.numbers(self.by)

    def cells(self) -> Iterator[list[Any]]:
        """Each row's values for `rating_columns`."""
        numbers = np.column_stack([self.distributions, self.means])
        for row, flag in zip(map(np.ndarray.tolist, numbers), self.flags, strict=True):
            if flag:
                yield [None] * len(row) + [flag]
            else:
                yield [*row, flag]

    def to_dict(self) -> dict[str, Any]:
        """The object that `ssr rate` prints as JSON."""
        return self.summary.to_dict()

    def to_pandas(self) -> Any:
        frame = super().to_pandas()
        return frame if self.index is None else frame.set_axis(self.index)

    def __len__(self) -> int:
        return len(self.flags)

    def _columns(self) -> Columns:
        values = [*self.distributions.T.tolist(), self.means.tolist(), list(self.flags)]
        rated = dict(zip(rating_columns(self.scale.points), values, strict=True))
        if self.coded:
            cells = [code_cells(mentions) for mentions in self.coded.mentions]
            rated |= {name: [row[at] for row in cells] for at, name in enumerate(CODE_COLUMNS)}
        return rated if self.texts is None else {"text": list(self.texts), **rated}

    def __rich__(self) -> Renderables:
        return self.summary.__rich__()

    def __repr__(self) -> str:
        return repr(self.summary)

    def _repr_html_(self) -> str:
        head = "".join(f"<th>{name}</th>" for name in ("text", *rating_columns(self.scale.points)))
        texts = self.texts[:_ROWS_SHOWN] if self.texts else [""] * _ROWS_SHOWN
        body = "".join(
            _html_row([text, *cells]) for text, cells in zip(texts, self.cells(), strict=False)
        )
        return f"{self.summary._repr_html_()}<table><tr>{head}</tr>{body}</table>"


def _joined(name: str, columns: list[Any]) -> Any:
    """One field of several `Ratings`, end to end."""
    absent = [column is None for column in columns]
    if all(absent):
        return None
    if any(absent):
        raise InputError(
            Message("Only some of these ratings have ", Setting(name), "."), "Give it to all."
        )
    first, *rest = columns
    if isinstance(first, np.ndarray):
        return np.concatenate(columns)
    if name == "index":
        # A pandas index, whose `append` returns a new one.
        return first.append(rest)
    return list(chain.from_iterable(columns))


def _refuse_reversed(given: Floats, means: Floats) -> None:
    correlation = np.corrcoef(given, means)[0, 1]
    if correlation < -_REVERSED_Z / len(given) ** 0.5:
        raise InputError(
            f"People's ratings look reversed: they correlate {correlation:.2f} with the texts'.",
            Message(
                "Give ",
                Setting("reverse", True),
                " to turn them, or ",
                Setting("reverse", False),
                " to keep them.",
            ),
        )


def _html_row(values: Iterable[object]) -> str:
    cells = []
    for value in values:
        text = f"{value:.2f}" if isinstance(value, float) else escape(str(value or ""))
        cells.append(f"<td>{text}</td>")
    return f"<tr>{''.join(cells)}</tr>"
