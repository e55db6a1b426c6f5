"""The runner: asks one model for its missing answers, and records each as it arrives."""

import asyncio
import random
import time
from collections.abc import Awaitable, Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial
from hashlib import sha256
from typing import TypeVar

from ssr_panel.errors import SSRError
from ssr_panel.fieldwork.budget import Budget
from ssr_panel.fieldwork.reading import ReadingCheck
from ssr_panel.fieldwork.throttle import Throttle
from ssr_panel.models.pricing import Tariff
from ssr_panel.models.protocols import (
    Prompt,
    Reply,
    Request,
    RequestError,
    Respondent,
    Sampling,
    TransientError,
    Usage,
)
from ssr_panel.progress import duration
from ssr_panel.record.rows import Charge, Job, Screened
from ssr_panel.record.store import Record

REPLIES_TO_A_KEY = 3
_TRIES, _TRIES_WHEN_RATE_LIMITED = 7, 50
_FIRST_DELAY_SECONDS, _LONGEST_DELAY_SECONDS = 0.25, 15.0
_LONGEST_WAIT_SECONDS = 300
_FAILURES_IN_A_ROW = 20
_ROOM_TO_REASON = 4_000

_T = TypeVar("_T")


@dataclass
class Fieldwork:
    """What the runners of all models share."""

    record: Record
    budget: Budget
    screen: Callable[[Job, Reply], Screened]
    rating_ceiling: float
    """Held with each request, so that an answer that was paid for can also be rated."""
    on_opinion: Callable[[Job, str], None]
    """Takes over the hold of `rating_ceiling`."""
    on_done: Callable[[], None]
    problem: str | None = None
    stopping: asyncio.Event = field(default_factory=asyncio.Event)

    def stop(self, problem: str) -> None:
        """Send nothing more. Requests in flight are paid for, so they are left to finish."""
        self.problem = self.problem or problem
        self.stopping.set()


class _StoppedError(Exception):
    pass


