"""Rates a run's answers in batches, while more are being asked."""

import asyncio
import os
import sys
from collections.abc import AsyncIterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager, suppress

import numpy as np

from ssr_panel.errors import SSRError
from ssr_panel.fieldwork.budget import Budget
from ssr_panel.models.embedding_inputs import most_tokens
from ssr_panel.models.names import parse_name
from ssr_panel.models.pricing import Tariff
from ssr_panel.models.protocols import Embedder
from ssr_panel.rating.anchored import AnchoredScale
from ssr_panel.rating.foreign import LanguageGuard
from ssr_panel.rating.formula import Floats
from ssr_panel.record.rows import Charge, Job
from ssr_panel.record.store import Record

_GATHER_SECONDS = 1.0
_BATCH = 256
# How far a similarity may move before the vectors count as another kind. A local embedder repeats
# itself, while a hosted one's rounding varies from request to request.
_LOCAL_TOLERANCE, _HOSTED_TOLERANCE = 1e-5, 2e-3
_FOREIGN_ANSWERS_TO_STOP_AT = 5
# An embedder's tokenizer can cut an answer finer than the model that wrote it did.
_EMBEDDED_TOKENS_PER_TOKEN = 2


def _give_way_to_asking() -> None:
    """A local embedder fills every core. Only Linux sets priority by thread, not by process."""
    if sys.platform == "linux":
        os.nice(10)


