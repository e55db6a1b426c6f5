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
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def usable_memory() -> int:
    """In bytes: the machine's, or less inside a container."""
    import psutil

    limits = (Path(each).read_text().strip() for each in _MEMORY_LIMITS if Path(each).exists())
    return min([int(psutil.virtual_memory().total), *map(int, filter(str.isdigit, limits))])


def open_session(path: Path, threads: int = 0) -> "InferenceSession":
    """Kept, so that a notebook's next call starts at once. 0 threads is one for each real core."""
    with _OPENING:
        return _session(path, threads)


@lru_cache(maxsize=3)
def _session(path: Path, threads: int) -> "InferenceSession":
    import onnxruntime

    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = threads
    options.log_severity_level = 3
    # Between passes the cores belong to the other model.
    options.add_session_config_entry("session.force_spinning_stop", "1")
    return onnxruntime.InferenceSession(path, options, providers=["CPUExecutionProvider"])
