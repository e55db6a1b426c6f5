"""A run in progress: its locked folder, its loaded models, and the work between them."""

import asyncio
from collections.abc import Iterator
from contextlib import AsyncExitStack, contextmanager
from dataclasses import dataclass, field, replace
from itertools import count, product
from pathlib import Path

from ssr_panel.analysis.findings import Findings, find
from ssr_panel.errors import InputError, SSRError
from ssr_panel.fieldwork.budget import Budget
from ssr_panel.fieldwork.runner import Fieldwork, Runner
from ssr_panel.fieldwork.throttle import Throttle
from ssr_panel.models.catalog import open_embedder, open_respondent
from ssr_panel.models.pricing import Tariff
from ssr_panel.models.protocols import Embedder, Reply, Respondent
from ssr_panel.progress import Watcher, watching
from ssr_panel.rating.direct import screen_rating
from ssr_panel.rating.foreign import LanguageGuard
from ssr_panel.rating.prompts import build_prompt, follow_up_prompt
from ssr_panel.rating.screening import screen
from ssr_panel.record import database
from ssr_panel.record.rows import Job, Screened
from ssr_panel.record.store import Record, design_with_results
from ssr_panel.report.wording import describe_panel
from ssr_panel.runs.calibration_prefix import (
    OtherPrefixError,
    check_prefixes,
    prefixes_of_ratings,
)
from ssr_panel.runs.options import Options
from ssr_panel.runs.plan import all_jobs, jobs_for
from ssr_panel.runs.rating_desk import RatingDesk
from ssr_panel.runs.result import (
    ANSWERS,
    REPORT,
    SUMMARY,
    Result,
    gather,
    store_analysis,
    stored_analysis,
    write_files,
)
from ssr_panel.runs.servers import require_same_servers
from ssr_panel.runs.sound_scale import require_sound_scale
from ssr_panel.runs.themes import themes_of_run
from ssr_panel.study.design import Design

_WORTH_A_NOTE = 300
_SECONDS_TO_FINISH = 10.0
_STOPPED = "The run was stopped."


class NothingRatedError(SSRError):
    """A run ended without one rated answer. `result` has its counts."""

    def __init__(self, result: Result) -> None:
        super().__init__(result.problem or "")
        self.result = result


@contextmanager
def open_run(
    design: Design,
    folder: Path,
    options: Options,
    *,
    is_survey: bool = True,
    checks_scales: bool = True,
) -> Iterator["OpenRun"]:
    if not (folder / database.FILE_NAME).exists():
        for name in (REPORT, SUMMARY, ANSWERS):
            if (folder / name).exists():
                raise InputError(
                    f"{folder} is not a run folder, and its {name} would be replaced. Choose "
                    "another folder with --out."
                )
    with watching(options.progress) as watcher:
        url, images = options.base_url, bool(design.images)
        respondents = [
            open_respondent(model, images=images, base_url=url, watcher=watcher)
            for model in design.models
        ]
        embedder = open_embedder(design.embedder, base_url=url, watcher=watcher)
        guard = LanguageGuard(design.language, embedder, design.embedder)
        for item in design.items if design.uses_embedder else ():
            guard.check_anchors(item.anchors)
        _check_prompts(design, respondents, "The concept" if is_survey else "The prompt for")
        if checks_scales:
            _check_scales(design, watcher)
        with database.writing(folder) as connection:
            earlier = design_with_results(connection)
            if earlier and not is_survey and earlier.title != design.title:
                raise InputError(f"{folder} holds the study '{earlier.title}'. Give another --run.")
            require_same_servers(connection, design, options)
            record = Record.begin(connection, design, all_jobs(design))
            record.note_attempt(options.max_cost)
            try:
                if design.corrections and record.will_grow():
                    check_prefixes(design, [embedder.prefix] * len(design.items))
                elif design.corrections:
                    check_prefixes(design, prefixes_of_ratings(record))
                if is_survey:
                    watcher.begin(describe_panel(design.panel))
                for tariff in map(Tariff.of, design.models):
                    if tariff.caveat:
                        watcher.note(tariff.caveat)
                owing = {*record.unanswered(), *record.unanswered(follow_ups=True)}
                if owing and design.uses_embedder:
                    embedder.load()
                for model in owing:
                    respondents[model].load()
                models = respondents, embedder, guard
                yield OpenRun(record, folder, options, watcher, *models, bool(earlier))
            except OtherPrefixError:
                if earlier:
                    record = Record.begin(connection, earlier, all_jobs(earlier))
                raise
            finally:
                # A mistyped model must not put an empty report in the place of a finished one.
                if earlier and not record.has_results():
                    Record.begin(connection, earlier, all_jobs(earlier))


def _check_scales(design: Design, watcher: Watcher) -> None:
    for at, item in enumerate(design.questions):
        try:
            require_sound_scale(
                item.anchors,
                item.labels,
                embedder=design.embedder,
                language=design.language,
                watcher=watcher,
            )
        except InputError as error:
            place = f"The question '{item.name}'"
            raise InputError(str(error), place=place, location=("questions", at)) from None


def _check_prompts(design: Design, respondents: list[Respondent], kind: str) -> None:
    for respondent, item, stimulus in product(respondents, design.items, design.stimuli):
        try:
            respondent.check(build_prompt(design, design.panel.personas[0], item, stimulus))
        except InputError as error:
            raise InputError(f"{kind} '{stimulus.label}': {error}") from None