class RatingDesk:
    def __init__(
        self, record: Record, embedder: Embedder, guard: LanguageGuard, budget: Budget
    ) -> None:
        design = record.design
        self._record, self._guard, self._budget = record, guard, budget
        name = parse_name(design.embedder)
        self._tariff = Tariff.of_embedder(name)
        self._prefix = embedder.prefix
        self._tolerance = _LOCAL_TOLERANCE if name.provider == "local" else _HOSTED_TOLERANCE
        items = design.items if design.uses_embedder else ()
        self._scales = [AnchoredScale(item.anchors, embedder, design.mapping) for item in items]
        self._waiting: list[tuple[Job, str]] = []
        self._open = True
        self._thread = ThreadPoolExecutor(1, initializer=_give_way_to_asking)
        answer_tokens = design.max_tokens * _EMBEDDED_TOKENS_PER_TOKEN
        self.ceiling = self._tariff.ceiling(answer_tokens + len(self._prefix), 0)
        """The most that rating one answer costs."""

    @property
    def waiting(self) -> int:
        return len(self._waiting)

    def take(self, job: Job, text: str) -> None:
        """Queue an answer, for which the budget holds `ceiling`."""
        if self._open and self._scales and job.cell.method == "ssr":
            self._waiting.append((job, text))
        else:
            self._budget.release(self.ceiling)

    async def embed_anchors(self) -> None:
        """Done before any answer is bought, since it shows whether the embedder works."""
        for question, scale in enumerate(self._scales):
            if scale.texts_to_embed([]):
                await self._rate_within_budget(question, [])

    async def rate_arrivals(self, asking_ended: asyncio.Event) -> None:
        try:
            while self._waiting or not asking_ended.is_set():
                if len(self._waiting) < _BATCH:
                    with suppress(TimeoutError):
                        await asyncio.wait_for(asking_ended.wait(), _GATHER_SECONDS)
                batch = self._waiting[:_BATCH]
                for question in {job.cell.question for job, _ in batch}:
                    answers = [
                        (job.key, text) for job, text in batch if job.cell.question == question
                    ]
                    await self._rate(question, answers)
                self._let_go(len(batch))
        finally:
            self._open = False
            self._let_go(len(self._waiting))

    async def forget_unlike_ratings(self) -> None:
        """Before a run grows, replace the ratings that the embedder would no longer give.

        Its vectors can change with the machine, the version, or the model behind a server's name,
        and a run must not mix two kinds. A run with nothing left to rate keeps its numbers.
        """
        record, questions = self._record, range(len(self._scales))
        if not record.will_grow():
            return
        outdated = [question for question in questions if await self._has_changed(question)]
        if not outdated:
            return
        # The old ratings stay until all new ones are here, so a fault or the cap loses nothing.
        fresh = await self._embed_rated_answers(outdated)
        for question in outdated:
            record.forget_ratings(question)
        for question, by_text in fresh.items():
            answers = {key: text for key, text in record.unrated(question) if text in by_text}
            if answers:
                similarities = np.array([by_text[text] for text in answers.values()])
                self._store(question, list(answers), similarities)

    async def _has_changed(self, question: int) -> bool:
        """Whether one stored answer, embedded again, is no longer where it was."""
        if not (stored := self._record.any_rating(question)):
            return False
        text, before = stored
        async with self._holding(self._most_for(question, [text])):
            now = await self._similarities(question, [text])
        return bool(abs(now.ravel() - before).max() > self._tolerance)

    async def _embed_rated_answers(self, questions: list[int]) -> dict[int, dict[str, Floats]]:
        """By question and text, new similarities. None is bought unless the cap allows all."""
        rated: dict[int, set[str]] = {question: set() for question in questions}
        for outcome in self._record.outcomes():
            if outcome.similarities and outcome.text and outcome.cell.question in rated:
                rated[outcome.cell.question].add(outcome.text)
        texts = {question: sorted(distinct) for question, distinct in rated.items()}
        most = sum(self._most_for(question, texts[question]) for question in questions)
        fresh: dict[int, dict[str, Floats]] = {question: {} for question in questions}
        async with self._holding(most):
            for question in questions:
                for start in range(0, len(texts[question]), _BATCH):
                    batch = texts[question][start : start + _BATCH]
                    similarities = await self._similarities(question, batch)
                    fresh[question].update(zip(batch, similarities, strict=True))
        return fresh

    async def rate_backlog(self) -> None:
        """What an earlier run left, and what new anchors or a new embedder make unrated."""
        for question in range(len(self._scales)):
            unrated = self._record.unrated(question)
            for start in range(0, len(unrated), _BATCH):
                await self._rate_within_budget(question, unrated[start : start + _BATCH])

    def _let_go(self, count: int) -> None:
        del self._waiting[:count]
        for _ in range(count):
            self._budget.release(self.ceiling)

    def _most_for(self, question: int, texts: list[str]) -> float:
        to_embed = self._scales[question].texts_to_embed(texts)
        return self._tariff.ceiling(most_tokens(to_embed, self._prefix), 0)

    @asynccontextmanager
    async def _holding(self, dollars: float) -> AsyncIterator[None]:
        await self._budget.hold(dollars)
        try:
            yield
        finally:
            self._budget.release(dollars)

    async def _rate_within_budget(self, question: int, answers: list[tuple[str, str]]) -> None:
        async with self._holding(self._most_for(question, [text for _, text in answers])):
            await self._rate(question, answers)

    async def _rate(self, question: int, answers: list[tuple[str, str]]) -> None:
        readable = {key: text for key, text in answers if self._guard.admits(text)}
        if complaint := self._guard.complaint(at_least=_FOREIGN_ANSWERS_TO_STOP_AT):
            raise SSRError(complaint)
        self._record.add_unreadable(question, (key for key, _ in answers if key not in readable))
        similarities = await self._similarities(question, list(readable.values()))
        self._store(question, list(readable), similarities)

    async def _similarities(self, question: int, texts: list[str]) -> Floats:
        """Embed and record the charge, for which the caller holds room in the budget."""
        most = self._most_for(question, texts)
        similarities, usage = await asyncio.get_running_loop().run_in_executor(
            self._thread, self._scales[question].similarities, texts
        )
        counted = self._tariff.against_cap(usage, most)
        charge = Charge(self._record.design.embedder, "embedding", usage, counted)
        self._budget.spend(charge.against_cap)
        self._record.add_charge(charge)
        return similarities

    def _store(self, question: int, keys: list[str], similarities: Floats) -> None:
        distributions = self._scales[question].to_distributions(similarities)
        self._record.note_prefix(question, self._prefix)
        self._record.add_ratings(question, keys, distributions, similarities)
