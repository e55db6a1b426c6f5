"""Asking for tasks in rounds: each round has those whose needs have been answered."""

import asyncio
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace

from ssr_panel.fieldwork.runner import Runner, Shared
from ssr_panel.fieldwork.tasks import Task
from ssr_panel.fieldwork.throttle import Throttle
from ssr_panel.models.pricing import Tariff
from ssr_panel.models.protocols import Respondent
from ssr_panel.progress import Watcher
from ssr_panel.record.answers import AnswerLog


@dataclass(frozen=True)
class Assignment:
    """What one model is to be asked."""

    respondent: Respondent
    tariff: Tariff
    tasks: Callable[[], Iterable[Task]]
    """The same at each call, with a task after those that it needs. There can be millions, so
    they are not kept."""


@dataclass
class _Owed:
    assignment: Assignment
    needs: dict[str, tuple[str, ...]] = field(default_factory=dict)
    """By the key of each task that has yet to be asked."""

    def take_ready(self, usable: set[str]) -> set[str]:
        ready = {key for key, needs in self.needs.items() if usable.issuperset(needs)}
        for key in ready:
            del self.needs[key]
        return ready


class Fieldwork:
    """Gets each answer that the record lacks. A task whose need is a non-answer is not asked."""

    def __init__(
        self,
        assignments: Sequence[Assignment],
        shared: Shared,
        watcher: Watcher,
        *,
        concurrency: int | None = None,
        timeout: float | None = None,
    ) -> None:
        self._shared, self._watcher = shared, watcher
        self._concurrency, self._timeout = concurrency, timeout
        self._owed = _find_owed(assignments, shared.log)
        self._throttles: list[Throttle] = []

    @property
    def respondents_to_ask(self) -> list[Respondent]:
        return [owed.assignment.respondent for owed in self._owed]

    @property
    def slowest_reply(self) -> float:
        return max((throttle.slowest for throttle in self._throttles), default=0.0)

    async def ask_all(self) -> None:
        log, asked = self._shared.log, 0
        total = sum(len(owed.needs) for owed in self._owed)

        def advance() -> None:
            nonlocal asked
            asked += 1
            self._watcher.advance(asked, total)

        if total:
            self._watcher.advance(0, total)
        while any(owed.needs for owed in self._owed) and not self._shared.problem:
            usable = log.answered_keys() - log.excluded_keys()
            ready = [(owed.assignment, owed.take_ready(usable)) for owed in self._owed]
            ready = [(assignment, keys) for assignment, keys in ready if keys]
            if not ready:
                # The rest need an answer that didn't come.
                if asked:
                    self._watcher.advance(asked, asked)
                return
            await self._ask_round(ready, advance)

    async def _ask_round(
        self, ready: Sequence[tuple[Assignment, set[str]]], advance: Callable[[], None]
    ) -> None:
        async with asyncio.TaskGroup() as asking:
            for assignment, keys in ready:
                respondent, tariff = assignment.respondent, assignment.tariff
                runner = Runner(self._shared, respondent, tariff, self._throttle(respondent))
                asking.create_task(runner.ask_all(self._in_order(assignment, keys), advance))

    def _throttle(self, respondent: Respondent) -> Throttle:
        pace = respondent.pace
        if self._concurrency:
            pace = replace(pace, first=self._concurrency, most=self._concurrency)
        throttle = Throttle(pace, timeout=self._timeout)
        self._throttles.append(throttle)
        return throttle

    def _in_order(self, assignment: Assignment, keys: set[str]) -> Iterator[Task]:
        # What failed before goes last, so that it can't stand in the way of the rest.
        failed = set(self._shared.log.failures())
        for wanted in filter(None, (keys - failed, keys & failed)):
            for task in assignment.tasks():
                if task.key in wanted:
                    wanted.remove(task.key)
                    yield task


def _find_owed(assignments: Sequence[Assignment], log: AnswerLog) -> list[_Owed]:
    if not assignments:
        return []
    answered, hopeless = log.answered_keys(), log.excluded_keys()
    found = []
    for assignment in assignments:
        owed = _Owed(assignment)
        for task in assignment.tasks():
            if task.key in answered:
                continue
            if hopeless.isdisjoint(task.needs):
                owed.needs[task.key] = task.needs
            else:
                hopeless.add(task.key)
        if owed.needs:
            found.append(owed)
    return found