class Runner:
    def __init__(
        self, work: Fieldwork, respondent: Respondent, tariff: Tariff, throttle: Throttle
    ) -> None:
        self._work, self._respondent = work, respondent
        self._tariff, self._throttle = tariff, throttle
        self._room_to_reason = respondent.room_to_reason
        self._reading = ReadingCheck(tariff.model, self._probe)
        self._dearest = 0.0
        self._failures_in_a_row = 0
        self._last_reply_at = time.monotonic()

    async def ask_all(self, jobs: Iterable[Job]) -> None:
        active: set[asyncio.Task[None]] = set()
        finished = asyncio.Event()

        def forget(task: asyncio.Task[None]) -> None:
            active.discard(task)
            finished.set()

        closer = asyncio.create_task(self._work.stopping.wait())
        closer.add_done_callback(lambda _: self._throttle.close())
        try:
            async with asyncio.TaskGroup() as group:
                for job in jobs:
                    # A job that waits to be retried keeps its place, which spares a sick server.
                    while len(active) >= self._throttle.limit:
                        finished.clear()
                        await finished.wait()
                    if self._work.problem:
                        break
                    active.add(task := group.create_task(self._see_through(job)))
                    task.add_done_callback(forget)
        finally:
            closer.cancel()

    async def _see_through(self, job: Job) -> None:
        work = self._work
        try:
            await self._reading.verify(job.prompt)
            attempt = work.record.attempts(job.key) + 1
            while not await self._patiently(partial(self._ask, job, attempt)):
                attempt += 1
        except _StoppedError:
            return
        except RequestError as error:
            work.record.add_failure(job.key, str(error))
            self._failures_in_a_row += 1
            if self._failures_in_a_row == _FAILURES_IN_A_ROW:
                name = self._tariff.model
                work.stop(f"{_FAILURES_IN_A_ROW} requests in a row to {name} failed. {error}")
        except SSRError as error:
            work.record.add_failure(job.key, str(error))
            work.stop(str(error))
        work.on_done()

    async def _patiently(self, ask: Callable[[int], Awaitable[_T]]) -> _T:
        """Get a reply through passing faults. `ask` is told how many there have been."""
        faults = refusals = 0
        while True:
            try:
                return await ask(faults)
            except TransientError as error:
                # Being told to slow down is no fault, as long as other requests get through.
                if error.overloaded:
                    refusals += 1
                    self._check_still_served(error)
                else:
                    faults += 1
                if faults == _TRIES or refusals == _TRIES_WHEN_RATE_LIMITED:
                    raise
            delay = min(
                _FIRST_DELAY_SECONDS * 2 ** min(faults + refusals - 1, 9), _LONGEST_DELAY_SECONDS
            )
            with suppress(TimeoutError):
                await asyncio.wait_for(self._work.stopping.wait(), delay * random.uniform(0.5, 1))

    def _check_still_served(self, error: TransientError) -> None:
        if time.monotonic() - self._last_reply_at > _LONGEST_WAIT_SECONDS:
            raise SSRError(
                f"{self._tariff.model} has refused every request for "
                f"{duration(_LONGEST_WAIT_SECONDS)}. Try later, or check its rate limits. {error}"
            )

    async def _ask(self, job: Job, attempt: int, earlier_faults: int) -> bool:
        """Says whether the reply settles the job."""
        work, design = self._work, self._work.record.design
        async with self._throttle.turn():
            max_tokens = job.sampling.max_tokens + self._room_to_reason
            ceiling = self._tariff.ceiling(self._tariff.most_tokens(job.prompt), max_tokens)
            # A provider may bill more than its own rules allow for. Once seen, that is expected.
            held = max(ceiling, self._dearest)
            await self._hold(held, work.rating_ceiling)
            opinion = None
            try:
                if work.problem:
                    raise _StoppedError
                seed = sha256(f"{design.seed} {job.key} {attempt}".encode()).digest()[:7]
                sampling = replace(job.sampling, max_tokens=max_tokens)
                request = Request(job.prompt, sampling, int.from_bytes(seed))
                sent_at = time.monotonic()
                reply = await self._send(request, ceiling, earlier_faults)
                # Only answers set the pace: a probe's one token says little of how long they take.
                self._throttle.answered(time.monotonic() - sent_at)
                self._failures_in_a_row = 0
                screened, final = self._file(job, request, reply, ceiling, attempt)
                opinion = None if screened.excluded else screened.text
                return final
            finally:
                work.budget.release(held)
                if opinion:
                    work.on_opinion(job, opinion)
                else:
                    work.budget.release(work.rating_ceiling)

    async def _probe(self, prompt: Prompt, max_tokens: int) -> Reply | None:
        """A request that tests the server. It is charged like any other, but gives no answer."""
        design = self._work.record.design
        request = Request(prompt, Sampling(design.temperature, design.top_p, max_tokens), seed=0)
        try:
            return await self._patiently(partial(self._send_probe, request))
        except TransientError as error:
            # Every job that waits for this test would only fail it again in turn.
            raise SSRError(str(error)) from None
        except RequestError:
            return None

    async def _send_probe(self, request: Request, earlier_faults: int) -> Reply:
        work, tariff = self._work, self._tariff
        ceiling = tariff.ceiling(tariff.most_tokens(request.prompt), request.sampling.max_tokens)
        async with self._throttle.turn():
            await self._hold(ceiling)
            try:
                if work.problem:
                    raise _StoppedError
                reply = await self._send(request, ceiling, earlier_faults)
                counted = tariff.against_cap(reply.usage, ceiling)
                work.budget.spend(counted)
                work.record.add_charge(Charge(str(tariff.model), "check", reply.usage, counted))
                return reply
            finally:
                work.budget.release(ceiling)

    async def _hold(self, *amounts: float) -> None:
        try:
            await self._work.budget.hold(*amounts)
        except SSRError as error:
            self._work.stop(str(error))
            raise _StoppedError from None

    async def _send(self, request: Request, ceiling: float, earlier_faults: int) -> Reply:
        throttle, name = self._throttle, self._tariff.model
        sent_at, timeout = time.monotonic(), throttle.timeout(earlier_faults)
        try:
            try:
                async with asyncio.timeout(timeout):
                    reply = await self._respondent.respond(request)
            except TimeoutError:
                throttle.overloaded(sent_at)
                message = f"{name} gave no reply in {timeout:g} s. If it is slow, raise --timeout."
                raise TransientError(message, maybe_billed=True) from None
        except asyncio.CancelledError:
            if ceiling:
                self._count_as_lost(ceiling)
            raise
        except TransientError as error:
            if error.maybe_billed:
                self._count_as_lost(ceiling)
            if error.overloaded:
                throttle.overloaded(sent_at)
            if (wait := error.retry_after or 0) > _LONGEST_WAIT_SECONDS:
                raise SSRError(f"{name} asks for a wait of {duration(wait)}. {error}") from None
            throttle.pause(wait)
            raise
        self._last_reply_at = time.monotonic()
        return reply

    def _count_as_lost(self, ceiling: float) -> None:
        self._work.budget.spend(ceiling)
        self._work.record.add_charge(Charge(str(self._tariff.model), "lost", Usage(), ceiling))

    def _file(
        self, job: Job, request: Request, reply: Reply, ceiling: float, attempt: int
    ) -> tuple[Screened, bool]:
        work = self._work
        screened = work.screen(job, reply)
        if reply.ending == "repetition":
            screened = Screened(screened.text, "repetition")
        leaked_reasoning = screened.text != reply.text.strip()
        reasoned = reply.reasoned or reply.usage.reasoning_tokens or leaked_reasoning
        had_no_room = request.sampling.max_tokens == job.sampling.max_tokens
        if reply.ending == "cut_off" and had_no_room and (reasoned or not screened.text):
            # Some models can't stop reasoning, and it comes out of the answer's tokens.
            self._room_to_reason = _ROOM_TO_REASON
            screened = Screened(screened.text, "reasoning")
        final = not screened.excluded or attempt >= REPLIES_TO_A_KEY
        counted = self._tariff.against_cap(reply.usage, ceiling)
        charge = Charge(str(self._tariff.model), "answer", reply.usage, counted)
        work.budget.spend(charge.against_cap)
        if charge.against_cap > ceiling:
            self._dearest = max(self._dearest, charge.against_cap)
        work.record.add_reply(job, reply, screened, charge, attempt=attempt, final=final)
        return screened, final
