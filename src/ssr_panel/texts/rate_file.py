"""Rate a column of a file, and write its rows back with their ratings."""

import os
import sys
from collections.abc import Iterable, Sequence
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Unpack

from ssr_panel.analysis.summary import Floats
from ssr_panel.errors import InputError, Message, Setting, SSRError
from ssr_panel.files import expand_home
from ssr_panel.progress import watching
from ssr_panel.runs.options import Options, RunOptions
from ssr_panel.study.language import ENGLISH, language_code
from ssr_panel.study.scales import Scale
from ssr_panel.tables.cells import shown, tidy, unrounded
from ssr_panel.tables.opening import STANDARD_INPUT, open_table
from ssr_panel.tables.source import Source
from ssr_panel.tables.surveymonkey import with_answers_joined
from ssr_panel.texts.outputs import check_outputs
from ssr_panel.texts.rated_rows import Batches, RatedFile, RowsToRate
from ssr_panel.texts.rater import Rater, ScaleSource, as_scale
from ssr_panel.texts.ratings import Ratings, check_groups_for_themes, human_points
from ssr_panel.texts.respondent_rows import RespondentRows
from ssr_panel.texts.streaming import Batch, rated_batches, write_and_summarise
from ssr_panel.texts.summary import Summary
from ssr_panel.texts.text_column import USUAL_NAMES, header_notes, text_column

if TYPE_CHECKING:
    from ssr_panel.texts.code_texts import CodingPlan, FrameSource

_Path = str | os.PathLike[str]
_MOST_GROUP_COLUMNS = 2


def rate_file(
    file: str | os.PathLike[str],
    scale: ScaleSource = "purchase_intent",
    *,
    column: str | None = None,
    sheet: str | None = None,
    ask: str | None = None,
    by: str | Sequence[str] | None = None,
    weight: str | None = None,
    out: str | os.PathLike[str] | None = None,
    run: str | os.PathLike[str] | None = None,
    report: _Path | Sequence[_Path] = (),
    themes: bool = False,
    frame: "FrameSource | None" = None,
    coded: str | None = None,
    save_frame: _Path | None = None,
    human: str | None = None,
    labels: Sequence[str] = (),
    missing: Sequence[str] = (),
    reverse: bool | None = None,
    **options: Unpack[RunOptions],
) -> Summary:
    """What `ssr rate` does. `-` stands for standard input, or as `out` for standard output.

    Args:
        file: A table, or plain lines.
        scale: A built-in scale's name, a scale file or table, or a `Scale`.
        column: The column of texts. By default the only one, or the one named `text`.
        sheet: A workbook's sheet. By default, the one that has the columns.
        ask: In place of `column`, a question to a model, with columns' names in braces.
        by: The column to summarise by, or two.
        weight: The column of weights.
        out: Where to write every row with its rating. The extension picks the format.
        run: The folder that keeps a language model's replies. By default it is beside the file:
            NAME-ask with `ask`, and else NAME-codes.
        report: Where to write the results as a page (.html) or a workbook (.xlsx), or both.
        themes: Whether to find a code frame in the texts, and apply it.
        frame: A code frame to apply, in place of finding one.
        coded: A column with your own codes for some rows, to learn from.
        save_frame: Where to write the frame, with all that it learned.
        human: A column with people's ratings of a random sample of the rows, to calibrate from.
        labels, missing, reverse: How that column is read, as for `validate`.
        **options: As for `run`.

    Returns:
        Each group's results. The rows go to `out`: to have them as arrays, use `Rater`.
    """
    chosen, path = Options(**options), expand_home(file)
    target = None if out is None else expand_home(out)
    language = language_code(chosen.language or ENGLISH)
    by = [by] if isinstance(by, str) and by else list(by or ())
    one_or_more = [report] if isinstance(report, str | os.PathLike) else report
    reports = [expand_home(each) for each in one_or_more]
    frame_target = expand_home(save_frame) if save_frame else None
    is_coding = bool(themes or frame or coded or save_frame)
    _check_asking(ask, column, run, chosen, is_coding=is_coding)
    _check_calibrating(human, chosen, has_coding=bool(labels or missing) or reverse is not None)
    check_outputs(target, reports, frame_target, file=path, scale=scale, frame=frame)
    loaded_scale = as_scale(scale, language)
    groups = [part.strip() for name in by for part in (name, *name.split(","))]
    expected = [*_text_columns(ask, column), *groups, *filter(None, (weight, human, coded))]
    folder = _run_folder(run, path, "codes" if ask is None else "ask")

    with ExitStack() as stack:
        source = stack.enter_context(
            open_table(
                path, expected=expected, encoding=chosen.encoding, language=language, sheet=sheet
            )
        )
        by = _group_columns(source, by)
        for question in filter(None, (column, *by, human)):
            source = with_answers_joined(source, question)
        text_index = text_column(source, column) if ask is None else 0
        job = _Job(
            source, by, weight, target, loaded_scale, with_answers=bool(ask), with_codes=is_coding
        )
        job.notes += header_notes(source, column)
        given = job.human_points(human, labels, missing, reverse) if human else None
        plan = job.coding_plan(frame, coded, folder, chosen) if is_coding else None

        if ask is not None:
            ratings = _judged(job.rows.source, ask, loaded_scale, folder, chosen)
        else:
            rater = _rater(loaded_scale, language, chosen)
            with watching(chosen.progress, rating=True) as watcher:
                batches = rated_batches(rater, job.rows, text_index, watcher)
                # Only a calibration and codes need all the ratings in memory at once.
                if not (given or plan):
                    return _saved(job.stream(batches, rater), source, reports)
                ratings = Ratings.join(part for _, part in batches)

        ratings = replace(job.grouped(ratings), language=language)
        if given:
            points, notes = given
            ratings = ratings.calibrated_on(points, notes, check_direction=reverse is None)
        if plan:
            try:
                ratings = _coded(ratings, plan, chosen)
            except KeyboardInterrupt:
                job.finish(ratings)
                raise
        return _saved(job.finish(ratings), source, reports, frame_target)


