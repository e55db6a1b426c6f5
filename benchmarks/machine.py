"""What the benchmarks share."""

import os
import platform
import subprocess
import sys
from pathlib import Path

SSR = [sys.executable, "-m", "ssr_panel"]
# A child's peak memory starts at its parent's, so a small process stands in between.
_TIMER = """
import os, subprocess, sys, time
began = time.perf_counter()
_, status, usage = os.wait4(subprocess.Popen(sys.argv[1:], stdout=subprocess.DEVNULL).pid, 0)
print(time.perf_counter() - began, usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3))
sys.exit(status != 0)
"""


def measured(command: list) -> tuple[float, float]:
    """Seconds and peak megabytes of a whole process, which must succeed."""
    ran = subprocess.run([sys.executable, "-c", _TIMER, *command], capture_output=True, text=True)
    assert not ran.returncode, ran.stderr
    seconds, megabytes = map(float, ran.stdout.split())
    return seconds, megabytes


def describe_machine() -> str:
    info = Path("/proc/cpuinfo")
    text = info.read_text() if info.exists() else ""
    names = [line.partition(": ")[2] for line in text.splitlines() if line.startswith("model name")]
    vectors = [flag for flag in ("avx2", "avx512f", "amx_tile") if flag in text]
    processor = names[0] if names else platform.processor()
    return f"{processor}, {os.cpu_count()} cores, {' '.join(vectors)}, {platform.system()}"
