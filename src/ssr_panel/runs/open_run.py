"""A study's run in progress: its checks, its locked folder, and the results that it leaves."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from threading import Event

from ssr_panel.analysis.findings import Findings, find
from ssr_panel.errors import InputError, Message, Setting, SSRError
from ssr_panel.fieldwork.budget import Budget
from ssr_panel.fieldwork.rounds import Assignment
from ssr_panel.models.catalog import open_embedder, open_respondent, open_tuned
from ssr_panel.models.names import parse_name
from ssr_panel.models.pricing import Tariff
from ssr_panel.models.protocols import Embedder, Respondent, Tuned
from ssr_panel.progress import Watcher, watching
from ssr_panel.rating.foreign import LanguageGuard
from ssr_panel.rating.methods import Embedding
from ssr_panel.record import database
from ssr_panel.record.answers import AnswerLog
from ssr_panel.record.store import Record
from ssr_panel.report.wording import describe_panel
from ssr_panel.runs.calibration_prefix import OtherPrefixError, check_prefixes, prefixes_of_ratings
from ssr_panel.runs.concept_texts import with_text_terms
from ssr_panel.runs.job import Job, Rating, opinion_judge
from ssr_panel.runs.options import Options
from ssr_panel.runs.plan import Plan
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
from ssr_panel.runs.themes import code_answers
from ssr_panel.study.defaults import EDITIONS
from ssr_panel.study.design import Design


class NothingRatedError(SSRError):
    """A run ended without one rated answer. `result` has its counts."""

    def __init__(self, result: Result) -> None:
        super().__init__(result.problem or "")
        self.result = result


@dataclass
class OpenRun:
    record: Record
    folder: Path
    job: Job
    options: Options
    watcher: Watcher
    has_earlier_results: bool
    stopping: Event = field(default_factory=Event)
    """Another thread can set it, to stop `finish`."""

    def publish(self, findings: Findings | None = None) -> Result:
        result = gather(self.record, self.folder, self.job.stopped_by, findings=findings)
        if result.answers.rated or not self.has_earlier_results:
            write_files(self.record, result)
        return result

    def finish(self) -> Result:
        findings = find(self.record.design, self.record.outcomes())
        try:
            self._code(findings)
        finally:
            # However coding ends, the ratings stand.
            result = self.publish(findings)
        self.record.notes.add_attempt(self.options.max_cost, result.problem)
        if not result.answers.rated:
            raise NothingRatedError(result)
        if result.problem:
            self.watcher.note(Message("The run is incomplete. ", result.problem))
        return result

    def _code(self, findings: Findings) -> None:
        record, design = self.record, self.record.design
        if not self._needs_coding(findings):
            return
        last_coder = record.notes.latest_of_any("coder")
        last = record.codes.coding(int(last_coder)) if last_coder else None
        kept = last.frame if last and last.is_kept and last.frame.codes else None
        given = design.frame or kept
        try:
            coder = code_answers(
                record,
                findings,
                given,
                model=design.models[0],
                options=self.options,
                watcher=self.watcher,
                stopping=self.stopping,
                is_kept=given is not None and given is kept,
            )
        except SSRError as error:
            cause = Message("The answers were rated, but not coded. ", error.message)
            self.watcher.note(
                Message(cause, "\n`ssr code` codes a run, and asks the panel nothing.")
            )
        else:
            store_analysis(record, findings, "coder", coder)

    def _needs_coding(self, findings: Findings) -> bool:
        record, design = self.record, self.record.design
        # What stopped the answers, such as the cap, would stop the coding too.
        if self.job.stopped_by or not findings.tally.rated:
            return False
        if not findings.rankings[0][0].traits.in_words:
            return False
        if self.job.asks:
            return True
        coder = stored_analysis(record, findings, "coder")
        coding = record.codes.coding(coder) if coder else None
        if design.frame:
            return not coding or coding.given != design.frame
        if coding:
            # The study named a frame, and no longer does.
            return coding.given is not None and not coding.is_kept
        if stored_analysis(record, findings, "themes"):
            return False
        if not EDITIONS[design.defaults].codes_stored_answers:
            self.watcher.note("These results have no themes. `ssr code` finds them.")
            return False
        return True


@contextmanager
def open_run(design: Design, folder: Path, options: Options) -> Iterator[OpenRun]:
    """Check what can be checked, lock the folder, store the plan, and load the models."""
    _check_folder(folder)
    with watching(options.progress) as watcher:
        design = with_text_terms(design, watcher)
        plan = Plan(design, options.methods_of(design))
        url, images = options.base_url, bool(design.images)
        respondents = [
            open_respondent(model, images=images, base_url=url, watcher=watcher)
            for model in design.models
        ]
        embedder = open_embedder(design.embedder, base_url=url, watcher=watcher)
        guard = LanguageGuard(design.language, embedder, design.embedder)
        _check_prompts(plan, respondents)
        _check_scales(design, guard, watcher)

        with database.writing(folder) as connection:
            names = [*(model.name for model in design.models), design.embedder]
            require_same_servers(connection, names, options)
            budget = Budget(options.max_cost, AnswerLog(connection).spent_against_cap())
            tuned = open_tuned(design.embedder, watcher)
            desk = _desk_for(plan, connection, budget, embedder, guard, tuned)
            with _planned(connection, plan, desk) as (record, has_earlier_results):
                record.notes.add_attempt(options.max_cost)
                is_complete = record.is_complete()
                if design.corrections and is_complete:
                    check_prefixes(design, prefixes_of_ratings(record))
                elif design.corrections:
                    check_prefixes(design, [embedder.prefix] * len(design.items))

                watcher.begin(describe_panel(design.panel))
                assignments = _assignments(plan, respondents, watcher)
                job = Job(
                    [] if is_complete else assignments,
                    record.answers,
                    budget,
                    options=options,
                    watcher=watcher,
                    rating=None if is_complete else Rating(desk, record.unrated),
                    seed=design.seed,
                    open_judge=partial(opinion_judge, design.language, watcher),
                )
                job.load()
                yield OpenRun(record, folder, job, options, watcher, has_earlier_results)


@contextmanager
def _planned(
    connection: database.Connection, plan: Plan, desk: RatingDesk
) -> Iterator[tuple[Record, bool]]:
    """The record under the new plan, and whether it had results before.

    A study that can't run, as with a mistyped model, must not take the place of a finished one.
    """
    earlier = Record.find(connection)
    has_results = earlier is not None and earlier.has_results()
    fallback = earlier if earlier and has_results and earlier.design != plan.design else None
    if fallback:
        fallback.set_aside()
    record = Record.begin(connection, plan.design, plan.rows(desk.scorer_ids))
    is_refused = False
    try:
        yield record, has_results
    except OtherPrefixError:
        is_refused = True
        raise
    finally:
        if fallback and (is_refused or not record.has_results()):
            fallback.restore()


def _desk_for(
    plan: Plan,
    connection: database.Connection,
    budget: Budget,
    embedder: Embedder,
    guard: LanguageGuard,
    tuned: Tuned | None,
) -> RatingDesk:
    design = plan.design
    name = parse_name(design.embedder)
    desk = RatingDesk(
        connection, budget, embedder, embedder_name=name, max_tokens=design.max_tokens
    )
    embedding = Embedding(desk.embedder, design.embedder, design.mapping, guard, tuned)
    for item in design.questions:
        for method in plan.methods:
            desk.add_scorer(
                method.scorer(item, embedding),
                question=item.name,
                method=method.traits.name,
                embeds=method.traits.uses_embedder,
            )
    return desk


def _assignments(
    plan: Plan, respondents: Sequence[Respondent], watcher: Watcher
) -> list[Assignment]:
    assignments = []
    for model, respondent in enumerate(respondents):
        tariff = Tariff.of(plan.design.models[model])
        if tariff.caveat:
            watcher.note(tariff.caveat)
        assignments.append(Assignment(respondent, tariff, partial(plan.tasks, model)))
    return assignments


def _check_folder(folder: Path) -> None:
    if (folder / database.FILE_NAME).exists():
        return
    for name in (REPORT, SUMMARY, ANSWERS):
        if (folder / name).exists():
            raise InputError(
                f"{folder} is not a run folder, and its {name} would be replaced.",
                Message("Choose another folder with ", Setting("out"), "."),
            )


def _check_prompts(plan: Plan, respondents: Sequence[Respondent]) -> None:
    for model, respondent in enumerate(respondents):
        for interview, task in plan.tasks_of_first_persona(model):
            try:
                if task.labels.sample == 1:
                    respondent.check(task.outline)
            except InputError as error:
                raise error.within(f"The concept '{interview.stimulus.label}'") from None


def _check_scales(design: Design, guard: LanguageGuard, watcher: Watcher) -> None:
    for place, item in enumerate(design.questions):
        if design.uses_embedder:
            guard.check_anchors(item.anchors)
        try:
            require_sound_scale(
                item.anchors,
                item.labels if item.has_own_labels else None,
                embedder=design.embedder,
                language=design.language,
                watcher=watcher,
            )
        except InputError as error:
            raise error.within(f"The question '{item.name}'", ("questions", place)) from None
