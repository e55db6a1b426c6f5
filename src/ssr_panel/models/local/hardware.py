"""What this machine can run a model on."""

import os
import shutil
import sys
from functools import lru_cache
from importlib.util import find_spec
from pathlib import Path
from threading import Lock
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from onnxruntime import InferenceSession

_GPU_DEVICES = ("/dev/nvidiactl", "/dev/kfd", "/dev/dxg")
_GPU_TOOLS = ("nvidia-smi", "xpu-smi")
_MEMORY_LIMITS = ("/sys/fs/cgroup/memory.max", "/sys/fs/cgroup/memory/memory.limit_in_bytes")
_OPENING = Lock()


class LoadError(Exception):
    """ONNX Runtime could not load a graph or its weights."""


def has_local_extra() -> bool:
    return all(map(find_spec, ("torch", "transformers")))


def has_gpu_driver() -> bool:
    """Quick to tell, where `find_gpu` takes seconds."""
    return (
        sys.platform == "darwin"
        or any(Path(each).exists() for each in _GPU_DEVICES)
        or any(map(shutil.which, _GPU_TOOLS))
    )


def find_gpu() -> Any:
    """PyTorch's device, or None."""
    if not has_local_extra():
        return None
    import torch

    return torch.accelerator.current_accelerator(check_available=True)


def usable_cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def usable_memory() -> int:
    """In bytes: the machine's, or less inside a container."""
    import psutil

    memory = int(psutil.virtual_memory().total)
    for path in map(Path, _MEMORY_LIMITS):
        # Where there is no limit, the file holds a word.
        if path.exists() and (limit := path.read_text().strip()).isdigit():
            memory = min(memory, int(limit))
    return memory


def open_session(path: Path, threads: int = 0) -> "InferenceSession":
    """Cached, so that a notebook's next call starts at once. 0 threads is one for each core."""
    with _OPENING:
        return _session(path, threads)


@lru_cache(maxsize=3)
def _session(path: Path, threads: int) -> "InferenceSession":
    import onnxruntime

    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = threads
    # Errors are raised as well as logged, so log only fatal ones.
    options.log_severity_level = 4
    # Between passes the cores belong to the other model.
    options.add_session_config_entry("session.force_spinning_stop", "1")
    try:
        return onnxruntime.InferenceSession(
            path, options, providers=["CPUExecutionProvider"], enable_fallback=False
        )
    except Exception as error:  # Its errors have no narrower class in common.
        raise LoadError(str(error)) from None
