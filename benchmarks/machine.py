"""What the benchmarks share."""

import os
import platform
from pathlib import Path


def describe_machine() -> str:
    info = Path("/proc/cpuinfo")
    text = info.read_text() if info.exists() else ""
    names = [line.partition(": ")[2] for line in text.splitlines() if line.startswith("model name")]
    vectors = [flag for flag in ("avx2", "avx512f", "amx_tile") if flag in text]
    processor = names[0] if names else platform.processor()
    return f"{processor}, {os.cpu_count()} cores, {' '.join(vectors)}, {platform.system()}"
