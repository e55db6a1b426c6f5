"""A folder of studies and their runs, laid out as the command line lays them out."""

import os
import re
import threading
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from itertools import count
from pathlib import Path
from typing import Any

from ssr_panel.analysis.findings import find
from ssr_panel.errors import InputError, SSRError, suggest
from ssr_panel.files import check_inside, replacing
from ssr_panel.record import database
from ssr_panel.record.store import Record
from ssr_panel.report.data import answer_rows
from ssr_panel.report.grids import point_names
from ssr_panel.report.palette import scale_colours
from ssr_panel.runs.estimate import Estimate, estimate
from ssr_panel.runs.open_run import NothingRatedError
from ssr_panel.runs.options import Options, run_folder
from ssr_panel.runs.result import Result, gather
from ssr_panel.study.schema import Study
from ssr_panel.study.yaml_file import Origin, read_yaml
from ssr_panel.workspace.jobs import BackgroundRun

_SECONDS_TO_BEGIN = 20
_LATEST_ANSWERS = 6


class Workspace:
    """A study's name is that of its file without `.yaml`, or that of a run folder with no file."""

    def __init__(self, root: Path) -> None:
        self.root = root.resolve()
        self.no_folder = self.root / "study.yaml" / "run"
        """One that can't exist, for estimating a study that has not been run."""
        self._runs: dict[str, BackgroundRun] = {}
        self._starting = threading.Lock()

    def names(self) -> list[str]:
        """The latest first."""
        files = [it for it in self.root.glob("*.yaml") if self._holds(it) and _is_a_study(it)]
        taken = {run_folder(each, None) for each in files}
        records = (it for it in self.root.glob(f"*/{database.FILE_NAME}") if self._holds(it))
        paths = [*files, *(each.parent for each in records if each.parent not in taken)]
        paths = [it for it in paths if run_folder(it, None).resolve().is_relative_to(self.root)]
        paths.sort(key=lambda each: -each.stat().st_mtime)
        return list(dict.fromkeys(it.stem if it in files else it.name for it in paths))

    def _holds(self, path: Path) -> bool:
        return os.path.isfile(path) and path.resolve().is_relative_to(self.root)  # noqa: PTH113

    def file(self, name: str) -> Path | None:
        path = self.root / f"{self._known(name)}.yaml"
        return path if self._holds(path) else None

    def folder(self, name: str) -> Path:
        folder = run_folder(file, None) if (file := self.file(name)) else self.root / name
        check_inside(folder / database.FILE_NAME)
        return folder

    def _known(self, name: str) -> str:
        is_plain = name == Path(name).name and name not in ("", "..") and "\0" not in name
        places = (f"{name}.yaml", f"{name}/{database.FILE_NAME}")
        if not (is_plain and any(self._holds(self.root / each) for each in places)):
            raise InputError(f"There is no study '{name}' in this folder.")
        return name

    def parse(self, keys: Mapping[str, Any]) -> Study:
        """With paths relative to the folder."""
        return Study.at_origin(keys, Origin(self.root / "study.yaml", is_shown=False))

    def study(self, name: str) -> Study:
        if not (file := self.file(name)):
            raise InputError(f"The run '{name}' has no study file in this folder.")
        return Study.read(file)

    def keys(self, name: str) -> Any:
        """The study as its file has it."""
        self.study(name)
        return read_yaml(self.root / f"{name}.yaml")[0]

    def create(self, keys: Mapping[str, Any], max_cost: float) -> str:
        """Save a study and start it. The very same study again resumes, and pays nothing twice."""
        study = self.parse(keys)
        Options(max_cost=max_cost).design(study)
        text, stem = study.to_yaml(), re.sub(r"[\W_]+", "-", study.title.lower()[:40]).strip("-")
        with self._starting:
            for name in (f"{stem or 'study'}{f'-{n}' * (n > 1)}" for n in count(1)):
                path = self.root / f"{name}.yaml"
                if is_new := not any(
                    map(os.path.lexists, (path, path.with_suffix(""), run_folder(path, None)))
                ):
                    with replacing(path) as file:
                        file.write(text)
                if is_new or (path.is_file() and path.read_bytes() == text.encode()):
                    break
        try:
            self.start(name, max_cost)
        except InputError as error:
            if is_new and not run_folder(path, None).exists():
                path.unlink()
            raise Origin().error(error.location or ("model",), error.explanation) from None
        return name

    def start(self, name: str, max_cost: float) -> None:
        """Returns once the study and its models have passed their checks."""
        Options(max_cost=max_cost)
        with self._starting:
            if not self.running(name):
                self._runs[name] = BackgroundRun(self.study(name), self.folder(name), max_cost)
        if (run := self._runs[name]).max_cost != max_cost:
            raise InputError(
                f"It is running with a cap of ${run.max_cost:g}. Stop it to change that."
            )
        run.has_begun.wait(_SECONDS_TO_BEGIN)
        if run.error and not isinstance(run.error, NothingRatedError):
            del self._runs[name]
            raise run.error

    def running(self, name: str) -> BackgroundRun | None:
        run = self._runs.get(name)
        return run if run and not run.has_ended.is_set() else None

    def stop(self, name: str) -> None:
        if run := self.running(self._known(name)):
            run.stop()

    def close(self) -> None:
        for run in self._runs.values():
            run.stop()
        for run in self._runs.values():
            run.has_ended.wait(_SECONDS_TO_BEGIN)

    def result(self, name: str) -> Result:
        with database.reading(folder := self.folder(name)) as connection:
            return gather(Record.current(connection), folder)

    def status(self, name: str) -> dict[str, Any]:
        """Cheap enough to ask for often."""
        folder, run, last = self.folder(name), self.running(name), self._runs.get(name)
        title, done, total, max_cost, problem = name, 0, 0, None, None
        # There is no record before the first start.
        with suppress(SSRError), database.reading(folder) as connection:
            record = Record.current(connection)
            title, (done, total) = record.design.title, record.progress()
            max_cost, problem = record.last_attempt()
        if last and last.error and done < total:
            problem = str(last.error)
        state = (
            "complete" if done == total > 0 and not problem else "stopped" if total else "not run"
        )
        if not run and database.is_being_written(folder):
            state = "running elsewhere"
        return {
            "name": name,
            "title": title,
            "state": run.state if run else state,
            "done": done,
            "total": total,
            "seconds_left": run.seconds_left if run else None,
            "note": run.last_note if run else None,
            "problem": problem,
            "max_cost": max_cost,
            "can_run": bool(self.file(name)),
        }

    def remaining(self, name: str) -> tuple[Estimate, bool]:
        """What starting it would take, and whether its file has changed since it was run."""
        study, folder, has_changed = self.study(name), self.folder(name), False
        with suppress(SSRError), database.reading(folder) as connection:
            ran, now = Record.current(connection).design, Options().design(study)
            has_changed = replace(ran, study_file=None) != replace(now, study_file=None)
        return estimate(study, folder), has_changed

    def so_far(self, name: str) -> dict[str, Any]:
        """The first question's distributions, and the latest answers."""
        with database.reading(self.folder(name)) as connection:
            record = Record.current(connection)
            lead = find(record.design, record.outcomes()).rankings[0][0]
            latest = record.latest(_LATEST_ANSWERS)
        rows = [
            {
                "name": it.stimulus.label,
                "n": it.n,
                "mean": it.mean and it.mean.value,
                "distribution": it.distribution,
            }
            for it in lead.scores
        ]
        points = point_names(lead)
        return {
            "question": lead.item.text,
            "points": points,
            "colours": scale_colours(len(points)),
            "rows": rows,
            "latest": latest,
        }

    def verbatims(
        self, name: str, concept: str | None, question: str | None, containing: str
    ) -> list[dict[str, Any]]:
        """The rated answers in words, with their personas."""
        wanted = _whole_words(containing)
        with database.reading(self.folder(name)) as connection:
            record = Record.current(connection)
            design = record.design
            check_among(concept, [each.concept for each in design.stimuli])
            check_among(question, [each.name for each in design.items])
            rows = answer_rows(design, record.outcomes())
            header = next(rows)
            shown = "concept", "price", "question", *design.panel.attributes, "text", "ssr_mean"
            return [
                {key: row[key] for key in shown}
                for row in (dict(zip(header, cells, strict=True)) for cells in rows)
                if row["status"] == "rated"
                and row["method"] in design.methods_in_words
                and concept in (None, row["concept"])
                and question in (None, row["question"])
                and wanted.search(_plain(row["text"]))
            ]


def _plain(text: str) -> str:
    return " ".join(re.sub("[‘’ʼ`´]", "'", text).casefold().split())  # noqa: RUF001


def _whole_words(phrase: str) -> re.Pattern[str]:
    """A star at the end stands for any ending. Only scripts with spaces have whole words."""
    words = _plain(phrase).strip('"“”')
    letter = r"[0-9a-z\u00c0-\u06ff]"
    start = f"(?<!{letter})" if re.match(letter, words) else ""
    end = f"(?!{letter})" if re.search(f"{letter}$", words) else ""
    return re.compile(start + re.escape(words.removesuffix("*")) + end)


def check_among(name: str | None, known: list[str]) -> None:
    if name is not None and name not in known:
        raise InputError(f"The run has no '{name}'. {suggest(name, known)}")


def _is_a_study(path: Path) -> bool:
    with path.open("rb") as file:
        return bool(re.search(rb"concepts\W?\s*:", file.read(1_000_000)))
