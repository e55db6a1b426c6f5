"""Rates a run's answers in batches, while more are being asked."""

import asyncio
import os
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

from ssr_panel.errors import SSRError
from ssr_panel.fieldwork.budget import Budget
from ssr_panel.models.catalog import parse_name
from ssr_panel.models.pricing import Tariff
from ssr_panel.models.protocols import Embedder
from ssr_panel.rating.anchored import AnchoredScale
from ssr_panel.rating.foreign import LanguageGuard
from ssr_panel.record.rows import Charge, Job
from ssr_panel.record.store import Record

_GATHER_SECONDS = 1.0
_BATCH = 256
_SAME_SIMILARITY = 1e-5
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
        self._tariff = Tariff.of_embedder(parse_name(design.embedder))
        items = design.items if "ssr" in design.methods else ()
        self._scales = [AnchoredScale(item.anchors, embedder, design.mapping) for item in items]
        self._waiting: list[tuple[Job, str]] = []
        self._open = True
        self._thread = ThreadPoolExecutor(1, initializer=_give_way_to_asking)
        self.ceiling = self._tariff.ceiling(design.max_tokens * _EMBEDDED_TOKENS_PER_TOKEN, 0)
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
        """A local embedder differs a little by machine and version, and a run must not mix two."""
        record = self._record
        if not self._scales or not record.design.embedder.startswith("local:"):
            return
        questions = range(len(self._scales))
        if not (record.unanswered() or any(map(record.unrated, questions))):
            return
        for question in questions:
            if stored := record.any_rating(question):
                now, _ = await asyncio.to_thread(self._scales[question].similarities, [stored[0]])
                if abs(now.ravel() - stored[1]).max() > _SAME_SIMILARITY:
                    record.forget_ratings(question)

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

    def _most_for(self, question: int, answers: list[tuple[str, str]]) -> float:
        texts = self._scales[question].texts_to_embed([text for _, text in answers])
        return self._tariff.ceiling(sum(len(text.encode()) for text in texts), 0)

    async def _rate_within_budget(self, question: int, answers: list[tuple[str, str]]) -> None:
        await self._budget.hold(most := self._most_for(question, answers))
        try:
            await self._rate(question, answers)
        finally:
            self._budget.release(most)

    async def _rate(self, question: int, answers: list[tuple[str, str]]) -> None:
        most, scale = self._most_for(question, answers), self._scales[question]
        readable = {key: text for key, text in answers if self._guard.admits(text)}
        if complaint := self._guard.complaint(at_least=_FOREIGN_ANSWERS_TO_STOP_AT):
            raise SSRError(complaint)
        self._record.add_unreadable(question, (key for key, _ in answers if key not in readable))
        keys, texts = list(readable), list(readable.values())
        similarities, usage = await asyncio.get_running_loop().run_in_executor(
            self._thread, scale.similarities, texts
        )
        counted = self._tariff.against_cap(usage, most)
        charge = Charge(self._record.design.embedder, "embedding", usage, counted)
        self._budget.spend(charge.against_cap)
        self._record.add_charge(charge)
        self._record.add_ratings(question, keys, scale.to_distributions(similarities), similarities)
