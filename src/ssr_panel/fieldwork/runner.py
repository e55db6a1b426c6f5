"""The runner: asks one model for its missing answers, and records each as it arrives."""

import asyncio
import random
import time
from collections.abc import Awaitable, Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial
from hashlib import sha256
from typing import Protocol, TypeVar

from ssr_panel.errors import Message, Setting, SSRError
from ssr_panel.fieldwork.budget import Budget
from ssr_panel.fieldwork.reading import ReadingCheck
from ssr_panel.fieldwork.tasks import Task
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
from ssr_panel.record.answers import AnswerLog
from ssr_panel.record.rows import Charge, Screened

REPLIES_TO_A_KEY = 3
_TRIES, _TRIES_WHEN_RATE_LIMITED = 7, 50
_FIRST_DELAY_SECONDS, _LONGEST_DELAY_SECONDS = 0.25, 15.0
_LONGEST_WAIT_SECONDS = 300
_FAILURES_IN_A_ROW = 20
_ROOM_TO_REASON = 4_000

_T = TypeVar("_T")


class Recipient(Protocol):
    """Does more with each answer as it arrives, at a cost."""

    @property
    def reserve(self) -> float:
        """Held with each request, so that an answer that was paid for can also be used."""

    def take(self, task: Task, text: str) -> None:
        """Takes over the hold of `reserve`, and must release it."""


