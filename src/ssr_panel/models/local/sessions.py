"""Loading graphs into ONNX Runtime."""

from functools import lru_cache
from pathlib import Path
from threading import Lock
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from onnxruntime import InferenceSession

_OPENING = Lock()


class LoadError(Exception):
    """ONNX Runtime could not load a graph or its weights."""


def open_session(path: Path, threads: int = 0) -> "InferenceSession":
    """Cached, so that a notebook's next call starts at once. 0 threads is one for each core."""
    with _OPENING:
        return _session(path, threads)


@lru_cache(maxsize=4)
def _session(path: Path, threads: int) -> "InferenceSession":
    import onnxruntime

    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = threads
    # Errors are raised as well as logged, so log only fatal ones.
    options.log_severity_level = 4
    # Idle threads must not spin, as the respondent and the embedder share the cores.
    options.add_session_config_entry("session.force_spinning_stop", "1")
    try:
        return onnxruntime.InferenceSession(
            path, options, providers=["CPUExecutionProvider"], enable_fallback=False
        )
    except Exception as error:  # Its errors have no narrower class in common.
        raise LoadError(str(error)) from None