class _Job:
    """An open file, checked and ready to be rated, and the output that its rows go to."""

    def __init__(
        self,
        source: Source,
        by: Sequence[str],
        weight: str | None,
        target: Path | None,
        scale: Scale,
        *,
        with_answers: bool,
        with_codes: bool,
    ) -> None:
        self._by, self._weight, self._scale = by, weight, scale
        self.notes: list[str] = []
        self._respondents = RespondentRows(source)
        self.rows = RowsToRate(self._respondents.people, by, weight)
        every_row = RowsToRate(source, (), None) if self._respondents.left_out else self.rows
        self._output = RatedFile(
            every_row, target, scale.points, with_answers=with_answers, with_codes=with_codes
        )

    def grouped(self, ratings: Ratings) -> Ratings:
        if not self._by:
            return ratings
        parts = {name: self.rows.column(name) for name in self._by}
        return replace(ratings, by=self.rows.groups_of(self.rows.cells()), parts_of_by=parts)

    def coding_plan(
        self, frame: "FrameSource | None", coded: str | None, folder: Path, options: Options
    ) -> "CodingPlan":
        from ssr_panel.texts.code_texts import CodingPlan

        check_groups_for_themes(self.rows.grouping)
        source, cells = self.rows.source, None
        if coded:
            column = source.index(coded)
            cells = [(source.at(line), tidy(row[column])) for line, row in source.rows()]
        return CodingPlan.of(frame, cells, folder, options)

    def human_points(
        self, name: str, labels: Sequence[str], missing: Sequence[str], reverse: bool | None
    ) -> tuple[Floats, list[str]]:
        column = self.rows.source.index(name)
        # A few distinct ratings fill the whole column, so interning them saves memory.
        cells = [sys.intern(str(unrounded(shown(row[column])))) for row in self.rows.cells()]
        codes = self.rows.source.codes.get(column)
        return human_points(
            cells, self._scale, labels=labels, missing=missing, reverse=reverse, codes=codes
        )

    def stream(self, batches: Iterable[Batch], rater: Rater) -> Summary:
        """Write and summarise ratings as they come."""
        summary = write_and_summarise(batches, self.rows, self._write, rater)
        return self._with_notes(summary)

    def finish(self, ratings: Ratings) -> Summary:
        """Write and summarise the ratings of all rows."""
        if not ratings.coded:
            # Blank columns would read as rows that have no code.
            self._output.leave_out_codes()
        self._write([(self.rows.cells(), ratings)])
        weights = self.rows.weights_of(self.rows.cells()) if self._weight else None
        return self._with_notes(replace(ratings, weights=weights).summary)

    def _with_notes(self, summary: Summary) -> Summary:
        summary = self._respondents.accounted_for(summary)
        return replace(summary, notes=[*summary.notes, *self.notes])

    def _write(self, batches: Batches) -> None:
        self._output.write(self._respondents.restored(batches))


