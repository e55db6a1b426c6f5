"""Files that the user drops into the page. Each is kept in a folder with a random name."""

import re
import shutil
from pathlib import Path
from secrets import token_hex
from typing import Any

from starlette.concurrency import run_in_threadpool
from starlette.requests import Request

from ssr_panel.errors import InputError, Message
from ssr_panel.files import check_inside
from ssr_panel.runs.study_keys import unpack_concepts
from ssr_panel.texts.overviews import describe_table
from ssr_panel.workspace.folder import Workspace

LIMIT_MB = 200
_LIMIT_BYTES = LIMIT_MB * 1_000_000
_FOLDER = "uploads"
_RANDOM_NAME = "[0-9a-f]{8}"
# `_safe_name` lets no upload have this name.
_RATED = "~rated.csv"


async def receive(workspace: Workspace, request: Request) -> dict[str, Any]:
    """Store the request's body, and say what it holds. A bad one is removed."""
    name = _safe_name(request.query_params.get("name", ""))
    relative = Path(_FOLDER, token_hex(4), name)
    path = workspace.root / relative
    _check_size(name, int(request.headers.get("content-length", 0)))
    check_inside(path)
    path.parent.mkdir(parents=True)
    try:
        with path.open("wb") as file:
            async for chunk in request.stream():
                file.write(chunk)
                _check_size(name, file.tell())
        if request.query_params.get("as") == "concepts":
            return {"concepts": await run_in_threadpool(unpack_concepts, relative, workspace.root)}
        return {"path": relative.as_posix()} | await run_in_threadpool(describe_table, path)
    except BaseException:
        shutil.rmtree(path.parent, ignore_errors=True)
        raise


def rated_file(workspace: Workspace, upload: str) -> Path:
    """Where an uploaded table's rows are kept with their ratings. `upload` names its folder."""
    if not re.fullmatch(_RANDOM_NAME, upload):
        raise InputError("Upload the file first.")
    file = workspace.root / _FOLDER / upload / _RATED
    check_inside(file)
    return file


def without_folders(workspace: Workspace, message: Message) -> Message:
    """With each file named as the user knows it, and not by the path at which it is kept."""
    folders = re.compile(rf"{re.escape(str(workspace.root))}[/\\]({_FOLDER}[/\\]\w+[/\\])?")
    parts = [folders.sub("", part) if isinstance(part, str) else part for part in message.parts]
    return Message(*parts)


def _safe_name(given: str) -> str:
    """A long name loses its start, since its extension tells the format."""
    harmless = re.sub(r"[^\w .,()+-]", "_", given)
    return harmless[-60:].strip(". ") or "upload"


def _check_size(name: str, size: int) -> None:
    if size > _LIMIT_BYTES:
        raise InputError(f"{name} is over the limit of {LIMIT_MB} MB.", "Use a smaller file.")
