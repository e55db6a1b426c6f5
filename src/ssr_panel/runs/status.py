"""Where a run stands, read from its folder while the run may still be going on."""

from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from ssr_panel.analysis.findings import find
from ssr_panel.errors import SSRError
from ssr_panel.files import check_inside
from ssr_panel.record import database
from ssr_panel.record.store import Record
from ssr_panel.report.grids import point_names
from ssr_panel.report.palette import scale_colours
from ssr_panel.runs.options import Options
from ssr_panel.runs.result import REPORT, Result, gather, rebuild
from ssr_panel.study.schema import Study

_LATEST_ANSWERS = 6


@dataclass(frozen=True)
class RunProgress:
    """The defaults describe a study that has never been started."""

    title: str | None = None
    done: int = 0
    total: int = 0
    max_cost: float | None = None
    """The cap on the last attempt."""
    problem: str | None = None
    """Why the last attempt stopped short."""


def record_file(folder: Path) -> Path:
    """The file that makes a folder a run folder."""
    return folder / database.FILE_NAME


def holds_a_study(folder: Path) -> bool:
    """A record can hold other answers instead, such as those about a table's rows."""
    try:
        with database.reading(folder) as connection:
            return Record.find(connection) is not None
    except SSRError:
        return False


def is_in_use(folder: Path) -> bool:
    """Whether any program is running the study now."""
    return database.is_being_written(folder)


def read_progress(folder: Path) -> RunProgress:
    """Cheap enough to ask for often."""
    try:
        with database.reading(folder) as connection:
            record = Record.current(connection)
            done, total = record.progress()
            max_cost, problem = record.last_attempt()
            return RunProgress(record.design.title, done, total, max_cost, problem)
    except SSRError:
        # There is no record before the first start.
        return RunProgress()


def read_result(folder: Path) -> Result:
    """Unlike `rebuild`, this writes nothing."""
    with database.reading(folder) as connection:
        return gather(Record.current(connection), folder)


def has_changed(study: Study, folder: Path) -> bool:
    """Whether the study differs from the one that was run. False if none was."""
    try:
        with database.reading(folder) as connection:
            as_run = Record.current(connection).design
        as_written = Options().design(study, folder)
    except SSRError:
        return False
    # A change to the file's text alone changes no answer and no result.
    return replace(as_run, study_file=None) != replace(as_written, study_file=None)


def results_so_far(folder: Path) -> dict[str, Any]:
    """The first question's distributions, and the latest answers."""
    with database.reading(folder) as connection:
        record = Record.current(connection)
        ranking = find(record.design, record.outcomes()).rankings[0][0]
        latest = record.latest(_LATEST_ANSWERS)
    rows = [
        {
            "name": score.stimulus.label,
            "n": score.n,
            "mean": score.mean.value if score.mean else None,
            "distribution": score.distribution,
        }
        for score in ranking.scores
    ]
    points = point_names(ranking)
    return {
        "question": ranking.item.text,
        "points": points,
        "colours": scale_colours(len(points)),
        "rows": rows,
        "latest": latest,
    }


def current_report(folder: Path) -> Path:
    """The run's report, which is written again first if the record is newer."""
    report = folder / REPORT
    check_inside(report)
    if not report.exists() or report.stat().st_mtime < record_file(folder).stat().st_mtime:
        rebuild(folder)
    return report
