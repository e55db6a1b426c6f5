"""Texts to similarities with a scale's anchors, and those to distributions."""

from collections.abc import Callable, Sequence
from functools import cached_property

import numpy as np

from ssr_panel.models.protocols import Embedder, Usage
from ssr_panel.rating.formula import Floats, from_similarities, similarities
from ssr_panel.rating.ordinal import OrdinalMapping
from ssr_panel.study.schema import MappingName


def mapping_for(name: MappingName, anchors: Floats) -> Callable[[Floats], Floats]:
    return OrdinalMapping(anchors) if name == "ordinal" else from_similarities


class AnchoredScale:
    """Embeds the anchors once, and each distinct text of a call once."""

    def __init__(
        self, anchors: Sequence[Sequence[str]], embedder: Embedder, mapping: MappingName = "paper"
    ) -> None:
        self._anchors, self._embedder, self._mapping = anchors, embedder, mapping
        self._vectors: Floats | None = None

    @property
    def vectors(self) -> Floats:
        """The anchors', of shape (sets, points, d)."""
        if self._vectors is None:
            self.similarities([])
        return np.asarray(self._vectors)

    @cached_property
    def to_distributions(self) -> Callable[[Floats], Floats]:
        return mapping_for(self._mapping, self.vectors)

    def texts_to_embed(self, texts: Sequence[str]) -> list[str]:
        statements = [each for points in self._anchors for each in points]
        return list(dict.fromkeys([*statements, *texts] if self._vectors is None else texts))

    def similarities(self, texts: Sequence[str]) -> tuple[Floats, Usage]:
        """Shape (texts, sets, points)."""
        if not (distinct := self.texts_to_embed(texts)):
            return np.empty((0, *self.vectors.shape[:2])), Usage(0, 0, dollars=0.0)
        vectors, usage = self._embedder.embed(distinct)
        row_of = {text: row for row, text in enumerate(distinct)}
        if self._vectors is None:
            rows = [[row_of[each] for each in points] for points in self._anchors]
            self._vectors = vectors[rows].astype(np.float64)
        return similarities(vectors[[row_of[text] for text in texts]], self._vectors), usage
