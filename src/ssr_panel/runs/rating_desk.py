"""Rates a job's answers in batches while more are being asked, and stores the ratings."""

import asyncio
import os
import sys
from collections import defaultdict, deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import numpy as np

from ssr_panel.fieldwork.budget import Budget
from ssr_panel.fieldwork.metered import MeteredEmbedder
from ssr_panel.fieldwork.tasks import Task
from ssr_panel.models.names import ModelName
from ssr_panel.models.pricing import Tariff
from ssr_panel.models.protocols import Embedder
from ssr_panel.rating.formula import Floats
from ssr_panel.rating.scorer import Scorer, Scores
from ssr_panel.record.answers import AnswerLog
from ssr_panel.record.database import Connection
from ssr_panel.record.ratings import RatingLog
from ssr_panel.record.rows import Charge, StoredRating

Answers = Sequence[tuple[str, str]]
"""The key and the text of each."""

_GATHER_SECONDS = 1.0
_BATCH = 256
# How far evidence may move before the vectors count as another kind. A local embedder repeats
# itself, while a hosted one's rounding varies from request to request.
_LOCAL_TOLERANCE, _HOSTED_TOLERANCE = 1e-5, 2e-3


class RatingDesk:
    """Scorers must embed through its `embedder`, which spends from the job's budget."""

    def __init__(
        self,
        database: Connection,
        budget: Budget,
        embedder: Embedder,
        *,
        embedder_name: ModelName,
        max_tokens: int,
    ) -> None:
        self._answers, self._ratings = AnswerLog(database), RatingLog(database)
        self._budget = budget
        # Scoring runs in a thread, and the record is written from the event loop alone.
        self._charges: deque[Charge] = deque()
        self._thread = ThreadPoolExecutor(1, initializer=_give_way_to_asking)
        tariff = Tariff.of_embedder(embedder_name)
        self.embedder = MeteredEmbedder(embedder, tariff, budget, self._charges.append)
        self._max_tokens = max_tokens
        is_local = embedder_name.provider == "local"
        self._tolerance = _LOCAL_TOLERANCE if is_local else _HOSTED_TOLERANCE
        self._scorers: dict[int, Scorer] = {}
        self._embedding_scorers: set[int] = set()
        self.scorer_ids: dict[tuple[str, str], int] = {}
        """By the question and the method in a task's labels."""
        self.reserve = 0.0
        """The most that rating one answer costs."""
        self._waiting: list[tuple[int, str, str]] = []
        self._is_open = True

    def add_scorer(
        self, scorer: Scorer, *, embeds: bool, question: str = "", method: str = ""
    ) -> int:
        """It will rate the answers of tasks with these labels. Returns its id in the record."""
        number = self.scorer_ids[question, method] = self._ratings.register(scorer.description)
        self._scorers.setdefault(number, scorer)
        if embeds:
            self._embedding_scorers.add(number)
            self.reserve = self.embedder.ceiling_for_an_answer(self._max_tokens)
        return number

    @property
    def waiting(self) -> int:
        return len(self._waiting)

    def load(self) -> None:
        if self._embedding_scorers:
            self.embedder.load()

    async def get_ready(self) -> None:
        """Done before any answer is bought, since it shows whether the scorers work."""
        for scorer in self._scorers:
            await self._score(scorer, [])

    def take(self, task: Task, text: str) -> None:
        """Queue an answer, for which the budget holds `reserve`."""
        scorer = self.scorer_ids.get((task.labels.question, task.labels.method))
        if self._is_open and scorer is not None:
            self._waiting.append((scorer, task.key, text))
        else:
            self._budget.release(self.reserve)

    async def rate_arrivals(self, asking_ended: asyncio.Event) -> None:
        try:
            while self._waiting or not asking_ended.is_set():
                if len(self._waiting) < _BATCH:
                    with suppress(TimeoutError):
                        await asyncio.wait_for(asking_ended.wait(), _GATHER_SECONDS)
                batch = self._waiting[:_BATCH]
                by_scorer = defaultdict(list)
                for scorer, key, text in batch:
                    by_scorer[scorer].append((key, text))
                with self.embedder.prepaid():
                    for scorer, answers in by_scorer.items():
                        self._store(scorer, await self._rate(scorer, answers))
                self._let_go(len(batch))
        finally:
            self._is_open = False
            self._let_go(len(self._waiting))

    async def rate_backlog(self, unrated: Callable[[int], Answers]) -> None:
        """What an earlier run left, and what new anchors or a new embedder make unrated."""
        # Those that need no embedder go first, so that its faults can't hold them up.
        for scorer in sorted(self._scorers, key=lambda each: each in self._embedding_scorers):
            for batch in _batches(unrated(scorer)):
                self._store(scorer, await self._rate(scorer, batch))

    async def replace_outdated_ratings(self) -> None:
        """Before a job grows, replace the ratings that its scorers would no longer give.

        An embedder's vectors can change with the machine, the version, or the model behind a
        server's name, and a run must not mix two kinds.
        """
        outdated = {
            scorer: self._ratings.with_evidence(scorer)
            for scorer in self._scorers
            if await self._has_changed(scorer)
        }
        if not outdated:
            return
        texts = [text for answers in outdated.values() for text in set(dict(answers).values())]
        # The old ratings stay until all new ones are here, so a fault or the cap loses nothing.
        fresh: dict[int, list[StoredRating]] = defaultdict(list)
        with self._budget.holding(self.embedder.ceiling(texts)), self.embedder.prepaid():
            for scorer, answers in outdated.items():
                # Sorted, a repeated text falls into one batch, and is paid for once.
                for batch in _batches(sorted(answers, key=lambda answer: answer[1])):
                    fresh[scorer] += await self._rate(scorer, batch)
        for scorer, ratings in fresh.items():
            self._store(scorer, ratings)

    async def _has_changed(self, scorer: int) -> bool:
        """Whether one stored answer, scored again, no longer has the same evidence."""
        stored = self._ratings.longest_with_evidence(scorer)
        if not stored:
            return False
        text, before = stored
        now = (await self._score(scorer, [text])).evidence
        if now is None:
            return True
        return bool(abs(now[0] - np.frombuffer(before, "<f8")).max() > self._tolerance)

    async def _rate(self, scorer: int, answers: Answers) -> list[StoredRating]:
        scores = await self._score(scorer, [text for _, text in answers])
        return [as_stored(key, scores, row) for row, (key, _) in enumerate(answers)]

    async def _score(self, scorer: int, texts: Sequence[str]) -> Scores:
        loop = asyncio.get_running_loop()
        try:
            return await loop.run_in_executor(self._thread, self._scorers[scorer].score, texts)
        finally:
            while self._charges:
                self._answers.add_charge(self._charges.popleft())

    def _store(self, scorer: int, ratings: Sequence[StoredRating]) -> None:
        prefix = self.embedder.prefix if scorer in self._embedding_scorers else None
        self._ratings.add(scorer, ratings, prefix=prefix)

    def _let_go(self, count: int) -> None:
        del self._waiting[:count]
        for _ in range(count):
            self._budget.release(self.reserve)


def _give_way_to_asking() -> None:
    """A local embedder fills every core. Only Linux sets priority by thread, not by process."""
    if sys.platform == "linux":
        os.nice(10)


def _batches(answers: Answers) -> Iterator[Answers]:
    for start in range(0, len(answers), _BATCH):
        yield answers[start : start + _BATCH]


def as_stored(key: str, scores: Scores, row: int) -> StoredRating:
    def packed(values: Floats | None) -> bytes | None:
        return None if values is None else values[row].astype("<f8").tobytes()

    if flag := scores.flags[row]:
        return StoredRating(key, None, flag)
    distribution = scores.distributions[row].tolist()
    return StoredRating(key, distribution, None, packed(scores.variants), packed(scores.evidence))
