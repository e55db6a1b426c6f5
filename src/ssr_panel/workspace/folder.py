"""A folder of studies and their runs, laid out as the command line lays them out."""

import os
import re
import threading
from collections.abc import Iterator, Mapping
from itertools import count
from pathlib import Path
from typing import Any

import ssr_panel as ssr
from ssr_panel.errors import InputError
from ssr_panel.files import check_inside, replacing
from ssr_panel.runs.options import Options, run_folder
from ssr_panel.runs.status import holds_a_study, is_in_use, read_progress, record_file
from ssr_panel.runs.study_keys import placed_by_keys, study_from_keys
from ssr_panel.workspace.jobs import BackgroundRun

_SECONDS_TO_BEGIN = 20
_SECONDS_TO_END = 20


class Workspace:
    """A study's name is that of its file without `.yaml`, or that of a run folder with no file."""

    def __init__(self, root: Path) -> None:
        self.root = root.resolve()
        self.no_folder = self.root / "study.yaml" / "run"
        """A run folder that can't exist, for estimating a study that has not been saved."""
        self._runs: dict[str, BackgroundRun] = {}
        self._starting = threading.Lock()

    def names(self) -> list[str]:
        """The latest first."""
        files = [
            file for file in self.root.glob("*.yaml") if self._holds(file) and _is_a_study(file)
        ]
        folders_of_files = {run_folder(file, None) for file in files}
        other_folders = [
            folder
            for folder in self.root.glob("*")
            if folder not in folders_of_files
            and self._holds(record_file(folder))
            and holds_a_study(folder)
        ]
        names = {file: file.stem for file in files}
        names |= {folder: folder.name for folder in other_folders}
        paths = [path for path in names if self._is_inside(run_folder(path, None))]
        paths.sort(key=lambda path: path.stat().st_mtime, reverse=True)
        return list(dict.fromkeys(names[path] for path in paths))

    def _is_inside(self, path: Path) -> bool:
        return path.resolve().is_relative_to(self.root)

    def _holds(self, file: Path) -> bool:
        # Unlike Path.is_file, this doesn't raise for a name that is too long.
        return os.path.isfile(file) and self._is_inside(file)  # noqa: PTH113

    def _check_name(self, name: str) -> None:
        is_plain = name == Path(name).name and name not in ("", "..") and "\0" not in name
        files = (self.root / f"{name}.yaml", record_file(self.root / name))
        if not (is_plain and any(map(self._holds, files))):
            raise InputError(f"There is no study '{name}' in this folder.")

    def _find_file(self, name: str) -> Path | None:
        self._check_name(name)
        file = self.root / f"{name}.yaml"
        return file if self._holds(file) else None

    def file(self, name: str) -> Path:
        """The study's file."""
        file = self._find_file(name)
        if not file:
            raise InputError(f"The run '{name}' has no study file in this folder.")
        return file

    def folder(self, name: str) -> Path:
        """The study's run folder, which may not exist yet."""
        file = self._find_file(name)
        folder = run_folder(file, None) if file else self.root / name
        check_inside(record_file(folder))
        return folder

    def study(self, name: str) -> ssr.Study:
        return ssr.Study.read(self.file(name))

    def parse(self, keys: Mapping[str, Any]) -> ssr.Study:
        """With paths relative to the folder."""
        return study_from_keys(keys, self.root)

    def create(self, keys: Mapping[str, Any], max_cost: float, *, same_model: bool = False) -> str:
        """Save a study and start it. The very same study again resumes, and pays nothing twice."""
        study = self.parse(keys)
        # Check all that can be checked before a file is written.
        Options(max_cost=max_cost).design(study)
        with self._starting:
            file, is_new = self._save(study)
        try:
            self.start(file.stem, max_cost, same_model=same_model)
        except InputError as error:
            if is_new and not run_folder(file, None).exists():
                file.unlink()
            # The study's keys have passed their checks, so any other fault is the model's.
            raise placed_by_keys(error, otherwise=("model",)) from None
        return file.stem

    def _save(self, study: ssr.Study) -> tuple[Path, bool]:
        """The file that holds the study, and whether it had to be written."""
        text = study.to_yaml()
        names = _names_for(study.title)
        while True:
            file = self.root / f"{next(names)}.yaml"
            if not _is_taken(file):
                with replacing(file) as written:
                    written.write(text)
                return file, True
            if file.is_file() and file.read_bytes() == text.encode():
                return file, False

    def start(self, name: str, max_cost: float, *, same_model: bool = False) -> None:
        """Start or resume a study. Returns once it and its models have passed their checks.

        `same_model` keeps the run's answers although its server now has another address.
        """
        options = Options(max_cost=max_cost, same_model=same_model)
        with self._starting:
            if not self.running(name):
                self._runs[name] = BackgroundRun(self.study(name), self.folder(name), options)
        run = self._runs[name]
        if run.max_cost != max_cost:
            raise InputError(
                f"It is running with a cap of ${run.max_cost:g}.", "Stop it to change that."
            )
        run.has_begun.wait(_SECONDS_TO_BEGIN)
        if run.error and not isinstance(run.error, ssr.NothingRatedError):
            del self._runs[name]
            raise run.error

    def running(self, name: str) -> BackgroundRun | None:
        run = self._runs.get(name)
        return run if run and not run.has_ended.is_set() else None

    def stop(self, name: str) -> None:
        self._check_name(name)
        if run := self.running(name):
            run.stop()

    def close(self) -> None:
        for run in self._runs.values():
            run.stop()
        for run in self._runs.values():
            run.has_ended.wait(_SECONDS_TO_END)

    def status(self, name: str) -> dict[str, Any]:
        """Cheap enough to ask for often. A front end words its `problem` and its `note`."""
        folder = self.folder(name)
        run, last_run = self.running(name), self._runs.get(name)
        progress = read_progress(folder)
        problem = progress.problem
        if last_run and last_run.error and progress.done < progress.total:
            problem = last_run.error.message

        if run:
            state = run.state
        elif is_in_use(folder):
            state = "running elsewhere"
        elif not progress.total:
            state = "not run"
        elif progress.done == progress.total and not problem:
            state = "complete"
        else:
            state = "stopped"
        return {
            "name": name,
            "title": progress.title or name,
            "state": state,
            "done": progress.done,
            "total": progress.total,
            "seconds_left": run.seconds_left if run else None,
            "note": run.last_note if run else None,
            "problem": problem,
            "max_cost": progress.max_cost,
            "can_run": self._find_file(name) is not None,
        }

    def statuses(self) -> list[dict[str, Any]]:
        return [self.status(name) for name in self.names()]


def _names_for(title: str) -> Iterator[str]:
    """my-test, my-test-2, my-test-3 and so on."""
    stem = re.sub(r"[\W_]+", "-", title.lower()[:40]).strip("-") or "study"
    yield stem
    for number in count(2):
        yield f"{stem}-{number}"


def _is_taken(file: Path) -> bool:
    """Whether anything, even a broken link, has the study's name or that of its run folder."""
    return any(map(os.path.lexists, (file, file.with_suffix(""), run_folder(file, None))))


def _is_a_study(path: Path) -> bool:
    """Tells a study from other YAML, such as a scale, without the cost of parsing it."""
    with path.open("rb") as file:
        return bool(re.search(rb"concepts\W?\s*:", file.read(1_000_000)))
