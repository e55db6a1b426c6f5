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
    """Whether PyTorch and transformers are installed. It imports neither."""
    return all(find_spec(package) for package in ("torch", "transformers"))


def has_gpu_driver() -> bool:
    """A quick test of whether `find_gpu`, which takes seconds, is worth calling."""
    return (
        sys.platform == "darwin"
        or any(Path(device).exists() for device in _GPU_DEVICES)
        or any(shutil.which(tool) for tool in _GPU_TOOLS)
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
        limit = path.read_text().strip() if path.exists() else ""
        # Where there is no limit, the file says "max".
        if limit.isdigit():
            memory = min(memory, int(limit))
    return memory
