"""A method plans the tasks of an interview, and picks the scorer of their answers."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import partial
from typing import Protocol

from ssr_panel.fieldwork.tasks import Task
from ssr_panel.models.protocols import Embedder, Sampling
from ssr_panel.rating.direct import NumberScorer
from ssr_panel.rating.foreign import LanguageGuard
from ssr_panel.rating.interview import Interview
from ssr_panel.rating.prompts import follow_up_prompt, prompt_for_a_number, prompt_for_words
from ssr_panel.rating.scorer import ReadableOnly, Scorer
from ssr_panel.rating.similarity import SimilarityScorer
from ssr_panel.study.design import Item
from ssr_panel.study.methods import DLR, FLR, SSR, MethodTraits
from ssr_panel.study.schema import MappingName

TOKENS_FOR_A_NUMBER = 24
# The paper's.
_FOLLOW_UP_TEMPERATURE = 0.3
_FOREIGN_ANSWERS_TO_STOP_AT = 5


@dataclass(frozen=True)
class Embedding:
    """A job's embedder, and how its vectors are to be used."""

    embedder: Embedder
    name: str
    mapping: MappingName
    guard: LanguageGuard

    def scorer(self, anchors: tuple[tuple[str, ...], ...]) -> Scorer:
        """For a model's answers in words."""
        scorer = SimilarityScorer(
            anchors, self.embedder, embedder_name=self.name, mapping=self.mapping
        )
        return ReadableOnly(scorer, self.guard, _FOREIGN_ANSWERS_TO_STOP_AT)


class Method(Protocol):
    @property
    def traits(self) -> MethodTraits: ...

    def plan(self, interview: Interview) -> Iterable[Task]:
        """Each after those that it needs. Methods that plan the same step share its answers."""

    def scorer(self, item: Item, embedding: Embedding) -> Scorer: ...


class SemanticSimilarityRating:
    traits = SSR

    def plan(self, interview: Interview) -> list[Task]:
        design = interview.design
        sampling = Sampling(design.temperature, design.top_p, design.max_tokens)
        return interview.ask(SSR.name, prompt_for_words(interview), sampling)

    def scorer(self, item: Item, embedding: Embedding) -> Scorer:
        return embedding.scorer(item.anchors)


class FollowUpRating:
    """It rates the same answers in words as SSR does."""

    traits = FLR

    def plan(self, interview: Interview) -> list[Task]:
        item, in_words = interview.item, SemanticSimilarityRating().plan(interview)
        sampling = Sampling(_FOLLOW_UP_TEMPERATURE, interview.design.top_p, TOKENS_FOR_A_NUMBER)
        ratings = interview.follow(
            FLR.name, in_words, partial(follow_up_prompt, item), sampling, NumberScorer(item).screen
        )
        return [*in_words, *ratings]

    def scorer(self, item: Item, embedding: Embedding) -> Scorer:
        return NumberScorer(item)


class DirectRating:
    traits = DLR

    def plan(self, interview: Interview) -> list[Task]:
        design, screen = interview.design, NumberScorer(interview.item).screen
        sampling = Sampling(design.temperature, design.top_p, TOKENS_FOR_A_NUMBER)
        return interview.ask(DLR.name, prompt_for_a_number(interview), sampling, screen)

    def scorer(self, item: Item, embedding: Embedding) -> Scorer:
        return NumberScorer(item)


BUILT_IN_METHODS: tuple[Method, ...] = (
    SemanticSimilarityRating(),
    FollowUpRating(),
    DirectRating(),
)
