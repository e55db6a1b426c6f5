"""The app's routes, and how a request's body and an error cross between the page and the API."""

from collections.abc import Callable
from pathlib import Path

from pydantic import BaseModel, ValidationError
from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import FileResponse, JSONResponse, Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles

from ssr_panel.errors import InputError, SSRError
from ssr_panel.web import uploads
from ssr_panel.web.api import Api, Start, Survey, Texts
from ssr_panel.web.spelling import for_the_page
from ssr_panel.workspace.folder import Workspace

_STATIC = Path(__file__).with_name("static")
_MOST_JSON_BYTES = 5_000_000


def build_app(workspace: Workspace) -> Starlette:
    async def upload(request: Request) -> Response:
        return JSONResponse(await uploads.receive(workspace, request))

    def explain(_: Request, error: Exception) -> Response:
        return _error_response(workspace, error)

    api = Api(workspace)
    study = "/api/studies/{name}"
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
        _route("GET", f"{study}/keys", api.keys),
        _route("GET", f"{study}/study.yaml", api.study_file),
        _route("GET", f"{study}/report", api.report),
        _route("GET", f"{study}/export/{{table}}.{{suffix}}", api.export),
        _route("POST", f"{study}/start", api.start, Start),
        _route("POST", f"{study}/stop", api.stop),
        _route("POST", f"{study}/validate", api.validate, Survey),
        _route("POST", "/api/rate", api.rate, Texts),
        _route("GET", "/api/rated/{upload}", api.rated),
    ]
    return Starlette(routes=routes, exception_handlers={SSRError: explain, OSError: explain})


def _route(
    method: str, path: str, work: Callable[..., object], body_type: type[BaseModel] | None = None
) -> Route:
    """`work` runs in a thread, and is given the path's parameters and any `body` as keywords."""

    async def respond(request: Request) -> Response:
        arguments = dict(request.path_params)
        if body_type:
            arguments["body"] = await _read_body(request, body_type)
        result = await run_in_threadpool(work, **arguments)
        return result if isinstance(result, Response) else JSONResponse(result)

    return Route(path, respond, methods=[method])


async def _read_body(request: Request, body_type: type[BaseModel]) -> BaseModel:
    content = bytearray()
    async for chunk in request.stream():
        content += chunk
        if len(content) > _MOST_JSON_BYTES:
            raise InputError("The study is over the limit of 5 MB.", "Shorten its concepts.")
    try:
        return body_type.model_validate_json(content)
    except ValidationError as error:
        first = error.errors()[0]
        cause = f"{first['msg']}."
        if "max_cost" in first["loc"]:
            cause = "Give a number of dollars, such as 2.50."
        raise InputError(cause, location=first["loc"]) from None


def _error_response(workspace: Workspace, error: Exception) -> Response:
    """`field` says where to show the error, and `setting` what its fix would change."""
    fault = error if isinstance(error, SSRError) else SSRError(str(error))
    # A place in a study is shown by its field. Any other, such as a file's line, needs its words.
    message = fault.explanation if fault.location else fault.message
    content = {
        "error": for_the_page(uploads.without_folders(workspace, message)),
        "field": ".".join(map(str, fault.location)),
        "setting": fault.setting.name if fault.setting else None,
    }
    return JSONResponse(content, 400 if isinstance(error, InputError) else 409)
