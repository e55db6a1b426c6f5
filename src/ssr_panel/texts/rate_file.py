"""Rate a column of a file, and write its rows back with their ratings."""

import os
import sys
from collections.abc import Iterable, Sequence
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path
from typing import Unpack

from ssr_panel.analysis.summary import Floats
from ssr_panel.errors import InputError, Message, Setting
from ssr_panel.files import check_output, expand_home
from ssr_panel.progress import watching
from ssr_panel.runs.options import Options, RunOptions
from ssr_panel.study.language import ENGLISH, language_code
from ssr_panel.study.scales import Scale
from ssr_panel.tables.cells import shown, unrounded
from ssr_panel.tables.opening import STANDARD_INPUT, open_table
from ssr_panel.tables.source import Source
from ssr_panel.tables.surveymonkey import with_answers_joined
from ssr_panel.tables.write import check_format
from ssr_panel.texts.rated_rows import Batches, RatedFile, RowsToRate
from ssr_panel.texts.rater import Rater, ScaleSource, as_scale
from ssr_panel.texts.ratings import Ratings, human_points
from ssr_panel.texts.respondent_rows import RespondentRows
from ssr_panel.texts.streaming import Batch, rated_batches, write_and_summarise
from ssr_panel.texts.summary import Summary
from ssr_panel.texts.text_column import USUAL_NAMES, header_notes, text_column


def rate_file(
    file: str | os.PathLike[str],
    scale: ScaleSource = "purchase_intent",
    *,
    column: str | None = None,
    sheet: str | None = None,
    ask: str | None = None,
    by: str | None = None,
    weight: str | None = None,
    out: str | os.PathLike[str] | None = None,
    run: str | os.PathLike[str] | None = None,
    themes: bool = False,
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
        by: The column to summarise by.
        weight: The column of weights.
        out: Where to write every row with its rating. The extension picks the format.
        run: The run folder that keeps the answers to `ask`. By default, NAME-ask beside the file.
        themes: Whether to find each group's likes and objections.
        human: A column with people's ratings of a random sample of the rows, to calibrate from.
        labels, missing, reverse: How that column is read, as for `validate`.
        **options: As for `run`.

    Returns:
        Each group's results. The rows go to `out`: to have them as arrays, use `Rater`.
    """
    chosen, path = Options(**options), expand_home(file)
    target = None if out is None else expand_home(out)
    language = language_code(chosen.language or ENGLISH)
    _check_asking(ask, column, run, chosen)
    _check_calibrating(human, chosen, has_coding=bool(labels or missing) or reverse is not None)
    if target:
        _check_target(target, path, scale)
    loaded_scale = as_scale(scale, language)
    expected = [*_text_columns(ask, column), *filter(None, (by, weight, human))]

    with ExitStack() as stack:
        source = stack.enter_context(
            open_table(
                path, expected=expected, encoding=chosen.encoding, language=language, sheet=sheet
            )
        )
        for question in filter(None, (column, by, human)):
            source = with_answers_joined(source, question)
        text_index = text_column(source, column) if ask is None else 0
        job = _Job(source, by, weight, target, loaded_scale, with_answers=ask is not None)
        job.notes += header_notes(source, column)
        given = job.human_points(human, labels, missing, reverse) if human else None

        if ask is not None:
            ratings = _judged(job.rows.source, ask, loaded_scale, _run_folder(run, path), chosen)
        else:
            rater = _rater(loaded_scale, language, chosen)
            watcher = stack.enter_context(watching(chosen.progress, rating=True))
            batches = rated_batches(rater, job.rows, text_index, watcher)
            # Only a calibration and themes need all the ratings in memory at once.
            if not (given or themes):
                return job.stream(batches, rater)
            ratings = Ratings.join(part for _, part in batches)

        ratings = replace(ratings, by=job.groups(), language=language)
        if given:
            points, notes = given
            ratings = ratings.calibrated_on(points, notes, check_direction=reverse is None)
        return job.finish(ratings, themes=themes)


class _Job:
    """An open file, checked and ready to be rated, and the output that its rows go to."""

    def __init__(
        self,
        source: Source,
        by: str | None,
        weight: str | None,
        target: Path | None,
        scale: Scale,
        *,
        with_answers: bool,
    ) -> None:
        self._by, self._weight, self._scale = by, weight, scale
        self.notes: list[str] = []
        self._respondents = RespondentRows(source)
        self.rows = RowsToRate(self._respondents.people, by, weight)
        every_row = RowsToRate(source, None, None) if self._respondents.left_out else self.rows
        self._output = RatedFile(every_row, target, scale.points, with_answers=with_answers)

    def groups(self) -> list[str] | None:
        return self.rows.groups_of(self.rows.cells()) if self._by else None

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

    def finish(self, ratings: Ratings, *, themes: bool) -> Summary:
        """Write and summarise the ratings of all rows."""
        self._write([(self.rows.cells(), ratings)])
        weights = self.rows.weights_of(self.rows.cells()) if self._weight else None
        ratings = replace(ratings, weights=weights)
        if themes:
            ratings = ratings.with_themes()
        return self._with_notes(ratings.summary)

    def _with_notes(self, summary: Summary) -> Summary:
        summary = self._respondents.accounted_for(summary)
        return replace(summary, notes=[*summary.notes, *self.notes])

    def _write(self, batches: Batches) -> None:
        self._output.write(self._respondents.restored(batches))


def _check_asking(
    ask: str | None, column: str | None, run: str | os.PathLike[str] | None, chosen: Options
) -> None:
    if ask is not None and column:
        raise InputError(
            Message(
                Setting("ask"), " rates a model's answers, so ", Setting("column"), " can't apply."
            ),
            "Keep one.",
        )
    if ask is None and (chosen.model or run):
        raise InputError(
            Message(Setting("model"), " and ", Setting("run"), " are for ", Setting("ask"), "."),
            Message("To choose how texts are rated, use ", Setting("embedder"), "."),
        )


def _check_calibrating(human: str | None, chosen: Options, *, has_coding: bool) -> None:
    if chosen.calibration or (has_coding and not human):
        raise InputError(
            "Texts are calibrated from a column of people's ratings.",
            Message("Give ", Setting("human"), "."),
        )


def _check_target(target: Path, path: Path, scale: ScaleSource) -> None:
    if target != STANDARD_INPUT:
        check_format(target)
    scale_file = expand_home(scale) if isinstance(scale, str | os.PathLike) else None
    check_output(target, inputs=(path, scale_file))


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


def _run_folder(run: str | os.PathLike[str] | None, path: Path) -> Path:
    stem = "input" if path == STANDARD_INPUT else path.with_suffix("")
    return expand_home(run or f"{stem}-ask")


def _rater(scale: Scale, language: str, chosen: Options) -> Rater:
    return Rater(
        scale,
        embedder=chosen.embedder,
        language=language,
        mapping=chosen.mapping,
        base_url=chosen.base_url,
        max_cost=chosen.max_cost,
    )
