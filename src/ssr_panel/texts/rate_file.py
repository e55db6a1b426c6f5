"""Rate a column of a file, and write its rows back with their ratings."""

import os
import pickle
import sys
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack
from dataclasses import replace
from itertools import islice
from tempfile import SpooledTemporaryFile, gettempdir
from typing import Any, Unpack

from ssr_panel.analysis.groups import Block, summarise
from ssr_panel.analysis.summary import Floats
from ssr_panel.errors import InputError, SSRError
from ssr_panel.files import check_output, expand_home
from ssr_panel.progress import Watcher, watching
from ssr_panel.runs.options import Options, RunOptions
from ssr_panel.study.language import ENGLISH, language_code
from ssr_panel.study.scales import Scale
from ssr_panel.tables.cells import shown, unrounded
from ssr_panel.tables.source import STANDARD_INPUT, Source, open_table
from ssr_panel.tables.surveymonkey import with_answers_joined
from ssr_panel.tables.write import check_format
from ssr_panel.texts.rated_rows import Cells, RatedFile, RowsToRate
from ssr_panel.texts.rater import BATCH, Rater, ScaleSource, as_scale
from ssr_panel.texts.ratings import Ratings, human_points
from ssr_panel.texts.respondent_rows import Batches, RespondentRows
from ssr_panel.texts.summary import Summary
from ssr_panel.texts.text_column import USUAL_NAMES, text_column

_SPOOLED_BYTES = 1_000_000

_Batch = tuple[list[Cells], Ratings]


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
        **options: As for `run`. The default mapping is `ordinal`.

    Returns:
        Each group's results. The rows go to `out`: to have them as arrays, use `Rater`.
    """
    chosen, path = Options(**options), expand_home(file)
    target = None if out is None else expand_home(out)
    language = language_code(chosen.language or ENGLISH)
    if ask is not None and column:
        raise InputError("--ask rates a model's answers, so --column can't apply. Keep one.")
    if ask is None and (chosen.model or run):
        raise InputError(
            "--model and --run are for --ask. To choose how texts are rated, use --embedder."
        )
    if chosen.calibration or (not human and (labels or missing or reverse is not None)):
        raise InputError("Texts are calibrated from a column of people's ratings. Give --human.")
    if target:
        if target != STANDARD_INPUT:
            check_format(target)
        own_scale = expand_home(scale) if isinstance(scale, str | os.PathLike) else None
        check_output(target, inputs=(path, own_scale))
    loaded = as_scale(scale, language)

    if ask is None:
        expected = [column] if column else list(USUAL_NAMES)
    else:
        # Only this needs the runner and the providers, which take a while to import.
        from ssr_panel.texts import judge

        expected = judge.columns_in(ask)
    expected += filter(None, (by, weight, human))
    with ExitStack() as stack:
        source = stack.enter_context(
            open_table(
                path, expected=expected, encoding=chosen.encoding, language=language, sheet=sheet
            )
        )
        for question in filter(None, (column, by, human)):
            source = with_answers_joined(source, question)
        text_at = text_column(source, column) if ask is None else 0
        respondents = RespondentRows(source)
        source = respondents.people
        rows = RowsToRate(source, by, weight)
        every_row = RowsToRate(respondents.whole, None, None) if respondents.left_out else rows
        output = RatedFile(every_row, target, loaded.points, with_answers=ask is not None)

        def write(batches: Batches) -> None:
            output.write(respondents.restored(batches))

        given = _human_points(source, human, loaded, labels, missing, reverse) if human else None
        if ask is None:
            rater = Rater(
                loaded,
                embedder=chosen.embedder,
                language=language,
                mapping=chosen.mapping or "ordinal",
                base_url=chosen.base_url,
                max_cost=chosen.max_cost,
            )
            watcher = stack.enter_context(watching(chosen.progress, rating=True))
            batches = _rated(rater, rows, text_at, watcher)
            if not (given or themes):
                return respondents.accounted_for(_streamed(batches, rows, write, rater))
            ratings = Ratings.join(each for _, each in batches)
        else:
            stem = "input" if path == STANDARD_INPUT else path.with_suffix("")
            ratings = judge.judge(source, ask, loaded, expand_home(run or f"{stem}-ask"), chosen)
        groups = rows.groups_of(rows.cells()) if by else None
        if given:
            ratings = replace(ratings, by=groups)
            ratings = ratings.calibrated_on(*given, check_direction=reverse is None)
        write([(rows.cells(), ratings)])
        weights = rows.weights_of(rows.cells()) if weight else None
        ratings = replace(ratings, by=groups, weights=weights, language=language)
        return respondents.accounted_for((ratings.with_themes() if themes else ratings).summary)


def _rated(rater: Rater, rows: RowsToRate, text_at: int, watcher: Watcher) -> Iterator[_Batch]:
    guard, done = rater.new_guard(), 0
    rater.embedder.load()
    watcher.advance(0, rows.count)
    stream = rows.cells()
    while batch := list(islice(stream, BATCH)):
        yield batch, rater.rate_batch(rows.texts_of(batch, text_at), guard)
        watcher.advance(done := done + len(batch), rows.count)


def _streamed(
    batches: Iterable[_Batch], rows: RowsToRate, write: Callable[[Batches], None], rater: Rater
) -> Summary:
    """The summary takes several passes over the ratings, so they wait on disk."""
    flags: Counter[str] = Counter()
    with SpooledTemporaryFile(_SPOOLED_BYTES) as spool:

        def keeping() -> Iterator[_Batch]:
            for cells, ratings in batches:
                groups = rows.grouping.numbers(rows.groups_of(cells))
                try:
                    pickle.dump(Block(ratings.distributions, rows.weights_of(cells), groups), spool)
                    spool.flush()
                except OSError as error:
                    raise SSRError(
                        f"The ratings could not be kept in {gettempdir()}: {error.strerror}. Free "
                        "some space there, or set TMPDIR to another folder."
                    ) from None
                flags.update(filter(None, ratings.flags))
                yield cells, ratings

        def blocks() -> Iterator[Block]:
            spool.seek(0)
            return (pickle.load(spool) for _ in range(0, rows.count, BATCH))

        write(keeping())
        scale, adjust = rater.scale, rater.mapping == "ordinal"
        groups = summarise(
            rows.grouping.names, blocks, start=scale.start, points=scale.points, adjust=adjust
        )
    return Summary(groups, flags, scale, rater.mapping)


def _human_points(
    source: Source, column: str, scale: Scale, *coding: Any
) -> tuple[Floats, list[str]]:
    at = source.index(column)
    cells = [sys.intern(str(unrounded(shown(row[at])))) for _, row in source.rows()]
    return human_points(cells, scale, *coding, source.codes.get(at, {}))
