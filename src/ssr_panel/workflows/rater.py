"""Rate texts that the user already has."""

import os
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from html import escape

import numpy as np

from ssr_panel.analysis.summary import expected_points, pooled
from ssr_panel.errors import InputError
from ssr_panel.models.catalog import open_embedder
from ssr_panel.progress import ConsoleWatcher
from ssr_panel.rating.anchored import AnchoredScale
from ssr_panel.rating.formula import Floats, from_similarities
from ssr_panel.study.design import LOCAL_EMBEDDER
from ssr_panel.study.scales import load_scale
from ssr_panel.workflows.frames import Columns, Tabular, share_columns

_ROWS_SHOWN = 20


@dataclass(frozen=True, eq=False)
class Ratings(Tabular):
    """A row for each text, in order. A text without words has no rating: its row is NaN."""

    texts: tuple[str, ...]
    distributions: Floats

    @property
    def means(self) -> Floats:
        return expected_points(self.distributions)

    @property
    def distribution(self) -> Floats | None:
        """The average of the rated rows."""
        return pooled(self.distributions, np.ones(len(self)))

    def __len__(self) -> int:
        return len(self.texts)

    def _columns(self) -> Columns:
        shares = share_columns("ssr_p", self.distributions.tolist())
        return {"text": list(self.texts), **shares, "ssr_mean": self.means.tolist()}

    def _repr_html_(self) -> str:
        columns = Ratings(self.texts[:_ROWS_SHOWN], self.distributions[:_ROWS_SHOWN])._columns()
        head = "".join(f"<th>{name}</th>" for name in columns)
        body = "".join(
            f"<tr><td>{escape(text)}</td>{''.join(f'<td>{each:.2f}</td>' for each in numbers)}</tr>"
            for text, *numbers in zip(*columns.values(), strict=True)
        )
        return f"<table><caption>{len(self):,} texts</caption><tr>{head}</tr>{body}</table>"


class Rater:
    """Rates texts on a scale by the SSR formula. `scale` is a built-in name or a scale file."""

    def __init__(
        self,
        scale: str | os.PathLike[str] = "purchase_intent",
        *,
        embedder: str = LOCAL_EMBEDDER,
        base_url: str | None = None,
    ) -> None:
        self.scale = load_scale(os.fspath(scale))
        model = open_embedder(embedder, base_url=base_url, watcher=ConsoleWatcher())
        self._anchored = AnchoredScale(self.scale.anchors, model)

    def rate(self, texts: str | Iterable[str | None]) -> Ratings:
        if isinstance(texts, Mapping) or len(getattr(texts, "shape", ())) > 1:
            raise InputError('Rater takes one column of texts, such as frame["comment"].')
        given = [texts] if isinstance(texts, str) else texts
        # A data frame's missing values are None, NaN or NA.
        cleaned = tuple(text if isinstance(text, str) else "" for text in given)
        rows = [row for row, text in enumerate(cleaned) if any(map(str.isalpha, text))]
        distributions = np.full((len(cleaned), self.scale.points), np.nan)
        if rows:
            similarities, _ = self._anchored.similarities([cleaned[row].strip() for row in rows])
            distributions[rows] = from_similarities(similarities)
        return Ratings(cleaned, distributions)
