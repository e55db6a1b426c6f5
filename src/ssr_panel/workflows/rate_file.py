"""Rate a column of a file, and write its rows back with their ratings."""

import os
import pickle
import re
import sys
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack
from dataclasses import replace
from itertools import islice
from tempfile import SpooledTemporaryFile, gettempdir
from typing import Any, Unpack

from ssr_panel.analysis.groups import Block, summarise
from ssr_panel.analysis.summary import Floats
from ssr_panel.errors import InputError, SSRError
from ssr_panel.progress import Watcher, watching
from ssr_panel.study.language import ENGLISH, language_code
from ssr_panel.study.scales import Scale
from ssr_panel.tables.cells import as_text, tidy
from ssr_panel.tables.files import at_home, check_output
from ssr_panel.tables.source import STANDARD_INPUT, Source, open_table
from ssr_panel.tables.write import check_format
from ssr_panel.workflows.options import Options, RunOptions
from ssr_panel.workflows.rated_rows import Cells, RatedFile, RowsToRate
from ssr_panel.workflows.rater import BATCH, Rater, ScaleSource, as_scale
from ssr_panel.workflows.ratings import Ratings, human_points
from ssr_panel.workflows.summary import Summary

_USUAL_NAMES = tuple(
    f"{name}{plural}"
    for name in ("text", "comment", "review", "feedback", "response", "answer", "verbatim")
    for plural in ("", "s")
)
_SPOOLED_BYTES = 1_000_000

_Batch = tuple[list[Cells], Ratings]


def rate_file(
    file: str | os.PathLike[str],
    scale: ScaleSource = "purchase_intent",
    *,
    column: str | None = None,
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
    chosen, path = Options(**options), at_home(file)
    target = None if out is None else at_home(out)
    language = language_code(chosen.language or ENGLISH)
    if ask is not None and column:
        raise InputError("--ask rates a model's answers, so --column can't apply. Keep one.")
    if ask is None and (chosen.model or run):
        raise InputError(
            "--model and --run are for --ask. To choose how texts are rated, use --embedder."
        )
    if chosen.calibration or (not human and (labels or missing or reverse is not None)):
        raise InputError("Texts are calibrated from a column of people's ratings. Give --human.")
    if target and target != STANDARD_INPUT:
        check_format(target)
        own_scale = at_home(scale) if isinstance(scale, str | os.PathLike) else None
        check_output(target, inputs=(path, own_scale))
    loaded = as_scale(scale, language)

    if ask is None:
        expected = [column] if column else list(_USUAL_NAMES)
    else:
        # Only this needs the runner and the providers, which take a while to import.
        from ssr_panel.workflows import judge

        expected = judge.columns_in(ask)
    expected += filter(None, (by, weight, human))
    with ExitStack() as stack:
        source = stack.enter_context(open_table(path, expected=expected, encoding=chosen.encoding))
        text_at = _text_column(source, column) if ask is None else 0
        rows = RowsToRate(source, by, weight)
        output = RatedFile(rows, target, loaded.points, with_answers=ask is not None)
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
                return _streamed(batches, rows, output, rater)
            ratings = Ratings.join(each for _, each in batches)
        else:
            stem = "input" if path == STANDARD_INPUT else path.with_suffix("")
            ratings = judge.judge(source, ask, loaded, at_home(run or f"{stem}-ask"), chosen)
        if given:
            ratings = ratings.calibrated_on(*given, check_direction=reverse is None)
        output.write([(rows.cells(), ratings)])
        groups = rows.groups_of(rows.cells()) if by else None
        weights = rows.weights_of(rows.cells()) if weight else None
        ratings = replace(ratings, by=groups, weights=weights, language=language)
        return (ratings.with_themes() if themes else ratings).summary


def _rated(rater: Rater, rows: RowsToRate, text_at: int, watcher: Watcher) -> Iterator[_Batch]:
    guard, done = rater.new_guard(), 0
    rater.embedder.load()
    watcher.advance(0, rows.count)
    stream = rows.cells()
    while batch := list(islice(stream, BATCH)):
        yield batch, rater.rate_batch([as_text(cells[text_at]) for cells in batch], guard)
        watcher.advance(done := done + len(batch), rows.count)


def _streamed(
    batches: Iterable[_Batch], rows: RowsToRate, output: RatedFile, rater: Rater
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

        output.write(keeping())
        scale, adjust = rater.scale, rater.mapping == "ordinal"
        groups = summarise(
            rows.grouping.names, blocks, start=scale.start, points=scale.points, adjust=adjust
        )
    return Summary(groups, flags, scale, rater.mapping)


def _human_points(
    source: Source, column: str, scale: Scale, *coding: Any
) -> tuple[Floats, list[str]]:
    at = source.index(column)
    cells = [sys.intern(tidy(row[at])) for _, row in source.rows()]
    return human_points(cells, scale, *coding, source.codes.get(at, {}))


def _text_column(source: Source, column: str | None) -> int:
    if column or source.has("text"):
        return source.index(column or "text")
    name, *others = source.header
    if others:
        names = ", ".join(list(filter(None, source.header))[:30])
        raise InputError(f"Which column of {source.name} holds the texts? Give --column: {names}.")
    if not (any(map(source.has, _USUAL_NAMES)) or re.fullmatch(r"\w*[_\d]\w*|.*\?", name)):
        raise InputError(
            f"The first row of {source.name}, '{name[:60]}', could be a header, a title or a text. "
            "Give the header as --column, or put a row with the word text above the texts."
        )
    return 0
