"""The app's routes."""

import re
import shutil
from collections.abc import Callable
from dataclasses import asdict
from functools import cache
from pathlib import Path
from tempfile import mkdtemp
from typing import Any, TypeVar

from pydantic import BaseModel, Field, ValidationError
from starlette.applications import Starlette
from starlette.background import BackgroundTask
from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import FileResponse, JSONResponse, Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles

import ssr_panel as ssr
from ssr_panel.files import check_inside
from ssr_panel.progress import duration
from ssr_panel.record.database import FILE_NAME
from ssr_panel.report import phrases, trust
from ssr_panel.report.palette import scale_colours
from ssr_panel.runs.estimate import Estimate
from ssr_panel.runs.options import Options
from ssr_panel.runs.result import REPORT
from ssr_panel.study.language import NAMES
from ssr_panel.study.yaml_file import Origin
from ssr_panel.web import uploads
from ssr_panel.workspace import choices
from ssr_panel.workspace.folder import Workspace

_STATIC = Path(__file__).with_name("static")
# No upload can have this name.
_RATED = "~rated.csv"
_MOST_JSON_BYTES = 5_000_000
_FIELDS = {
    "Run the study again with the same folder": "Resume it",
    "--max-cost": "the cost to stop at",
    "--label": "“Labels”",
    "--missing": "“Values to leave out”",
    "--no-reverse": "“1 is the worst answer”",
    "--reverse": "the direction “1 is the best answer”",
    "--question": "“Question”",
    "--column": "“Column”",
    "--language": "the language",
}
_Body = TypeVar("_Body", bound=BaseModel)


class Start(BaseModel):
    study: dict[str, Any] = {}
    max_cost: float = Field(Options.max_cost, ge=0)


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
        return list(map(self._workspace.status, self._workspace.names()))

    def preview(self, body: Start) -> object:
        study = self._workspace.parse(body.study)
        estimate = ssr.estimate(study, self._workspace.no_folder, max_cost=body.max_cost)
        return {
            "panel": estimate.panel,
            "make_up": estimate.make_up,
            **_what_it_takes(estimate),
        }

    def remaining(self, name: str) -> object:
        estimate, has_changed = self._workspace.remaining(name)
        return _what_it_takes(estimate) | {"has_changed": has_changed}

    def create(self, body: Start) -> object:
        return {"name": self._workspace.create(body.study, body.max_cost)}

    def start(self, name: str, body: Start) -> None:
        self._workspace.start(name, body.max_cost)

    def status(self, name: str) -> object:
        status = self._workspace.status(name)
        status["problem"] = _for_the_page(status["problem"] or "")
        return status | {"so_far": self._workspace.so_far(name) if status["total"] else None}

    def answer(self, name: str) -> object:
        summary = self._workspace.result(name).to_dict()
        return {key: summary[key] for key in ("headline", "notice")} | {
            "questions": list(summary["verdicts"]),
            "tables": [
                "results",
                *(it for it in ("segments", "themes", "prices") if summary[it]),
                "answers",
            ],
        }

    def study_file(self, name: str) -> Response:
        self._workspace.study(name)
        return FileResponse(self._workspace.root / f"{name}.yaml", filename=f"{name}.yaml")

    def report(self, name: str) -> Response:
        check_inside(page := self._workspace.folder(name) / REPORT)
        if not page.exists() or page.stat().st_mtime < page.with_name(FILE_NAME).stat().st_mtime:
            ssr.rebuild(page.parent)
        # The report has a strict policy of its own, and needs nothing from this app.
        return FileResponse(
            page, headers={"Content-Security-Policy": "sandbox allow-scripts allow-modals"}
        )

    def export(self, name: str, table: str, suffix: str) -> Response:
        folder, is_tidy = self._workspace.folder(name), suffix in ("csv", "parquet")
        file = Path(mkdtemp(), f"export.{suffix}")
        clean_up = BackgroundTask(shutil.rmtree, file.parent)
        try:
            ssr.export(folder, file, table=table if is_tidy else None)
        except ssr.SSRError:
            shutil.rmtree(file.parent)
            raise
        return FileResponse(file, filename=f"{name}-{table}.{suffix}", background=clean_up)

    def validate(self, name: str, body: Survey) -> object:
        file = self._workspace.root / body.path
        found = ssr.validate(
            self._workspace.folder(name), file, **body.model_dump(exclude={"path"})
        )
        return {
            "grids": [asdict(each) for each in trust.grids(found._validation)],
            "sentences": [
                *(f"{it.name}: {' '.join(trust.reading(it))}" for it in found.results),
                *found.notes,
            ],
        }

    def rate(self, body: Texts) -> object:
        file = self._workspace.root / body.path
        out = self._rated(file.parent.name)
        ratings = ssr.rate_file(file, out=out, progress=False, **body.model_dump(exclude={"path"}))
        return ratings.to_dict() | {
            "colours": scale_colours(ratings.scale.points),
            "download": file.parent.name,
        }

    def rated(self, upload: str) -> Response:
        if not (file := self._rated(upload)).is_file():
            raise ssr.InputError("These texts have not been rated. Rate them first.")
        return FileResponse(file, filename="rated.csv")

    def _rated(self, upload: str) -> Path:
        if not re.fullmatch(r"[0-9a-f]{8}", upload):
            raise ssr.InputError("Upload the file first.")
        check_inside(file := self._workspace.root / uploads.FOLDER / upload / _RATED)
        return file


