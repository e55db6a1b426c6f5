"""What rating texts gives: a distribution for each row, and a summary for each group."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass
from functools import cached_property
from html import escape
from typing import Any

import numpy as np
from rich.console import Group as Renderables

from ssr_panel.analysis.groups import Group, rows_by_group, summarise
from ssr_panel.analysis.summary import Floats, expected_points, pooled
from ssr_panel.report import terminal, text_groups
from ssr_panel.study.scales import Scale
from ssr_panel.workflows.frames import Columns, Tabular

_ROWS_SHOWN = 20


def rating_columns(points: int) -> list[str]:
    return [*(f"ssr_p{point}" for point in range(1, points + 1)), "ssr_mean", "ssr_flag"]


@dataclass(frozen=True, eq=False, repr=False)
class Ratings(Tabular):
    """A row for each text, in order. A flagged row has no rating, and is NaN."""

    texts: Sequence[str] | None
    """None for vectors and files."""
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

    @property
    def means(self) -> Floats:
        return expected_points(self.distributions, self.scale.start)

    @property
    def distribution(self) -> Floats | None:
        """The weighted average of the rated rows."""
        counted = self._weights > 0
        return pooled(self.distributions[counted], self._weights[counted])

    @cached_property
    def results(self) -> list[Group]:
        """A summary of each group, or of all rows."""
        start, adjust = self.scale.start, self.mapping == "ordinal"
        return [
            summarise(
                name, self.distributions[rows], self._weights[rows], start=start, adjust=adjust
            )
            for name, rows in rows_by_group(self.by, len(self)).items()
        ]

    @property
    def _weights(self) -> Floats:
        return np.ones(len(self)) if self.weights is None else self.weights

    @property
    def _flag_counts(self) -> dict[str, int]:
        return dict(Counter(filter(None, self.flags)).most_common())

    def cells(self) -> Iterator[list[Any]]:
        """Each row's values for `rating_columns`."""
        numbers = np.column_stack([self.distributions, self.means])
        for row, flag in zip(numbers, self.flags, strict=True):
            yield [*([None] * len(row) if flag else row.tolist()), flag]

    def to_dict(self) -> dict[str, Any]:
        """What `ssr rate --json` prints."""
        return {
            "results": [asdict(group) for group in self.results],
            "flags": self._flag_counts,
            "labels": self.scale.labels,
            "start": self.scale.start,
            "mapping": self.mapping,
        }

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
        return Renderables(*text_groups.render(self.results, self.scale, self._flag_counts))

    def __repr__(self) -> str:
        return terminal.as_text(self.__rich__())

    def _repr_html_(self) -> str:
        def cell(value: object) -> str:
            return f"{value:.2f}" if isinstance(value, float) else escape(str(value or ""))

        head = "".join(f"<th>{name}</th>" for name in ("text", *rating_columns(self.scale.points)))
        texts = (self.texts or [""] * _ROWS_SHOWN)[:_ROWS_SHOWN]
        body = "".join(
            f"<tr>{''.join(f'<td>{cell(each)}</td>' for each in (text, *cells))}</tr>"
            for text, cells in zip(texts, self.cells(), strict=False)
        )
        return f"<pre>{escape(repr(self))}</pre><table><tr>{head}</tr>{body}</table>"
