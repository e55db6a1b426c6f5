"""What findings and reports know of a method. How it asks and rates is in `rating/methods.py`."""

from dataclasses import dataclass


@dataclass(frozen=True)
class MethodTraits:
    name: str
    in_words: bool
    """Whether it rates the persona's own words, which can then be quoted and coded."""
    depends_on: tuple[str, ...]
    """Which of labels, anchors, embedder and mapping shape its ratings, and so a calibration."""
    summary: str
    """One sentence, in which {embedder} stands for the study's."""
    explanation: str
    """The same for a page, which has more room."""

    @property
    def label(self) -> str:
        return self.name.upper()

    @property
    def uses_embedder(self) -> bool:
        return "embedder" in self.depends_on


SSR = MethodTraits(
    "ssr",
    in_words=True,
    depends_on=("anchors", "embedder", "mapping"),
    summary="by Semantic Similarity Rating (Maier et al. 2025, arXiv:2510.08338), personas answer "
    "in words, and the embedder {embedder} turns those into ratings.",
    explanation="By Semantic Similarity Rating. Each persona answered in its own words, and was "
    "not asked for a number. Each answer was then compared in meaning with sample statements "
    "for every point of the scale, which gives it a share on each point. A persona’s answers were "
    "averaged first, then the personas.",
)
BLEND = MethodTraits(
    "blend",
    in_words=True,
    depends_on=SSR.depends_on,
    summary="personas answer in words, the embedder {embedder} turns those into ratings by "
    "Semantic Similarity Rating, and the model’s own odds on what most such people would say tilt "
    "each rating up or down.",
    explanation="By Semantic Similarity Rating, blended with the model’s own odds. Each persona "
    "answered in its own words, which were compared in meaning with sample statements for every "
    "point of the scale. The model was also asked whether most such people would answer "
    "favourably, and its odds of Yes tilted the concept’s ratings up or down. The words count for "
    "less than in plain SSR, so a rating can be milder, lower or higher than they suggest.",
)
FLR = MethodTraits(
    "flr",
    in_words=False,
    depends_on=("labels", "anchors"),
    summary="personas answer in words, and a fresh request has the model rate each answer.",
    explanation="Follow-up rating: a fresh request had the same model turn each answer into a "
    "number.",
)
DLR = MethodTraits(
    "dlr",
    in_words=False,
    depends_on=("labels",),
    summary="personas are asked directly for a number.",
    explanation="Direct rating: each persona was asked for a number in place of words.",
)
BUILT_IN = {traits.name: traits for traits in (BLEND, SSR, FLR, DLR)}
"""In the order in which they are shown."""

GUESS_STEP, ODDS_STEP = "expected price", "odds"
"""The steps of an interview whose answers are not opinions, and are never rated or quoted."""
CODING_STEP = "coding"
"""What the record calls a request that finds or teaches a code frame."""