@dataclass
class OpenRun:
    record: Record
    folder: Path
    options: Options
    watcher: Watcher
    respondents: list[Respondent]
    embedder: Embedder
    guard: LanguageGuard
    has_earlier_results: bool
    stopped_by: str | None = None
    _fieldwork: Fieldwork | None = None
    _throttles: list[Throttle] = field(default_factory=list)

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
        self.stopped_by = self.stopped_by or _STOPPED
        is_hosted = any(respondent.pace.timeout for respondent in self.respondents)
        if self._fieldwork and is_hosted:
            self._fieldwork.stop(_STOPPED)
            slowest = max((throttle.slowest for throttle in self._throttles), default=0.0)
            self.watcher.note("Waiting for the answers in flight. Stop again to drop them.")
            await asyncio.wait([working], timeout=max(_SECONDS_TO_FINISH, 2 * slowest))

    async def _work(self) -> None:
        budget = Budget(self.options.max_cost, self.record.spent_against_cap())
        desk = RatingDesk(self.record, self.embedder, self.guard, budget)
        async with AsyncExitStack() as stack:
            for respondent in self.respondents:
                stack.push_async_callback(respondent.aclose)
            try:
                await desk.forget_unlike_ratings()
                await desk.rate_backlog()
                for follow_ups in (False, True):
                    owed = self.record.unanswered(follow_ups=follow_ups)
                    if owed and not self.stopped_by:
                        if not follow_ups:
                            await desk.embed_anchors()
                        await self._ask_and_rate(owed, budget, desk)
                        # Two questions can share an answer and still rate it on different scales.
                        await desk.rate_backlog()
            except SSRError as error:
                self.stopped_by = self.stopped_by or str(error)
            except ExceptionGroup as group:
                raise _first_leaf(group) from None

    async def _ask_and_rate(
        self, owed: dict[int, set[str]], budget: Budget, desk: RatingDesk
    ) -> None:
        total, done = sum(map(len, owed.values())), count(1)
        work = self._fieldwork = Fieldwork(
            self.record,
            budget,
            self._screen,
            rating_ceiling=desk.ceiling,
            on_opinion=desk.take,
            on_done=lambda: self.watcher.advance(next(done), total),
        )
        asking_ended = asyncio.Event()

        async def rate() -> None:
            try:
                await desk.rate_arrivals(asking_ended)
            except SSRError as error:
                work.stop(str(error))

        self.watcher.advance(0, total)
        async with asyncio.TaskGroup() as rating:
            rating.create_task(rate())
            async with asyncio.TaskGroup() as asking:
                for model, keys in owed.items():
                    asking.create_task(self._runner(model, work).ask_all(self._jobs(model, keys)))
            asking_ended.set()
            if desk.waiting > _WORTH_A_NOTE:
                self.watcher.note(f"Rating the last {desk.waiting:,} answers.")
        self.stopped_by, self._fieldwork = work.problem, None

    def _runner(self, model: int, work: Fieldwork) -> Runner:
        respondent, most = self.respondents[model], self.options.concurrency
        pace = replace(respondent.pace, first=most, most=most) if most else respondent.pace
        throttle = Throttle(pace, timeout=self.options.timeout)
        self._throttles.append(throttle)
        return Runner(work, respondent, Tariff.of(self.record.design.models[model]), throttle)

    def _jobs(self, model: int, owed: set[str]) -> Iterator[Job]:
        # What failed before goes last, so that it can't stand in the way of the rest.
        failed, items = self.record.failed_keys(), self.record.design.items
        for keys in filter(None, (owed - failed, owed & failed)):
            for job in jobs_for(self.record.design, model):
                if job.key in keys:
                    keys.remove(job.key)
                    if job.source:
                        item, said = items[job.cell.question], self.record.text_of(job.source)
                        job = replace(job, prompt=follow_up_prompt(item, said))
                    yield job

    def _screen(self, job: Job, reply: Reply) -> Screened:
        if job.cell.method == "ssr":
            return screen(reply)
        return screen_rating(reply, self.record.design.items[job.cell.question])

    def _find_themes(self, findings: Findings) -> None:
        if findings.rankings[0][0].method != "ssr" or not findings.tally.rated:
            return
        try:
            themes = themes_of_run(findings, self.record.outcomes(), self.watcher)
        except SSRError as error:
            self.watcher.note(f"The report has no themes. {error}")
        else:
            store_analysis(self.record, findings, "themes", themes)

    def publish(self, findings: Findings | None = None) -> Result:
        result = gather(self.record, self.folder, self.stopped_by, findings=findings)
        if result.answers.rated or not self.has_earlier_results:
            write_files(self.record, result)
        return result

    def finish(self) -> Result:
        findings = find(self.record.design, self.record.outcomes())
        if not stored_analysis(self.record, findings, "themes"):
            self._find_themes(findings)
        result = self.publish(findings)
        self.record.note_attempt(self.options.max_cost, result.problem)
        if not result.answers.rated:
            raise NothingRatedError(result)
        if result.problem:
            self.watcher.note(f"The run is incomplete. {result.problem}")
        return result


def _first_leaf(error: Exception) -> Exception:
    return _first_leaf(error.exceptions[0]) if isinstance(error, ExceptionGroup) else error
