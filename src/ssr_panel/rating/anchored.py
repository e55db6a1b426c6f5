"""A scale's anchors as vectors, and texts' similarities with them."""

from collections.abc import Sequence

import numpy as np

from ssr_panel.models.protocols import Embedder
from ssr_panel.rating.formula import Floats, similarities


class AnchoredScale:
    """Embeds the anchors once, with the first texts, and each distinct text of a call once."""

    def __init__(self, anchors: Sequence[Sequence[str]], embedder: Embedder) -> None:
        self._anchors, self._embedder = anchors, embedder
        self._vectors: Floats | None = None

    @property
    def vectors(self) -> Floats:
        """The anchors', of shape (sets, points, d)."""
        if self._vectors is None:
            self.embed([])
        return np.asarray(self._vectors)

    def similarities(self, texts: Sequence[str]) -> Floats:
        """Shape (texts, sets, points)."""
        return similarities(self.embed(texts), self.vectors)

    def embed(self, texts: Sequence[str]) -> Floats:
        """Shape (texts, d)."""
        statements = []
        if self._vectors is None:
            statements = [statement for points in self._anchors for statement in points]
        distinct = list(dict.fromkeys([*statements, *texts]))
        if not distinct:
            return np.empty((0, self.vectors.shape[2]))
        vectors, _ = self._embedder.embed(distinct)
        row_of = {text: row for row, text in enumerate(distinct)}
        if self._vectors is None:
            rows = [[row_of[statement] for statement in points] for points in self._anchors]
            self._vectors = vectors[rows].astype(np.float64)
        return np.asarray(vectors[[row_of[text] for text in texts]])
