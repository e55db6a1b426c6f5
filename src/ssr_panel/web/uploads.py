"""Files that the user drops into the page."""

import re
import shutil
from pathlib import Path
from secrets import token_hex
from typing import Any

from starlette.concurrency import run_in_threadpool
from starlette.requests import Request

from ssr_panel.errors import InputError
from ssr_panel.files import check_inside
from ssr_panel.study.concepts import as_typed, load_stimuli
from ssr_panel.study.images import IMAGE_SUFFIXES
from ssr_panel.tables.opening import open_table
from ssr_panel.workspace.folder import Workspace

LIMIT_MB = 200
FOLDER = "uploads"


async def receive(workspace: Workspace, request: Request) -> dict[str, Any]:
    """Store the body under a folder of its own, and say what it holds. A bad one is removed."""
    name = re.sub(r"[^\w .,()+-]", "_", request.query_params.get("name", ""))[-60:].strip(". ")
    path = workspace.root / FOLDER / token_hex(4) / (name or "upload")
    too_large = InputError(f"{path.name} is over the limit of {LIMIT_MB} MB. Use a smaller file.")
    if int(request.headers.get("content-length", 0)) > LIMIT_MB * 1_000_000:
        raise too_large
    check_inside(path)
    path.parent.mkdir(parents=True)
    try:
        with path.open("wb") as file:
            async for chunk in request.stream():
                file.write(chunk)
                if file.tell() > LIMIT_MB * 1_000_000:
                    raise too_large
        describe = _concepts if request.query_params.get("as") == "concepts" else _columns
        return await run_in_threadpool(describe, workspace, path.relative_to(workspace.root))
    except BaseException:
        shutil.rmtree(path.parent, ignore_errors=True)
        raise


def _concepts(workspace: Workspace, path: Path) -> dict[str, Any]:
    """A slide, or each page of a PDF or row of a table, as a concept that the form can edit."""
    concepts: dict[str, dict[str, Any]] = {}
    study = workspace.parse({"concepts": path})
    stimuli = load_stimuli(study)
    texts = {concept.name: concept.text for concept in as_typed(study)}
    for at, each in enumerate(stimuli, start=1):
        text = texts.get(each.concept, each.text)
        concept = concepts.setdefault(each.concept, {"name": each.concept, "text": text})
        if each.price:
            concept.setdefault("prices", []).append(each.price)
        if each.image:
            suffix = each.image.media_type.partition("/")[2]
            image = (
                path if path.suffix.lower() in IMAGE_SUFFIXES else path.with_name(f"{at}.{suffix}")
            )
            if image != path:
                (workspace.root / image).write_bytes(each.image.data)
            concept["image"] = image.as_posix()
    return {"concepts": list(concepts.values())}


def _columns(workspace: Workspace, path: Path) -> dict[str, Any]:
    with open_table(workspace.root / path) as source:
        rows = sum(1 for _ in source.rows())
    return {"path": path.as_posix(), "columns": source.distinct_names(), "rows": rows}
