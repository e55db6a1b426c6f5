"""Repeat every benchmark in docs/benchmarks.md. On two cores that takes about two hours."""

import argparse
import subprocess
import sys
import tempfile
from pathlib import Path


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder of public files that the docs list")
    parser.add_argument("--runs", type=Path, help="where to keep the end-to-end answers for reuse")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        data, runs = options.data, options.runs or scratch
        benchmarks = [
            ["rating", data],
            ["formula"],
            ["generation"],
            ["interfaces", data],
            ["hosted", "throughput"],
            ["hosted", "scale"],
            ["report", data],
            ["web"],
            ["fidelity", data],
            ["wordings", data],
            ["row_calibration", data],
            ["coding", data, Path(runs, "coding")],
            ["calibration", data],
            ["ranking"],
            ["end_to_end", data, runs],
        ]
        failed = []
        for name, *arguments in benchmarks:
            print("\n#", name, *arguments, flush=True)
            script = Path(__file__).with_name(f"{name}.py")
            if subprocess.run([sys.executable, script, *arguments]).returncode:
                failed.append(name)
    sys.exit(f"Failed: {', '.join(failed)}" if failed else 0)


if __name__ == "__main__":
    main()
