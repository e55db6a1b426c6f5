"""The runner's speed and memory, against the tests' loopback provider in another process.

throughput: 5,000 requests of 500 ms at --concurrency 64, as a share of the ideal 128 a second.
scale: an image in every request, at a tenth of the size and at full size, then resumed.
"""

import argparse
import itertools
import json
import os
import sqlite3
import sys
import tempfile
import time
from contextlib import closing
from pathlib import Path

import PIL.Image
import PIL.ImageDraw
from machine import SSR, describe_machine, measured

sys.path.append(str(Path(__file__).parents[1] / "tests"))
from provider import Provider, opinion

# About 55 tokens with the opinion before it, which is the length of a real answer.
REASON = (
    " I like the idea and it would save me some time in the morning, but I am not sure that it is "
    "worth the money when what I use now works well enough for me and my family. Visit {}."
)


class Bench:
    def __init__(self, provider: Provider, folder: Path) -> None:
        self.provider, self.folder = provider, folder
        self.times: list[float] = []
        numbers = itertools.count()

        def behave(call: object) -> str:
            self.times.append(time.monotonic())
            return opinion(call) + REASON.format(next(numbers))

        provider.behave, provider.keep_calls = behave, False

    def run(
        self, name: str, concepts: list[dict], answers: int, *flags: str
    ) -> tuple[float, float]:
        """Seconds and peak megabytes of the whole `ssr run` process."""
        panel = {"size": answers // len(concepts) // 2}
        study = self.folder / f"{name}.yaml"
        study.write_text(
            json.dumps({"concepts": concepts, "panel": panel, "model": "openai:gpt-6-luna"})
        )
        self.times.clear()
        figures = measured([*SSR, "run", study, "--concurrency", "64", *flags])
        self.ended = time.monotonic()
        with closing(sqlite3.connect(self.folder / f"{name}-run" / "run.sqlite")) as record:
            assert record.execute("SELECT count(*) FROM ratings").fetchone() == (answers,)
        return figures


def throughput(bench: Bench) -> None:
    bench.provider.latency = 0.5
    concepts = [
        {"name": f"C{n}", "text": f"Concept {n}. " + "A useful thing. " * 30} for n in range(10)
    ]
    for name, embedder in (
        ("hosted", "openai:text-embedding-3-small"),
        ("local", "local:intfloat/e5-small-v2"),
    ):
        seconds, _ = bench.run(name, concepts, 5000, "--embedder", embedder)
        last_answer = bench.times[-1] + 0.5
        rate = len(bench.times) / (last_answer - bench.times[0])
        print(
            f"{name} embedder: {rate:.1f} answers a second, {rate / 128:.1%} of ideal; report "
            f"{bench.ended - last_answer:.1f} s after the last answer; {seconds:.1f} s in all"
        )


def scale(bench: Bench, answers: int) -> None:
    concepts = []
    for number in range(10):
        slide = PIL.Image.new("RGB", (1920, 1080), "white")
        slide.paste(
            PIL.Image.linear_gradient("L").resize((700, 700)).rotate(number * 9), (1100, 190)
        )
        PIL.ImageDraw.Draw(slide).text(
            (90, 200), f"Concept {number}\nA useful thing\n$4.99", "navy", font_size=110
        )
        slide.save(bench.folder / f"{number}.png")
        concepts.append({"name": f"C{number}", "image": f"{number}.png"})
    for name, size in (("tenth", answers // 10), ("whole", answers), ("whole", answers)):
        seconds, megabytes = bench.run(name, concepts, size, "--max-cost", "100")
        print(
            f"{size:,} answers, {len(bench.times):,} requests: {seconds:.0f} s "
            f"({seconds / size * 1000:.2f} ms each), {megabytes:.0f} MB",
            flush=True,
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("which", choices=["throughput", "scale"])
    parser.add_argument("--answers", type=int, default=100_000, help="for scale")
    options = parser.parse_args()
    print(describe_machine())
    with closing(Provider()) as provider, tempfile.TemporaryDirectory() as folder:
        os.environ.update(provider.environment())
        bench = Bench(provider, Path(folder))
        throughput(bench) if options.which == "throughput" else scale(bench, options.answers)


if __name__ == "__main__":
    main()
