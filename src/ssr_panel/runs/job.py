"""Asking and rating side by side, in one record and under one cap: for a study or any other job."""

import asyncio
from collections.abc import Callable, Iterable, Sequence
from contextlib import AsyncExitStack
from dataclasses import dataclass

from ssr_panel.errors import Message, SSRError
from ssr_panel.fieldwork.budget import Budget
from ssr_panel.fieldwork.rounds import Assignment, Fieldwork
from ssr_panel.fieldwork.runner import Shared
from ssr_panel.models.catalog import open_embedder
from ssr_panel.progress import Watcher
from ssr_panel.rating.non_answers import OpinionJudge
from ssr_panel.record.answers import AnswerLog
from ssr_panel.runs.options import Options
from ssr_panel.runs.rating_desk import Answers, RatingDesk
from ssr_panel.study.language import local_embedder

_WORTH_A_NOTE = 300
_SECONDS_TO_FINISH = 10.0


@dataclass(frozen=True)
class Rating:
    desk: RatingDesk
    unrated: Callable[[int], Answers]
    """The job's stored answers that a scorer has yet to rate."""


class Job:
    def __init__(
        self,
        assignments: Sequence[Assignment],
        log: AnswerLog,
        budget: Budget,
        *,
        options: Options,
        watcher: Watcher,
        rating: Rating | None = None,
        seed: int = 1,
        open_judge: Callable[[], OpinionJudge] | None = None,
    ) -> None:
        """With `open_judge`, replies that are no opinion are excluded."""
        self._open_judge = open_judge
        self._rating, self._watcher = rating, watcher
        self._shared = Shared(log, budget, seed, recipient=rating.desk if rating else None)
        self._fieldwork = Fieldwork(
            assignments,
            self._shared,
            watcher,
            concurrency=options.concurrency,
            timeout=options.timeout,
        )
        self._is_asking = False

    @property
    def stopped_by(self) -> str | None:
        return self._shared.problem

    @property
    def asks(self) -> bool:
        """Whether any answer was missing when it began."""
        return bool(self._fieldwork.respondents_to_ask)

    def problem_among(self, keys: Iterable[str]) -> str | None:
        """Why the job stopped short, or else why the first of these tasks failed."""
        failures = self._shared.log.failures()
        return self.stopped_by or next((failures[key] for key in keys if key in failures), None)

    def load(self) -> None:
        """Call it outside the event loop, where Ctrl-C can interrupt a download."""
        respondents = self._fieldwork.respondents_to_ask
        if respondents and self._rating:
            self._rating.desk.load()
        if respondents and self._open_judge:
            self._shared.judge = self._open_judge()
        for respondent in respondents:
            respondent.load()

    async def work(self) -> None:
        """Cancelled once, it sends no more, and lets requests in flight finish: they are paid for.

        Cancelled again, or after a few seconds, it drops them.
        """
        working = asyncio.create_task(self._work())
        try:
            await asyncio.shield(working)
        except asyncio.CancelledError:
            try:
                await self._wind_down(working)
            finally:
                working.cancel()
                await asyncio.gather(working, return_exceptions=True)
            raise

    async def _wind_down(self, working: asyncio.Task[None]) -> None:
        self._shared.stop("The run was stopped.")
        is_hosted = any(each.pace.timeout for each in self._fieldwork.respondents_to_ask)
        if self._is_asking and is_hosted:
            self._watcher.note("Waiting for the answers in flight. Stop again to drop them.")
            patience = max(_SECONDS_TO_FINISH, 2 * self._fieldwork.slowest_reply)
            await asyncio.wait([working], timeout=patience)

    async def _work(self) -> None:
        async with AsyncExitStack() as stack:
            for respondent in self._fieldwork.respondents_to_ask:
                stack.push_async_callback(respondent.aclose)
            try:
                if self._rating:
                    await self._work_with(self._rating)
                else:
                    await self._ask()
            except SSRError as error:
                self._shared.stop(error.message)
            except ExceptionGroup as group:
                raise _first_leaf(group) from None

    async def _work_with(self, rating: Rating) -> None:
        desk, will_ask = rating.desk, bool(self._fieldwork.respondents_to_ask)
        # A job with nothing left to ask or rate keeps its numbers, and sends nothing.
        if not (will_ask or any(map(rating.unrated, set(desk.scorer_ids.values())))):
            return
        await desk.replace_outdated_ratings()
        await desk.rate_backlog(rating.unrated)
        if will_ask:
            await desk.get_ready()
            await self._ask_and_rate(desk)
            # Two questions can share an answer and still rate it on different scales.
            await desk.rate_backlog(rating.unrated)

    async def _ask_and_rate(self, desk: RatingDesk) -> None:
        asking_ended = asyncio.Event()

        async def rate() -> None:
            try:
                await desk.rate_arrivals(asking_ended)
            except SSRError as error:
                self._shared.stop(error.message)

        async with asyncio.TaskGroup() as rating:
            rating.create_task(rate())
            await self._ask()
            asking_ended.set()
            if desk.waiting > _WORTH_A_NOTE:
                self._watcher.note(f"Rating the last {desk.waiting:,} answers.")

    async def _ask(self) -> None:
        self._is_asking = True
        try:
            await self._fieldwork.ask_all()
        finally:
            self._is_asking = False


def opinion_judge(language: str, watcher: Watcher) -> OpinionJudge:
    """A job on hosted models must still run where the local embedder can't be downloaded."""
    try:
        embedder = open_embedder(local_embedder(language), base_url=None, watcher=watcher)
        embedder.load()
    except SSRError as error:
        watcher.note(Message("Only the plainest non-answers will be excluded. ", error.message))
        return OpinionJudge(None)
    return OpinionJudge(embedder)


def _first_leaf(error: Exception) -> Exception:
    return _first_leaf(error.exceptions[0]) if isinstance(error, ExceptionGroup) else error
