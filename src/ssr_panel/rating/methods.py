"""A method plans the tasks of an interview, and picks the scorer of their answers."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import partial
from typing import Protocol

from ssr_panel.fieldwork.tasks import Screen, Task
from ssr_panel.models.protocols import Embedder, OddsOfYes, Prompt, Sampling, Tuned
from ssr_panel.rating import reference_price
from ssr_panel.rating.direct import NumberScorer
from ssr_panel.rating.foreign import LanguageGuard
from ssr_panel.rating.interview import Interview
from ssr_panel.rating.learned_scorer import scorer_for
from ssr_panel.rating.prompts import (
    follow_up_prompt,
    prompt_for_a_guess,
    prompt_for_a_number,
    prompt_for_odds,
    prompt_for_words,
)
from ssr_panel.rating.scorer import ReadableOnly, Scorer
from ssr_panel.rating.screening import screen as screen_words
from ssr_panel.study.design import Item
from ssr_panel.study.examples import Examples
from ssr_panel.study.methods import BLEND, DLR, FLR, GUESS_STEP, ODDS_STEP, SSR, MethodTraits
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
    tuned: Tuned | None = None

    def scorer(
        self, anchors: tuple[tuple[str, ...], ...], examples: Examples | None = None
    ) -> Scorer:
        """For a model's answers in words."""
        scorer = scorer_for(
            anchors,
            examples,
            self.embedder,
            embedder_name=self.name,
            tuned=self.tuned,
            mapping=self.mapping,
        )
        return ReadableOnly(scorer, self.guard, _FOREIGN_ANSWERS_TO_STOP_AT)


class Method(Protocol):
    @property
    def traits(self) -> MethodTraits: ...

    def plan(self, interview: Interview) -> Iterable[Task]:
        """Each after those that it needs. Methods that plan the same step share its answers."""

    def scorer(self, item: Item, embedding: Embedding) -> Scorer: ...


def _ask_of_the_concept(
    interview: Interview,
    step: str,
    build_prompt: Callable[[Interview, str], Prompt],
    sampling: Sampling,
    screen: Screen = screen_words,
) -> list[Task]:
    """The step's tasks, after a guess at the price if the question takes a reference price."""
    design = interview.design
    price = interview.stimulus.asking_price if interview.item.reference_price else None
    if not price:
        return interview.ask(step, build_prompt(interview, ""), sampling, screen)

    def with_comparison(guess: str) -> Prompt:
        return build_prompt(interview, reference_price.comparison(price, guess))

    (guess,) = interview.ask(
        GUESS_STEP,
        prompt_for_a_guess(interview, price),
        Sampling(design.temperature, design.top_p, reference_price.TOKENS_FOR_A_GUESS),
        reference_price.take_any_guess,
        once=True,
    )
    return [guess, *interview.ask(step, with_comparison, sampling, screen, after=guess)]


def _ask_in_words(interview: Interview, step: str) -> list[Task]:
    design = interview.design
    sampling = Sampling(design.temperature, design.top_p, design.max_tokens)
    return _ask_of_the_concept(interview, step, prompt_for_words, sampling)


class SemanticSimilarityRating:
    traits = SSR

    def plan(self, interview: Interview) -> list[Task]:
        return _ask_in_words(interview, SSR.name)

    def scorer(self, item: Item, embedding: Embedding) -> Scorer:
        return embedding.scorer(item.anchors, item.examples)


class BlendedRating:
    """It rates the same answers as SSR does. `study/blend.py` then tilts them by the odds."""

    traits = BLEND

    def plan(self, interview: Interview) -> list[Task]:
        odds = interview.ask_the_model(ODDS_STEP, prompt_for_odds(interview), OddsOfYes())
        return [*_ask_in_words(interview, BLEND.name), odds]

    def scorer(self, item: Item, embedding: Embedding) -> Scorer:
        return embedding.scorer(item.anchors, item.examples)


class FollowUpRating:
    """It rates the same answers in words as SSR does."""

    traits = FLR

    def plan(self, interview: Interview) -> list[Task]:
        item, asked = interview.item, _ask_in_words(interview, SSR.name)
        in_words = [task for task in asked if task.labels.method == SSR.name]
        sampling = Sampling(_FOLLOW_UP_TEMPERATURE, interview.design.top_p, TOKENS_FOR_A_NUMBER)
        ratings = interview.follow(
            FLR.name, in_words, partial(follow_up_prompt, item), sampling, NumberScorer(item).screen
        )
        return [*asked, *ratings]

    def scorer(self, item: Item, embedding: Embedding) -> Scorer:
        return NumberScorer(item)


class DirectRating:
    traits = DLR

    def plan(self, interview: Interview) -> list[Task]:
        design, screen = interview.design, NumberScorer(interview.item).screen
        sampling = Sampling(design.temperature, design.top_p, TOKENS_FOR_A_NUMBER)
        return _ask_of_the_concept(interview, DLR.name, prompt_for_a_number, sampling, screen)

    def scorer(self, item: Item, embedding: Embedding) -> Scorer:
        return NumberScorer(item)


BUILT_IN_METHODS: tuple[Method, ...] = (
    BlendedRating(),
    SemanticSimilarityRating(),
    FollowUpRating(),
    DirectRating(),
)