@dataclass
class Shared:
    """What the runners of all models share."""

    log: AnswerLog
    budget: Budget
    seed: int = 1
    """With a task's key, it gives the request's own seed."""
    recipient: Recipient | None = None
    judge: Callable[[Screened], Screened] | None = None
    """Excludes a reply that is no opinion."""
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
        self, shared: Shared, respondent: Respondent, tariff: Tariff, throttle: Throttle
    ) -> None:
        self._shared, self._respondent = shared, respondent
        self._tariff, self._throttle = tariff, throttle
        self._room_to_reason = respondent.room_to_reason
        self._reading = ReadingCheck(tariff.model, self._probe)
        self._dearest = 0.0
        self._failures_in_a_row = 0
        self._last_reply_at = time.monotonic()

    async def ask_all(self, tasks: Iterable[Task], on_done: Callable[[], None]) -> None:
        """The answers that the tasks need must be in the record."""
        active: set[asyncio.Task[None]] = set()
        finished = asyncio.Event()

        def forget(asking: asyncio.Task[None]) -> None:
            active.discard(asking)
            finished.set()

        closer = asyncio.create_task(self._shared.stopping.wait())
        closer.add_done_callback(lambda _: self._throttle.close())
        try:
            async with asyncio.TaskGroup() as group:
                for task in tasks:
                    # A task that waits to be retried keeps its place, which spares a sick server.
                    while len(active) >= self._throttle.limit:
                        finished.clear()
                        await finished.wait()
                    if self._shared.problem:
                        break
                    asking = group.create_task(self._see_through(task, on_done))
                    active.add(asking)
                    asking.add_done_callback(forget)
        finally:
            closer.cancel()

    async def _see_through(self, task: Task, on_done: Callable[[], None]) -> None:
        shared = self._shared
        try:
            needed = [shared.log.answer(key) for key in task.needs]
            prompt = task.prompt_from([answer.text for answer in needed if answer])
            await self._reading.verify(prompt, task.sampling)
            attempt = shared.log.attempts(task.key) + 1
            while not await self._patiently(partial(self._ask, task, prompt, attempt)):
                attempt += 1
        except _StoppedError:
            return
        except RequestError as error:
            shared.log.add_failure(task.key, error.message)
            self._failures_in_a_row += 1
            if self._failures_in_a_row == _FAILURES_IN_A_ROW:
                failed = f"{_FAILURES_IN_A_ROW} requests in a row to {self._tariff.model} failed. "
                shared.stop(Message(failed, error.message))
        except SSRError as error:
            shared.log.add_failure(task.key, error.message)
            shared.stop(error.message)
        on_done()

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
            doublings = min(faults + refusals - 1, 9)
            delay = min(_FIRST_DELAY_SECONDS * 2**doublings, _LONGEST_DELAY_SECONDS)
            with suppress(TimeoutError):
                await asyncio.wait_for(self._shared.stopping.wait(), delay * random.uniform(0.5, 1))

    def _check_still_served(self, error: TransientError) -> None:
        if time.monotonic() - self._last_reply_at > _LONGEST_WAIT_SECONDS:
            raise SSRError(
                f"{self._tariff.model} has refused every request for "
                f"{duration(_LONGEST_WAIT_SECONDS)}.",
                Message("Try later, or check its rate limits. ", error.message),
            )

    async def _ask(self, task: Task, prompt: Prompt, attempt: int, earlier_faults: int) -> bool:
        """Says whether the reply settles the task."""
        shared, recipient = self._shared, self._shared.recipient
        async with self._throttle.turn():
            max_tokens = task.sampling.max_tokens + self._room_to_reason
            ceiling = self._tariff.ceiling(self._tariff.most_tokens(prompt), max_tokens)
            # A provider may bill more than its own rules allow for. Once seen, that is expected.
            held = max(ceiling, self._dearest)
            reserve = recipient.reserve if recipient else 0.0
            await self._hold(held, reserve)
            answer = None
            try:
                if shared.problem:
                    raise _StoppedError
                luck = task.luck or task.key
                seed = sha256(f"{shared.seed} {luck} {attempt}".encode()).digest()[:7]
                sampling = replace(task.sampling, max_tokens=max_tokens)
                request = Request(prompt, sampling, int.from_bytes(seed))
                sent_at = time.monotonic()
                reply = await self._send(request, ceiling, earlier_faults)
                # Only answers set the pace: a probe's one token says little of how long they take.
                self._throttle.answered(time.monotonic() - sent_at)
                self._failures_in_a_row = 0
                screened, final = self._store(task, request, reply, ceiling, attempt)
                answer = None if screened.excluded else screened.text
                return final
            finally:
                shared.budget.release(held)
                if recipient and answer:
                    recipient.take(task, answer)
                else:
                    shared.budget.release(reserve)

    async def _probe(self, prompt: Prompt, sampling: Sampling) -> Reply | None:
        """A request that tests the server. It is charged like any other, but gives no answer."""
        try:
            return await self._patiently(partial(self._send_probe, Request(prompt, sampling, 0)))
        except TransientError as error:
            # Every task that waits for this test would only fail it again in turn.
            raise SSRError(error.cause, error.fix) from None
        except RequestError:
            return None

    async def _send_probe(self, request: Request, earlier_faults: int) -> Reply:
        shared, tariff = self._shared, self._tariff
        ceiling = tariff.ceiling(tariff.most_tokens(request.prompt), request.sampling.max_tokens)
        async with self._throttle.turn():
            await self._hold(ceiling)
            try:
                if shared.problem:
                    raise _StoppedError
                reply = await self._send(request, ceiling, earlier_faults)
                counted = tariff.against_cap(reply.usage, ceiling)
                shared.budget.spend(counted)
                shared.log.add_charge(Charge(str(tariff.model), "check", reply.usage, counted))
                return reply
            finally:
                shared.budget.release(ceiling)

    async def _hold(self, *amounts: float) -> None:
        try:
            await self._shared.budget.hold(*amounts)
        except SSRError as error:
            self._shared.stop(error.message)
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
                raise TransientError(
                    f"{name} gave no reply in {timeout:g} s.",
                    Message("If it is slow, raise ", Setting("timeout"), "."),
                    maybe_billed=True,
                ) from None
        except asyncio.CancelledError:
            if ceiling:
                self._count_as_lost(ceiling)
            raise
        except TransientError as error:
            if error.maybe_billed:
                self._count_as_lost(ceiling)
            if error.overloaded:
                throttle.overloaded(sent_at)
            wait = error.retry_after or 0
            if wait > _LONGEST_WAIT_SECONDS:
                asks = f"{name} asks for a wait of {duration(wait)}. "
                raise SSRError(Message(asks, error.cause), error.fix) from None
            throttle.pause(wait)
            raise
        self._last_reply_at = time.monotonic()
        return reply

    def _count_as_lost(self, ceiling: float) -> None:
        self._shared.budget.spend(ceiling)
        self._shared.log.add_charge(Charge(str(self._tariff.model), "lost", Usage(), ceiling))

    def _screen(self, task: Task, request: Request, reply: Reply) -> Screened:
        screened = task.screen(reply)
        if reply.ending == "repetition":
            return Screened(screened.text, "repetition")
        leaked_reasoning = screened.text != reply.text.strip()
        reasoned = reply.reasoned or reply.usage.reasoning_tokens or leaked_reasoning
        had_no_room = request.sampling.max_tokens == task.sampling.max_tokens
        if reply.ending == "cut_off" and had_no_room and (reasoned or not screened.text):
            # Some models can't stop reasoning, and it comes out of the answer's tokens.
            self._room_to_reason = _ROOM_TO_REASON
            return Screened(screened.text, "reasoning")
        if task.is_opinion and self._shared.judge and not screened.excluded:
            return self._shared.judge(screened)
        return screened

    def _store(
        self, task: Task, request: Request, reply: Reply, ceiling: float, attempt: int
    ) -> tuple[Screened, bool]:
        """The screened reply, and whether it is the task's final one."""
        screened = self._screen(task, request, reply)
        final = not screened.excluded or attempt >= REPLIES_TO_A_KEY
        counted = self._tariff.against_cap(reply.usage, ceiling)
        self._shared.budget.spend(counted)
        if counted > ceiling:
            self._dearest = max(self._dearest, counted)
        self._shared.log.add_reply(
            task.key,
            prompt=request.prompt,
            labels=task.labels,
            reply=reply,
            screened=screened,
            charge=Charge(str(self._tariff.model), "answer", reply.usage, counted),
            attempt=attempt,
            final=final,
        )
        return screened, final
