"""What the page can ask for. Each method returns a file, or a value that is sent as JSON."""

import shutil
from functools import cache
from pathlib import Path
from tempfile import mkdtemp
from typing import Any

from pydantic import BaseModel, Field
from starlette.background import BackgroundTask
from starlette.responses import FileResponse, Response

import ssr_panel as ssr
from ssr_panel.runs import choices
from ssr_panel.runs.options import Options
from ssr_panel.runs.overviews import validation_readings, validation_tables, what_it_takes
from ssr_panel.runs.status import current_report, has_changed, read_result, results_so_far
from ssr_panel.runs.study_keys import keys_in_file
from ssr_panel.texts.overviews import describe_ratings
from ssr_panel.web import uploads
from ssr_panel.web.spelling import for_the_page
from ssr_panel.workspace.folder import Workspace


class Start(BaseModel):
    study: dict[str, Any] = {}
    max_cost: float = Field(Options.max_cost, ge=0)
    same_model: bool = False


class Survey(BaseModel):
    path: str
    question: str | None = None
    column: str | None = None
    labels: list[str] = []
    missing: list[str] = []
    reverse: bool | None = None


class Texts(BaseModel):
    path: str
    column: str
    scale: str
    by: str | None = None
    language: str | None = None
    themes: bool = False


class Api:
    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace

    def choices(self) -> object:
        return _choices() | {"folder": self._workspace.root.name}

    def studies(self) -> object:
        return [_worded_status(status) for status in self._workspace.statuses()]

    def preview(self, body: Start) -> object:
        """Who would answer a study that has not been saved, and what it would take."""
        study = self._workspace.parse(body.study)
        estimate = ssr.estimate(study, self._workspace.no_folder, max_cost=body.max_cost)
        return {
            "panel": estimate.panel,
            "make_up": estimate.make_up,
            "takes": for_the_page(what_it_takes(estimate)),
        }

    def remaining(self, name: str) -> object:
        """What starting a saved study would take, and whether its file differs from its run."""
        study, folder = self._workspace.study(name), self._workspace.folder(name)
        return {
            "takes": for_the_page(what_it_takes(ssr.estimate(study, folder))),
            "has_changed": has_changed(study, folder),
        }

    def create(self, body: Start) -> object:
        name = self._workspace.create(body.study, body.max_cost, same_model=body.same_model)
        return {"name": name}

    def start(self, name: str, body: Start) -> None:
        self._workspace.start(name, body.max_cost, same_model=body.same_model)

    def stop(self, name: str) -> None:
        self._workspace.stop(name)

    def status(self, name: str) -> object:
        status = _worded_status(self._workspace.status(name))
        so_far = results_so_far(self._workspace.folder(name)) if status["total"] else None
        return status | {"problem": status["problem"] or "", "so_far": so_far}

    def answer(self, name: str) -> object:
        """The headline, and the names of the tables that can be downloaded."""
        summary = read_result(self._workspace.folder(name)).to_dict()
        optional_tables = [table for table in ("segments", "themes", "prices") if summary[table]]
        return {
            "headline": summary["headline"],
            "notice": summary["notice"],
            "questions": list(summary["verdicts"]),
            "tables": ["results", *optional_tables, "answers"],
        }

    def keys(self, name: str) -> object:
        return keys_in_file(self._workspace.file(name))

    def study_file(self, name: str) -> Response:
        # Reading it first refuses any YAML file that is not a study.
        self._workspace.study(name)
        return FileResponse(self._workspace.file(name), filename=f"{name}.yaml")

    def report(self, name: str) -> Response:
        report = current_report(self._workspace.folder(name))
        # The report has a strict policy of its own, and needs nothing from this app.
        return FileResponse(
            report, headers={"Content-Security-Policy": "sandbox allow-scripts allow-modals"}
        )

    def export(self, name: str, table: str, suffix: str) -> Response:
        folder = self._workspace.folder(name)
        holds_one_table = suffix in ("csv", "parquet")
        file = Path(mkdtemp(), f"export.{suffix}")
        try:
            ssr.export(folder, file, table=table if holds_one_table else None)
        except ssr.SSRError:
            shutil.rmtree(file.parent)
            raise
        clean_up = BackgroundTask(shutil.rmtree, file.parent)
        return FileResponse(file, filename=f"{name}-{table}.{suffix}", background=clean_up)

    def validate(self, name: str, body: Survey) -> object:
        file = self._workspace.root / body.path
        hints = body.model_dump(exclude={"path"})
        result = ssr.validate(self._workspace.folder(name), file, **hints)
        return {
            "grids": validation_tables(result),
            "sentences": [*validation_readings(result), *map(for_the_page, result.notes)],
        }

    def rate(self, body: Texts) -> object:
        file = self._workspace.root / body.path
        upload = file.parent.name
        out = uploads.rated_file(self._workspace, upload)
        summary = ssr.rate_file(file, out=out, progress=False, **body.model_dump(exclude={"path"}))
        notes = [for_the_page(note) for note in filter(None, (*summary.notes, summary.problem))]
        return describe_ratings(summary) | {"notes": notes, "download": upload}

    def rated(self, upload: str) -> Response:
        file = uploads.rated_file(self._workspace, upload)
        if not file.is_file():
            raise ssr.InputError("These texts have not been rated.", "Rate them first.")
        return FileResponse(file, filename="rated.csv")


def _worded_status(status: dict[str, Any]) -> dict[str, Any]:
    return status | {key: for_the_page(status[key]) for key in ("problem", "note") if status[key]}


@cache
def _choices() -> dict[str, Any]:
    return {
        "scales": choices.scales(),
        "models": choices.usable_models(),
        "providers": choices.usable_providers(),
        "languages": choices.languages(),
        "limit_mb": uploads.LIMIT_MB,
    }