def _what_it_takes(estimate: Estimate) -> dict[str, str]:
    models = ", ".join(each.model for each in estimate.models)
    sentences = [
        f"{phrases.count(estimate.requests, 'answer')} from {models}.",
        f"Cost: {phrases.money(estimate.dollars)}.",
        f"Time: roughly {' to '.join(map(duration, estimate.seconds))}.",
    ]
    return {"takes": _for_the_page(" ".join([*sentences, *estimate.caveats]))}


def _for_the_page(message: str) -> str:
    """With the page's fields in place of the command line's options."""
    return re.sub("|".join(_FIELDS), lambda found: _FIELDS[found[0]], message).replace("`", "")


@cache
def _choices() -> dict[str, Any]:
    models, providers = choices.usable_models()
    offered = {"scales": choices.scales(), "models": models, "providers": providers}
    return offered | {"languages": NAMES, "limit_mb": uploads.LIMIT_MB}


async def _body(request: Request, kind: type[_Body]) -> _Body:
    content = bytearray()
    async for chunk in request.stream():
        content += chunk
        if len(content) > _MOST_JSON_BYTES:
            raise ssr.InputError("The study is over the limit of 5 MB. Shorten its concepts.")
    try:
        return kind.model_validate_json(content)
    except ValidationError as error:
        location, cause = error.errors()[0]["loc"], f"{error.errors()[0]['msg']}."
        cause = "Give a number of dollars, such as 2.50." if "max_cost" in location else cause
        raise Origin().error(location, cause) from None


def _route(
    method: str, path: str, work: Callable[..., object], kind: type[BaseModel] | None = None
) -> Route:
    async def respond(request: Request) -> Response:
        body = {"body": await _body(request, kind)} if kind else {}
        result = await run_in_threadpool(work, **request.path_params, **body)
        return result if isinstance(result, Response) else JSONResponse(result)

    return Route(path, respond, methods=[method])


def build_app(workspace: Workspace) -> Starlette:
    api, study = Api(workspace), "/api/studies/{name}"

    async def upload(request: Request) -> Response:
        return JSONResponse(await uploads.receive(workspace, request))

    def explain(_: Request, error: Exception) -> Response:
        cause, field = getattr(error, "explanation", str(error)), getattr(error, "location", ())
        own = re.escape(str(workspace.root))
        message = re.sub(rf"{own}[/\\]({uploads.FOLDER}[/\\]\w+[/\\])?", "", cause)
        status = 400 if isinstance(error, ssr.InputError) else 409
        return JSONResponse(
            {"error": _for_the_page(message), "field": ".".join(map(str, field))}, status
        )

    routes = [
        _route("GET", "/", lambda: FileResponse(_STATIC / "index.html")),
        Mount("/static", StaticFiles(directory=_STATIC)),
        Route("/api/uploads", upload, methods=["POST"]),
        _route("GET", "/api/choices", api.choices),
        _route("POST", "/api/preview", api.preview, Start),
        _route("GET", "/api/studies", api.studies),
        _route("POST", "/api/studies", api.create, Start),
        _route("GET", study, api.status),
        _route("GET", f"{study}/answer", api.answer),
        _route("GET", f"{study}/remaining", api.remaining),
        _route("GET", f"{study}/keys", workspace.keys),
        _route("GET", f"{study}/study.yaml", api.study_file),
        _route("GET", f"{study}/report", api.report),
        _route("GET", f"{study}/export/{{table}}.{{suffix}}", api.export),
        _route("POST", f"{study}/start", api.start, Start),
        _route("POST", f"{study}/stop", workspace.stop),
        _route("POST", f"{study}/validate", api.validate, Survey),
        _route("POST", "/api/rate", api.rate, Texts),
        _route("GET", "/api/rated/{upload}", api.rated),
    ]
    return Starlette(routes=routes, exception_handlers={ssr.SSRError: explain, OSError: explain})
