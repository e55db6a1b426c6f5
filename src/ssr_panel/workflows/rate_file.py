"""Rate a column of a file, and write its rows back with their ratings."""

import os
import re
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, replace
from itertools import islice, repeat
from pathlib import Path
from typing import Any, Unpack

import numpy as np

from ssr_panel.analysis.summary import Floats
from ssr_panel.errors import InputError
from ssr_panel.progress import Watcher, watching
from ssr_panel.study.language import ENGLISH, language_code
from ssr_panel.study.scales import Scale
from ssr_panel.tables.cells import as_text, tidy
from ssr_panel.tables.files import at_home, check_output
from ssr_panel.tables.formats import LONGEST_CELL
from ssr_panel.tables.read import amounts, refuse_footer
from ssr_panel.tables.source import STANDARD_INPUT, Source, open_table
from ssr_panel.tables.write import check_format, write_separated, write_table
from ssr_panel.workflows.options import Options, RunOptions
from ssr_panel.workflows.rater import BATCH, Rater, ScaleSource, as_scale
from ssr_panel.workflows.ratings import Ratings, human_points, rating_columns

_OUR_COLUMN = re.compile(r"(earlier_)*ssr_(p\d+|mean|flag|answer)")
_USUAL_NAMES = tuple(
    f"{name}{plural}"
    for name in ("text", "comment", "review", "feedback", "response", "answer", "verbatim")
    for plural in ("", "s")
)
_ANSWER = "ssr_answer"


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
) -> Ratings:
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
        survey = _Survey.of(source, by, weight)
        output = _Output(source, target, loaded.points, with_answers=ask is not None)
        output.check(survey)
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
            texts = (as_text(cells[text_at]) for _, cells in source.rows())
            batches: Iterable[Ratings] = _batches(rater, texts, survey.rows, watcher)
        else:
            stem = "input" if path == STANDARD_INPUT else path.with_suffix("")
            batches = [judge.judge(source, ask, loaded, at_home(run or f"{stem}-ask"), chosen)]
        if given:
            batches = [
                _joined(list(batches)).calibrated_on(*given, check_direction=reverse is None)
            ]
        ratings = output.write(batches)
        ratings = replace(ratings, by=survey.groups, weights=survey.weights, language=language)
        if themes:
            said = ratings.texts or [as_text(cells[text_at]) for _, cells in source.rows()]
            return ratings.with_themes(said)
        return ratings


def _human_points(
    source: Source, column: str, scale: Scale, *coding: Any
) -> tuple[Floats, list[str]]:
    at = source.index(column)
    cells = [sys.intern(tidy(row[at])) for _, row in source.rows()]
    return human_points(cells, scale, *coding, source.codes.get(at, {}))


def _joined(batches: Sequence[Ratings]) -> Ratings:
    distributions = np.concatenate([batch.distributions for batch in batches])
    flags = [flag for batch in batches for flag in batch.flags]
    return replace(batches[0], distributions=distributions, flags=flags)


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


@dataclass(frozen=True)
class _Survey:
    """A first pass over the file, which finds its faults before any work is done."""

    rows: int
    longest: int
    groups: list[str] | None
    weights: Any

    @classmethod
    def of(cls, source: Source, by: str | None, weight: str | None) -> "_Survey":
        by_at, weight_at = (source.index(name) if name else None for name in (by, weight))
        rows = longest = 0
        groups, weights, lines = [], [], []
        for line, cells in source.rows():
            rows += 1
            longest = max(longest, *(len(cell) if isinstance(cell, str) else 0 for cell in cells))
            if longest > LONGEST_CELL:
                raise InputError(
                    f"{source.at(line)}: a cell is over the limit of {LONGEST_CELL:,} characters."
                )
            if by_at is not None:
                groups.append(sys.intern(tidy(cells[by_at])))
            if weight_at is not None:
                weights.append(tidy(cells[weight_at]))
                lines.append(line)
        if len(cells) > 1:
            refuse_footer(map(tidy, cells), source.at(line))
        numbers = np.array(amounts(weights, weight or "", lambda row: source.at(lines[row])))
        if weight and not numbers.any():
            raise InputError(f"Every '{weight}' in {source.name} is 0. Give some row a weight.")
        return cls(rows, longest, groups if by else None, numbers if weight else None)


def _batches(rater: Rater, texts: Iterator[str], total: int, watcher: Watcher) -> Iterator[Ratings]:
    guard, done = rater.new_guard(), 0
    rater.embedder.load()
    watcher.advance(0, total)
    while batch := list(islice(texts, BATCH)):
        yield replace(rater.rate_batch(batch, guard), texts=None)
        watcher.advance(done := done + len(batch), total)


class _Output:
    def __init__(
        self, source: Source, target: Path | None, points: int, *, with_answers: bool
    ) -> None:
        self._source, self._target, self._with_answers = source, target, with_answers
        added = [*[_ANSWER] * with_answers, *rating_columns(points)]
        # A file that was rated before keeps those ratings, under other names.
        own = list(source.header)
        if not set(own).isdisjoint(added):
            own = [f"earlier_{name}" if _OUR_COLUMN.fullmatch(name) else name for name in own]
        self._header = [*own, *added]
        own_types = source.arrow_types or [str] * len(own)
        self._types = [*own_types, *[str] * with_answers, *[float] * (points + 1), str]

    def check(self, survey: _Survey) -> None:
        if self._target and self._target != STANDARD_INPUT:
            size = {"rows": survey.rows, "columns": len(self._header), "longest": survey.longest}
            check_format(self._target, **size)

    def write(self, batches: Iterable[Ratings]) -> Ratings:
        """Write each batch as it comes, and return them as one."""
        kept: list[Ratings] = []

        def keeping() -> Iterator[Ratings]:
            for batch in batches:
                kept.append(batch)
                yield batch

        def added() -> Iterator[list[object]]:
            for batch in keeping():
                for text, cells in zip(batch.texts or repeat(""), batch.cells(), strict=False):
                    yield [text, *cells] if self._with_answers else cells

        rows = ([*own, *new] for (_, own), new in zip(self._source.rows(), added(), strict=True))
        if self._target is None:
            for _ in keeping():
                pass
        elif self._target == STANDARD_INPUT:
            write_separated(sys.stdout, self._header, rows)
        else:
            write_table(self._target, self._header, rows, types=self._types)
        return _joined(kept)
