"""Texts to similarities with a scale's anchors."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from ssr_panel.models.protocols import Embedder, Usage
from ssr_panel.rating.formula import Floats, similarities


class AnchoredScale:
    """Embeds the anchors once, and each distinct text of a call once."""

    def __init__(self, anchors: Sequence[Sequence[str]], embedder: Embedder) -> None:
        self._anchors, self._embedder = anchors, embedder
        self._vectors: NDArray[np.float32] | None = None

    def texts_to_embed(self, texts: Sequence[str]) -> list[str]:
        statements = [each for points in self._anchors for each in points]
        return list(dict.fromkeys([*statements, *texts] if self._vectors is None else texts))

    def similarities(self, texts: Sequence[str]) -> tuple[Floats, Usage]:
        """Shape (texts, sets, points)."""
        distinct = self.texts_to_embed(texts)
        vectors, usage = self._embedder.embed(distinct)
        row_of = {text: row for row, text in enumerate(distinct)}
        if self._vectors is None:
            self._vectors = vectors[[[row_of[each] for each in points] for points in self._anchors]]
        return similarities(vectors[[row_of[text] for text in texts]], self._vectors), usage
