"""A model's copy for ONNX Runtime: converted once, and again if it no longer loads."""

import os
import shutil
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from ssr_panel.errors import SSRError
from ssr_panel.files import cache_folder
from ssr_panel.models.local.download import WEIGHTS, digest, no_room
from ssr_panel.models.local.files import ModelFiles
from ssr_panel.models.local.sessions import LoadError, open_session

if TYPE_CHECKING:
    from onnxruntime import InferenceSession

Writer = Callable[[Path, Path], None]
"""Writes the graph of the model in a folder to a path."""

_GRAPH_FILE = "model.onnx"


def open_converted(
    files: ModelFiles, write: Writer, *, graph_version: str, threads: int = 0
) -> "InferenceSession":
    """Change `graph_version` whenever `write` changes the graph."""
    target = _converted_folder(files, graph_version)
    with suppress(LoadError):
        return open_session(target / _GRAPH_FILE, threads)

    from filelock import FileLock

    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(f"{target}.lock"):
            # Another process may have converted it while this one waited.
            with suppress(LoadError):
                return open_session(target / _GRAPH_FILE, threads)
            _convert(files, target, write)
            return open_session(target / _GRAPH_FILE, threads)
    except OSError as error:
        raise no_room(target.parent, error) from None
    except LoadError as error:
        raise SSRError(
            f"ONNX Runtime can't load {files.model}, even freshly converted: {error}",
            "Check that the machine has memory to spare, or use another model.",
        ) from None


def _converted_folder(files: ModelFiles, graph_version: str) -> Path:
    """Its name changes with the model's files, so a stale copy is never used."""
    folder = files.with_weights().resolve()
    sources = [*sorted(folder.glob(WEIGHTS)), folder / "config.json"]
    try:
        stamps = [(str(path), path.stat().st_size, path.stat().st_mtime_ns) for path in sources]
    except OSError as error:
        raise files.damaged(error) from None
    name = f"{Path(files.model.name).name}-{graph_version}-{digest(stamps)}"
    return cache_folder() / "onnx" / name


def _convert(files: ModelFiles, target: Path, write: Writer) -> None:
    from safetensors import SafetensorError

    if target.exists():
        files.watcher.note(f"The prepared copy of {files.model.name} is damaged. Making it again.")
        shutil.rmtree(target)
    else:
        files.watcher.note(f"Preparing {files.model.name} for this machine, once.")
    draft = Path(f"{target}.draft")
    draft.mkdir(exist_ok=True)
    try:
        write(files.folder, draft / _GRAPH_FILE)
        # After a power cut, unflushed weights could come back as zeros, which would still load.
        for path in draft.iterdir():
            with path.open("ab") as file:
                os.fsync(file.fileno())
        draft.rename(target)
    except (SafetensorError, KeyError) as error:
        raise files.damaged(error) from None
    finally:
        shutil.rmtree(draft, ignore_errors=True)
