"""The scorer that learns from a scale's examples, and when it is used."""

from collections.abc import Mapping, Sequence
from functools import cached_property

import numpy as np

from ssr_panel.models.protocols import Embedder, Tuned
from ssr_panel.rating.anchored import AnchoredScale
from ssr_panel.rating.formula import Floats, similarities
from ssr_panel.rating.learned import Reader, fit_reader, require_same_direction, tuned_reader
from ssr_panel.rating.ordinal import OrdinalMapping
from ssr_panel.rating.scorer import Scores
from ssr_panel.rating.similarity import BATCH, SimilarityScorer
from ssr_panel.study.examples import Examples, listed
from ssr_panel.study.language import MULTILINGUAL_EMBEDDER
from ssr_panel.study.schema import MappingName

# On people's reviews in other languages, neither tuning nor a regression beat the anchors.
_BETTER_BY_ANCHORS = ((MULTILINGUAL_EMBEDDER, "liking"), (MULTILINGUAL_EMBEDDER, "satisfaction"))


class LearnedScorer:
    """With built-in examples it uses the tuned embedder, if there is one."""

    def __init__(
        self,
        anchors: Sequence[Sequence[str]],
        examples: Examples,
        embedder: Embedder,
        *,
        embedder_name: str,
        tuned: Tuned | None,
    ) -> None:
        self._examples = examples
        self._tuned = tuned if isinstance(examples, str) else None
        self.embedder = self._tuned.embedder if self._tuned else embedder
        self._anchored = AnchoredScale(anchors, self.embedder)
        self.description: Mapping[str, object] = {
            "scorer": "examples",
            "embedder": embedder_name,
            "anchors": anchors,
            "examples": examples,
        }

    def score(self, texts: Sequence[str]) -> Scores:
        reader, distributions, evidence = self._reader, [], []
        for start in range(0, max(len(texts), 1), BATCH):
            vectors = self._anchored.embed(texts[start : start + BATCH])
            similarity = similarities(vectors, self._anchored.vectors)
            by_anchors = self._by_anchors(similarity)
            distributions.append(reader.distributions(reader.positions(vectors), by_anchors))
            evidence.append(similarity[:, 0])
        flags = [None] * len(texts)
        return Scores(np.concatenate(distributions), flags, evidence=np.concatenate(evidence))

    @cached_property
    def _by_anchors(self) -> OrdinalMapping:
        return OrdinalMapping(self._anchored.vectors)

    @cached_property
    def _reader(self) -> Reader:
        if self._tuned and isinstance(self._examples, str):
            return tuned_reader(self._tuned.head_of(self._examples), self._examples)
        examples = listed(self._examples, english_only=self.embedder.reads == "English")
        vectors: Floats = self._anchored.embed([each.text for each in examples]).astype(float)
        reader = fit_reader(vectors, np.array([each.position for each in examples]))
        if not isinstance(self._examples, str):
            require_same_direction(reader, self._anchored.vectors)
        return reader


def scorer_for(
    anchors: Sequence[Sequence[str]],
    examples: Examples | None,
    embedder: Embedder,
    *,
    embedder_name: str,
    tuned: Tuned | None,
    mapping: MappingName,
    in_detail: bool = True,
) -> LearnedScorer | SimilarityScorer:
    if mapping == "learned" and examples and (embedder_name, examples) not in _BETTER_BY_ANCHORS:
        return LearnedScorer(anchors, examples, embedder, embedder_name=embedder_name, tuned=tuned)
    # Without examples, the anchors are all that there is to learn from.
    by_anchors: MappingName = "ordinal" if mapping == "learned" else mapping
    return SimilarityScorer(
        anchors, embedder, embedder_name=embedder_name, mapping=by_anchors, in_detail=in_detail
    )
