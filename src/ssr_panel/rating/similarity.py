"""The scorer of Semantic Similarity Rating."""

from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from typing import cast, get_args

import numpy as np

from ssr_panel.errors import InputError, suggest
from ssr_panel.models.protocols import Embedder
from ssr_panel.rating.anchored import AnchoredScale
from ssr_panel.rating.formula import Floats, from_similarities
from ssr_panel.rating.ordinal import OrdinalMapping
from ssr_panel.rating.scorer import Scores
from ssr_panel.study.schema import MappingName

# Texts are embedded this many at a time, so that their vectors never all stand in memory.
BATCH = 2000


def mapping_named(name: str) -> MappingName:
    known = get_args(MappingName)
    if name not in known:
        raise InputError(f"unknown mapping '{name}'.", suggest(name, known))
    return cast(MappingName, name)


def mapping_for(name: MappingName, anchors: Floats) -> Callable[[Floats], Floats]:
    """From similarities of shape (texts, sets, points) to distributions."""
    return from_similarities if name == "paper" else OrdinalMapping(anchors)


class SimilarityScorer:
    """Rates a text by how similar it is to each of a scale's anchors."""

    def __init__(
        self,
        anchors: Sequence[Sequence[str]],
        embedder: Embedder,
        *,
        embedder_name: str,
        mapping: MappingName,
        in_detail: bool = True,
    ) -> None:
        """Without `in_detail`, its scores have no variants or evidence."""
        self.embedder = embedder
        self.anchored = AnchoredScale(anchors, embedder)
        self._mapping, self._in_detail = mapping, in_detail
        self.description: Mapping[str, object] = {
            "scorer": "similarity",
            "embedder": embedder_name,
            "anchors": anchors,
            "mapping": mapping,
        }

    def score(self, texts: Sequence[str]) -> Scores:
        distributions, measured = [], []
        for start in range(0, max(len(texts), 1), BATCH):
            similarities = self.anchored.similarities(texts[start : start + BATCH])
            distributions.append(self._to_distributions(similarities))
            if self._in_detail:
                measured.append(similarities)
        flags = [None] * len(texts)
        if not self._in_detail:
            return Scores(np.concatenate(distributions), flags)
        similarities = np.concatenate(measured)
        count, sets, points = similarities.shape
        each_set_alone = from_similarities(similarities.reshape(count * sets, 1, points))
        return Scores(
            np.concatenate(distributions),
            flags,
            variants=(each_set_alone @ np.arange(1.0, points + 1)).reshape(count, sets),
            evidence=similarities.reshape(count, sets * points),
        )

    @cached_property
    def _to_distributions(self) -> Callable[[Floats], Floats]:
        return mapping_for(self._mapping, self.anchored.vectors)
