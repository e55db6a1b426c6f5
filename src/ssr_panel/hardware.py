"""What this machine can run a model on."""

import os
import shutil
import sys
from importlib.util import find_spec
from pathlib import Path
from typing import Any

_GPU_DEVICES = ("/dev/nvidiactl", "/dev/kfd", "/dev/dxg")
_GPU_TOOLS = ("nvidia-smi", "xpu-smi")
_MEMORY_LIMITS = ("/sys/fs/cgroup/memory.max", "/sys/fs/cgroup/memory/memory.limit_in_bytes")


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