def _coded(ratings: Ratings, plan: "CodingPlan", options: Options) -> Ratings:
    """If coding fails, the ratings still stand."""
    try:
        return ratings.coded_by(plan, options)
    except SSRError as error:
        problem = Message("The texts were rated, but not coded. ", error.message)
        return replace(ratings, problem=ratings.problem or problem)


def _saved(
    summary: Summary, source: Source, reports: Sequence[Path], frame_target: Path | None = None
) -> Summary:
    for path in reports:
        summary.save_report(path, Path(source.name).name)
    if frame_target and summary.frame and summary.frame.codes:
        summary.save_frame(frame_target)
    elif frame_target and not summary.problem:
        return replace(summary, problem=f"There are no codes, so {frame_target} was not written.")
    return summary


def _group_columns(source: Source, by: list[str]) -> list[str]:
    """Two names may come as one with a comma, unless a column has that very name."""
    if len(by) == 1 and not source.has(by[0]):
        parts = [part.strip() for part in by[0].split(",")]
        by = parts if all(map(source.has, parts)) else by
    by = list(dict.fromkeys(by))
    if len(by) > _MOST_GROUP_COLUMNS:
        raise InputError(Message(Setting("by"), " takes one column or two."), "Leave some out.")
    return by


def _check_asking(
    ask: str | None, column: str | None, run: _Path | None, chosen: Options, *, is_coding: bool
) -> None:
    if ask is not None and column:
        raise InputError(
            Message(
                Setting("ask"), " rates a model's answers, so ", Setting("column"), " can't apply."
            ),
            "Keep one.",
        )
    if ask is None and not is_coding and (chosen.model or run):
        raise InputError(
            Message(
                *(Setting("model"), " and ", Setting("run"), " are for "),
                *(Setting("ask"), " and ", Setting("themes"), "."),
            ),
            Message("To choose how texts are rated, use ", Setting("embedder"), "."),
        )


def _check_calibrating(human: str | None, chosen: Options, *, has_coding: bool) -> None:
    if chosen.calibration or (has_coding and not human):
        raise InputError(
            "Texts are calibrated from a column of people's ratings.",
            Message("Give ", Setting("human"), "."),
        )


def _text_columns(ask: str | None, column: str | None) -> Sequence[str]:
    """The names under which to look for what is rated."""
    if ask is None:
        return [column] if column else USUAL_NAMES
    # Judging needs the runner and the providers, which are slow to import.
    from ssr_panel.texts import judge

    return judge.columns_in(ask)


def _judged(source: Source, ask: str, scale: Scale, folder: Path, chosen: Options) -> Ratings:
    from ssr_panel.texts import judge

    return judge.judge(source, ask, scale, folder, chosen)


def _run_folder(run: _Path | None, path: Path, job: str) -> Path:
    if run:
        return expand_home(run)
    stem = Path("input") if path == STANDARD_INPUT else path.with_suffix("")
    # A file may be on a share that the user can only read.
    return Path(f"{stem if os.access(stem.parent, os.W_OK) else stem.name}-{job}")


def _rater(scale: Scale, language: str, chosen: Options) -> Rater:
    # The address may be that of the model that codes.
    is_for_the_coder = any(name.startswith("server:") for name in chosen.model_names)
    is_for_the_rater = (chosen.embedder or "").startswith("server:") or not is_for_the_coder
    return Rater(
        scale,
        embedder=chosen.embedder,
        language=language,
        mapping=chosen.mapping,
        base_url=chosen.base_url if is_for_the_rater else None,
        max_cost=chosen.max_cost,
    )
